// Puts the members that CUDA 13 removed back into cudaDeviceProp. While the toolkit declares the
// struct, its last member before `reserved` is defined as NVCC_SHIM_MEMBERS.
#pragma once

#include "functions.h"

#ifdef NVCC_SHIM_OVERLOADS
// clang-format off
#define NVCC_SHIM_FIELDS \
  NVCC_SHIM_FIELD(0, clockRate, cudaDevAttrClockRate) \
  NVCC_SHIM_FIELD(1, memoryClockRate, cudaDevAttrMemoryClockRate) \
  NVCC_SHIM_FIELD(2, computeMode, cudaDevAttrComputeMode) \
  NVCC_SHIM_FIELD(3, deviceOverlap, cudaDevAttrGpuOverlap) \
  NVCC_SHIM_FIELD(4, kernelExecTimeoutEnabled, cudaDevAttrKernelExecTimeout) \
  NVCC_SHIM_FIELD(5, maxTexture1DLinear, cudaDevAttrMaxTexture1DLinearWidth) \
  NVCC_SHIM_FIELD(6, singleToDoublePrecisionPerfRatio, cudaDevAttrSingleToDoublePrecisionPerfRatio) \
  NVCC_SHIM_FIELD(7, cooperativeMultiDeviceLaunch, cudaDevAttrReserved96)

#ifdef _MSC_VER
#define NVCC_SHIM_FIELD(slot, name, attribute) \
  int nvcc_shim_##name() const { return ::nvcc_shim::attribute_of<attribute>(*this); } \
  __declspec(property(get = nvcc_shim_##name)) int name;
#define NVCC_SHIM_MEMBERS(last, reserved_ints, Rest) last; NVCC_SHIM_FIELDS typedef int Rest
#else
#define NVCC_SHIM_FIELD(slot, name, attribute) \
  ::nvcc_shim::DeviceField<cudaDeviceProp, slot, attribute> name;
// They take the end of the reserved space. Its own declaration follows, and lands in `Rest`.
#define NVCC_SHIM_MEMBERS(last, reserved_ints, Rest) \
  last; int reserved[(reserved_ints) - 16]; NVCC_SHIM_FIELDS }; \
  struct Rest { int first
#endif
// clang-format on
#endif
