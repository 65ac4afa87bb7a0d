// Intrinsics under the names that they had, without underscores, until CUDA 11.
#pragma once

#include "functions.h"

#if defined(__CUDACC__) && defined(NVCC_SHIM_OVERLOADS)
#define NVCC_SHIM_INTRINSIC \
  template <class = void>   \
  __device__ inline

NVCC_SHIM_INTRINSIC int float_as_int(float x) { return __float_as_int(x); }
NVCC_SHIM_INTRINSIC float int_as_float(int x) { return __int_as_float(x); }
NVCC_SHIM_INTRINSIC unsigned float_as_uint(float x) { return __float_as_uint(x); }
NVCC_SHIM_INTRINSIC float uint_as_float(unsigned x) { return __uint_as_float(x); }
NVCC_SHIM_INTRINSIC float saturate(float x) { return __saturatef(x); }
NVCC_SHIM_INTRINSIC int mul24(int x, int y) { return __mul24(x, y); }
NVCC_SHIM_INTRINSIC unsigned umul24(unsigned x, unsigned y) { return __umul24(x, y); }

// One unsigned factor makes the product unsigned.
#define NVCC_SHIM_HIGH_HALF(name, type)                                                       \
  NVCC_SHIM_INTRINSIC type name(type x, type y) { return __##name(x, y); }                    \
  NVCC_SHIM_INTRINSIC unsigned type name(unsigned type x, type y) { return __u##name(x, y); } \
  NVCC_SHIM_INTRINSIC unsigned type name(type x, unsigned type y) { return __u##name(x, y); } \
  NVCC_SHIM_INTRINSIC unsigned type name(unsigned type x, unsigned type y) {                  \
    return __u##name(x, y);                                                                   \
  }
NVCC_SHIM_HIGH_HALF(mulhi, int)
NVCC_SHIM_HIGH_HALF(mul64hi, long long)

#define NVCC_SHIM_CONVERSION(name, From, To, usual_mode)                 \
  NVCC_SHIM_INTRINSIC To name(From x, cudaRoundMode mode = usual_mode) { \
    if (mode == cudaRoundZero) return __##name##_rz(x);                  \
    if (mode == cudaRoundPosInf) return __##name##_ru(x);                \
    if (mode == cudaRoundMinInf) return __##name##_rd(x);                \
    return __##name##_rn(x);                                             \
  }
NVCC_SHIM_CONVERSION(float2int, float, int, cudaRoundZero)
NVCC_SHIM_CONVERSION(float2uint, float, unsigned, cudaRoundZero)
NVCC_SHIM_CONVERSION(int2float, int, float, cudaRoundNearest)
NVCC_SHIM_CONVERSION(uint2float, unsigned, float, cudaRoundNearest)
#endif
