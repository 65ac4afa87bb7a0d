#include "fill_fields.cuh"

#include "../harness.cuh"

void fill_properties(cudaDeviceProp* gpu) { check(cudaGetDeviceProperties(gpu, 0), "properties"); }

std::size_t properties_size() { return sizeof(cudaDeviceProp); }
