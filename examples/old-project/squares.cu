// Uses two names that CUDA 13 removed: cudaThreadSynchronize and cudaDeviceProp::clockRate.
#include <cstdio>

namespace {
__global__ void square(int* value) { *value *= *value; }
}  // namespace

int main() {
  cudaDeviceProp gpu{};
  int* value = nullptr;
  if (cudaGetDeviceProperties(&gpu, 0) != cudaSuccess ||
      cudaMallocManaged(&value, sizeof *value) != cudaSuccess) {
    std::printf("Built, but there is no GPU to run on.\n");
    return 0;
  }
  *value = 12;
  square<<<1, 1>>>(value);
  cudaThreadSynchronize();
  std::printf("12 squared is %d on %s at %d kHz.\n", *value, gpu.name, gpu.clockRate);
  return *value == 144 ? 0 : 1;
}
