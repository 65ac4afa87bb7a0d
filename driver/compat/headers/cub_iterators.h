// CUB's iterators, as they were until CUDA 12.
#pragma once

#ifdef __CUDACC__
#include <cub/config.cuh>
#endif

#if defined(CUB_VERSION) && CUB_VERSION >= 300000
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/iterator_facade.h>

#include <cstddef>

CUB_NAMESPACE_BEGIN
namespace restored {

// Unlike Thrust's, these belong to no system, so an algorithm that gets one runs on the device.
template <class Derived, class Value, class Position, class Offset>
class InputIterator : public THRUST_NS_QUALIFIER::iterator_facade<
                          Derived, Value, THRUST_NS_QUALIFIER::any_system_tag,
                          THRUST_NS_QUALIFIER::random_access_traversal_tag, Value, Offset> {
 public:
  using self_type = Derived;

  __host__ __device__ explicit InputIterator(Position start) : position_(start) {}

 protected:
  Position position_;

 private:
  friend class THRUST_NS_QUALIFIER::iterator_core_access;

  __host__ __device__ bool equal(const InputIterator& other) const {
    return position_ == other.position_;
  }
  __host__ __device__ void increment() { position_ += 1; }
  __host__ __device__ void decrement() { position_ -= 1; }
  __host__ __device__ void advance(Offset distance) { position_ += distance; }
  __host__ __device__ Offset distance_to(const InputIterator& other) const {
    // An unsigned position must not wrap around.
    return other.position_ < position_ ? -static_cast<Offset>(position_ - other.position_)
                                       : static_cast<Offset>(other.position_ - position_);
  }
};

template <class Value, class Offset = std::ptrdiff_t>
struct CountingInputIterator
    : InputIterator<CountingInputIterator<Value, Offset>, Value, Value, Offset> {
  __host__ __device__ CountingInputIterator(const Value& first)
      : CountingInputIterator::InputIterator(first) {}
  __host__ __device__ Value dereference() const { return this->position_; }
};

template <class Value, class Offset = std::ptrdiff_t>
struct ConstantInputIterator
    : InputIterator<ConstantInputIterator<Value, Offset>, Value, Offset, Offset> {
  __host__ __device__ ConstantInputIterator(Value constant, Offset offset = 0)
      : ConstantInputIterator::InputIterator(offset), value(constant) {}
  __host__ __device__ Value dereference() const { return value; }

  Value value;
};

template <class Value, class Function, class Input, class Offset = std::ptrdiff_t>
struct TransformInputIterator
    : InputIterator<TransformInputIterator<Value, Function, Input, Offset>, Value, Input, Offset> {
  __host__ __device__ TransformInputIterator(Input input, Function conversion)
      : TransformInputIterator::InputIterator(input), function(conversion) {}
  _CCCL_EXEC_CHECK_DISABLE
  __host__ __device__ Value dereference() const { return function(*this->position_); }

  Function function;
};

template <class Offset = std::ptrdiff_t>
using DiscardOutputIterator = THRUST_NS_QUALIFIER::discard_iterator<>;

}  // namespace restored
using namespace restored;
CUB_NAMESPACE_END
#endif
