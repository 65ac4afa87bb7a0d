// The old names of Thrust and CUB, beside their replacements.
#include <thrust/device_vector.h>
#include <thrust/limits.h>
#include <thrust/optional.h>
#include <thrust/system/cuda/detail/par.h>
#include <thrust/system/cuda/experimental/pinned_allocator.h>
#include <thrust/type_traits/remove_cvref.h>
#include <thrust/type_traits/void_t.h>

#include <cub/device/device_reduce.cuh>
#include <cub/iterator/constant_input_iterator.cuh>
#include <cub/iterator/counting_input_iterator.cuh>
#include <cub/iterator/discard_output_iterator.cuh>
#include <cub/iterator/transform_input_iterator.cuh>
#include <cuda/ptx>

#include "expect.cuh"

namespace {

using cuda::std::is_same_v;

struct IsOdd : thrust::unary_function<int, bool> {
  __host__ __device__ bool operator()(int value) const { return value % 2 != 0; }
};

struct Divides : thrust::binary_function<int, int, bool> {
  __host__ __device__ bool operator()(int divisor, int value) const { return value % divisor == 0; }
};

static_assert(is_same_v<IsOdd::result_type, bool> && is_same_v<Divides::first_argument_type, int>);
static_assert(is_same_v<decltype(thrust::not1(IsOdd())), thrust::unary_negate<IsOdd>>);
static_assert(is_same_v<decltype(thrust::not2(Divides())), thrust::binary_negate<Divides>>);
static_assert(is_same_v<thrust::remove_cvref<const int&>::type, thrust::remove_cvref_t<int&&>>);
static_assert(is_same_v<thrust::void_t<int>, void>);
static_assert(thrust::numeric_limits<short>::max() == 32767);
static_assert(is_same_v<cub::If<cub::Equals<int, int>::VALUE, int, char>::Type, int>);
static_assert(is_same_v<cub::RemoveQualifiers<const volatile int>::Type, int>);
static_assert(cub::IsPointer<int*>::VALUE + cub::IsVolatile<int>::VALUE == cub::Int2Type<1>::VALUE);
static_assert(CUB_QUOTIENT_FLOOR(7, 2) == 3 && CUB_QUOTIENT_CEILING(7, 2) == cuda::ceil_div(7, 2));
static_assert(CUB_ROUND_DOWN_NEAREST(7, 4) == 4 && CUB_ROUND_UP_NEAREST(7, 4) == 8);
static_assert(CUB_MAX(2, 3) == 3 && CUB_MIN(2, 3) == 2);

constexpr int threads = 64;

__global__ void compare_with_replacements(int* failures) {
  namespace ptx = cuda::ptx;
  constexpr unsigned all = ~0U;
  const int own = static_cast<int>(threadIdx.x);
  const int is_odd = own % 2;
  int first = own;
  int second = 7;
  cub::Swap(first, second);
  cub::CTA_SYNC();
  cub::WARP_SYNC(all);
  const bool results[] = {
      first == 7 && second == own,
      cub::Sum()(own, 7) == cuda::std::plus<>()(own, 7),
      cub::Difference()(own, 7) == cuda::std::minus<>()(own, 7),
      cub::Division()(own, 7) == cuda::std::divides<>()(own, 7),
      cub::Equality()(own, 7) == cuda::std::equal_to<>()(own, 7),
      cub::Inequality()(own, 7) == cuda::std::not_equal_to<>()(own, 7),
      cub::Max()(own, 7) == cuda::maximum<>()(own, 7),
      cub::Min()(own, 7) == cuda::minimum<>()(own, 7),
      cub::DivideAndRoundUp(own, 7) == cuda::ceil_div(own, 7),
      cub::FpLimits<float>::Lowest() == cuda::std::numeric_limits<float>::lowest(),
      cub::LaneId() == ptx::get_sreg_laneid(),
      cub::WarpId() == ptx::get_sreg_warpid(),
      cub::LaneMaskLt() == ptx::get_sreg_lanemask_lt(),
      cub::LaneMaskLe() == ptx::get_sreg_lanemask_le(),
      cub::LaneMaskGt() == ptx::get_sreg_lanemask_gt(),
      cub::LaneMaskGe() == ptx::get_sreg_lanemask_ge(),
      cub::CTA_SYNC_AND(is_odd) == __syncthreads_and(is_odd),
      cub::CTA_SYNC_OR(is_odd) == __syncthreads_or(is_odd),
      cub::WARP_ANY(is_odd, all) == __any_sync(all, is_odd),
      cub::WARP_ALL(is_odd, all) == __all_sync(all, is_odd),
      static_cast<unsigned>(cub::WARP_BALLOT(is_odd, all)) == __ballot_sync(all, is_odd),
      cub::SHFL_IDX_SYNC(threadIdx.x, 3, all) == __shfl_sync(all, threadIdx.x, 3),
      thrust::identity<int>()(own) == cuda::std::identity()(own),
      thrust::identity<>()(own) == own,
      thrust::not1(IsOdd())(own) == cuda::std::not_fn(IsOdd())(own),
      thrust::not2(Divides())(3, own) == cuda::std::not_fn(Divides())(3, own),
      thrust::not2(cuda::std::less<int>())(3, own) == (3 >= own),
      thrust::make_optional(own).value_or(-1) == own && !thrust::optional<int>(thrust::nullopt),
  };
  for (const bool result : results) atomicAdd(failures, result ? 0 : 1);
}

template <class Input>
int sum_with_cub(Input input, int count) {
  const DeviceArray<int> sum(1);
  std::size_t size = 0;
  check(cub::DeviceReduce::Reduce(nullptr, size, input, sum.data(), count, cub::Sum(), 0), "size");
  const DeviceArray<char> space(size);
  check(cub::DeviceReduce::Reduce(space.data(), size, input, sum.data(), count, cub::Sum(), 0),
        "sum");
  return sum.to_host().front();
}

void check_iterators() {
  const DeviceArray<int> values(std::vector<int>{1, 2, 3, 5});
  const cub::TransformInputIterator<int, IsOdd, int*> odd(values.data(), IsOdd());
  EXPECT(sum_with_cub(odd, 4) == 3);
  // With no policy, Thrust must read them on the device.
  EXPECT(thrust::count(odd, odd + 4, 1) == 3);
  EXPECT(thrust::count(thrust::cuda::par, odd, odd + 4, 0) == 1);

  const cub::CountingInputIterator<unsigned> counting(10);
  EXPECT(counting[2] == 12 && *(counting + 5) == 15 && counting - (counting + 3) == -3);
  EXPECT(sum_with_cub(counting, 1000) == 509'500);
  const cub::ConstantInputIterator<int> constant(7);
  EXPECT(constant[99] == 7 && (constant + 4) - constant == 4);
  const cub::DiscardOutputIterator<> discard;
  discard[3] = 1;
  EXPECT((discard + 3) - discard == 3);
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape): an exception fails the test
  use_gpu_or_skip();
  const DeviceArray<int> failures(1);
  compare_with_replacements<<<1, threads>>>(failures.data());
  finish_launch();
  EXPECT(failures.to_host().front() == 0);
  check_iterators();

  const thrust::host_vector<int, thrust::cuda::experimental::pinned_allocator<int>> pinned(9, 1);
  cudaPointerAttributes attributes{};
  CALL(cudaPointerGetAttributes(&attributes, pinned.data()));
  EXPECT(attributes.type == cudaMemoryTypeHost);
}
