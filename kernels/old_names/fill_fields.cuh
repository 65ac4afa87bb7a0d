#pragma once

#include <cuda_runtime.h>

// These are compiled without the old members.
void fill_properties(cudaDeviceProp* gpu);
std::size_t properties_size();
