// <thrust/system/cuda/experimental/pinned_allocator.h> of CUDA 11.
#pragma once

#include <cuda_runtime_api.h>
#include <thrust/detail/config.h>

#include <cstddef>
#include <new>

THRUST_NAMESPACE_BEGIN
namespace system {
namespace cuda {
namespace experimental {

template <class T>
struct pinned_allocator {
  using value_type = T;
  using pointer = T*;
  using const_pointer = const T*;
  using reference = T&;
  using const_reference = const T&;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  template <class Other>
  struct rebind {
    using other = pinned_allocator<Other>;
  };

  pinned_allocator() = default;
  template <class Other>
  pinned_allocator(const pinned_allocator<Other>& /*other*/) {}

  T* allocate(size_type count) {
    void* memory = nullptr;
    if (count <= max_size() && cudaMallocHost(&memory, count * sizeof(T)) == cudaSuccess)
      return static_cast<T*>(memory);
    cudaGetLastError();
    throw std::bad_alloc();
  }
  void deallocate(T* memory, size_type /*count*/) { cudaFreeHost(memory); }
  size_type max_size() const { return ~size_type{0} / sizeof(T); }

  bool operator==(const pinned_allocator& /*other*/) const { return true; }
  bool operator!=(const pinned_allocator& /*other*/) const { return false; }
};

}  // namespace experimental
}  // namespace cuda
}  // namespace system

namespace cuda {
namespace experimental {
using system::cuda::experimental::pinned_allocator;
}  // namespace experimental
}  // namespace cuda
THRUST_NAMESPACE_END
