// CUB's function objects, type helpers and PTX wrappers, as they were until CUDA 12.
#pragma once

#ifdef __CUDACC__
#include <cub/config.cuh>
#endif

#if defined(CUB_VERSION) && CUB_VERSION >= 200800
#include <cuda/functional>
#include <cuda/std/functional>
#include <cuda/std/limits>
#include <cuda/std/type_traits>

CUB_NAMESPACE_BEGIN
// Lookup prefers a project's own cub::name to one behind a using-directive.
namespace restored {

template <bool Condition, class Then, class Else>
struct If {
  using Type = ::cuda::std::conditional_t<Condition, Then, Else>;
};

template <class A, class B>
struct Equals {
  static constexpr int VALUE = ::cuda::std::is_same<A, B>::value;
  static constexpr int NEGATE = !VALUE;
};

template <class T>
struct IsPointer {
  static constexpr int VALUE = ::cuda::std::is_pointer<T>::value;
};

template <class T>
struct IsVolatile {
  static constexpr int VALUE = ::cuda::std::is_volatile<T>::value;
};

template <class T>
struct RemoveQualifiers {
  using Type = ::cuda::std::remove_cv_t<T>;
};

#if CUB_VERSION >= 300000
using Sum = ::cuda::std::plus<>;
using Difference = ::cuda::std::minus<>;
using Division = ::cuda::std::divides<>;
using Equality = ::cuda::std::equal_to<>;
using Inequality = ::cuda::std::not_equal_to<>;
using Max = ::cuda::maximum<>;
using Min = ::cuda::minimum<>;

template <int Value>
struct Int2Type {
  enum { VALUE = Value };
};

template <class T>
struct FpLimits {
  __host__ __device__ static T Max() { return (::cuda::std::numeric_limits<T>::max)(); }
  __host__ __device__ static T Lowest() { return ::cuda::std::numeric_limits<T>::lowest(); }
};

template <class Numerator, class Denominator>
__host__ __device__ constexpr Numerator DivideAndRoundUp(Numerator n, Denominator d) {
  return static_cast<Numerator>((n / d) + (n % d == 0 ? 0 : 1));
}

template <class T>
__device__ void Swap(T& a, T& b) {
  const T old_a = a;
  a = b;
  b = old_a;
}

#define NVCC_SHIM_REGISTER(function, name)         \
  __device__ inline unsigned function() {          \
    unsigned value;                                \
    asm("mov.u32 %0, %%" #name ";" : "=r"(value)); \
    return value;                                  \
  }
NVCC_SHIM_REGISTER(LaneId, laneid)
NVCC_SHIM_REGISTER(WarpId, warpid)
NVCC_SHIM_REGISTER(LaneMaskLt, lanemask_lt)
NVCC_SHIM_REGISTER(LaneMaskLe, lanemask_le)
NVCC_SHIM_REGISTER(LaneMaskGt, lanemask_gt)
NVCC_SHIM_REGISTER(LaneMaskGe, lanemask_ge)

__device__ inline void CTA_SYNC() { __syncthreads(); }
__device__ inline int CTA_SYNC_AND(int test) { return __syncthreads_and(test); }
__device__ inline int CTA_SYNC_OR(int test) { return __syncthreads_or(test); }
__device__ inline void WARP_SYNC(unsigned mask) { __syncwarp(mask); }
__device__ inline int WARP_ANY(int test, unsigned mask) { return __any_sync(mask, test); }
__device__ inline int WARP_ALL(int test, unsigned mask) { return __all_sync(mask, test); }
__device__ inline int WARP_BALLOT(int test, unsigned mask) {
  return static_cast<int>(__ballot_sync(mask, test));
}
__device__ inline unsigned SHFL_IDX_SYNC(unsigned word, int lane, unsigned mask) {
  return __shfl_sync(mask, word, lane);
}
#endif

}  // namespace restored
using namespace restored;
CUB_NAMESPACE_END
#endif
