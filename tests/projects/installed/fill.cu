__global__ void fill(float* value) { atomicAdd(value, 1.0F); }

void launch(float* value) { fill<<<1, 1>>>(value); }
