// Thrust's helpers for function objects and types, as they were until CUDA 12.
#pragma once

#ifdef __cplusplus
#include <thrust/detail/config.h>
#endif

#if defined(THRUST_VERSION) && THRUST_VERSION >= 300000
#include <cuda/std/functional>
#include <cuda/std/limits>
#include <cuda/std/type_traits>

THRUST_NAMESPACE_BEGIN
// Lookup prefers a project's own thrust::name to one behind a using-directive.
namespace restored {

template <class Argument, class Result>
struct unary_function {
  using argument_type = Argument;
  using result_type = Result;
};

template <class First, class Second, class Result>
struct binary_function {
  using first_argument_type = First;
  using second_argument_type = Second;
  using result_type = Result;
};

template <class T = void>
struct identity : unary_function<T, T> {
  _CCCL_HOST_DEVICE constexpr const T& operator()(const T& value) const { return value; }
  _CCCL_HOST_DEVICE constexpr T& operator()(T& value) const { return value; }
  _CCCL_HOST_DEVICE constexpr T&& operator()(T&& value) const { return static_cast<T&&>(value); }
};

template <>
struct identity<void> : ::cuda::std::identity {};

// Thrust's own predicates no longer name their arguments' types. They convert for themselves.
template <class Predicate, class = void>
struct unary_negate {
  _CCCL_HOST_DEVICE explicit unary_negate(Predicate negated) : pred(negated) {}
  _CCCL_EXEC_CHECK_DISABLE
  template <class... Arguments>
  _CCCL_HOST_DEVICE bool operator()(const Arguments&... arguments) const {
    return !pred(arguments...);
  }
  mutable Predicate pred;
};

template <class Predicate>
struct unary_negate<Predicate, ::cuda::std::void_t<typename Predicate::argument_type>>
    : unary_negate<Predicate, int>, unary_function<typename Predicate::argument_type, bool> {
  using unary_negate<Predicate, int>::unary_negate;
  _CCCL_HOST_DEVICE bool operator()(const typename Predicate::argument_type& value) const {
    return unary_negate<Predicate, int>::operator()(value);
  }
};

template <class Predicate, class = void>
struct binary_negate : unary_negate<Predicate, int> {
  using unary_negate<Predicate, int>::unary_negate;
};

template <class Predicate>
struct binary_negate<Predicate, ::cuda::std::void_t<typename Predicate::first_argument_type>>
    : unary_negate<Predicate, int>,
      binary_function<typename Predicate::first_argument_type,
                      typename Predicate::second_argument_type, bool> {
  using unary_negate<Predicate, int>::unary_negate;
  _CCCL_HOST_DEVICE bool operator()(const typename Predicate::first_argument_type& first,
                                    const typename Predicate::second_argument_type& second) const {
    return unary_negate<Predicate, int>::operator()(first, second);
  }
};

template <class Predicate>
_CCCL_HOST_DEVICE unary_negate<Predicate> not1(const Predicate& predicate) {
  return unary_negate<Predicate>(predicate);
}

template <class Predicate>
_CCCL_HOST_DEVICE binary_negate<Predicate> not2(const Predicate& predicate) {
  return binary_negate<Predicate>(predicate);
}

using ::cuda::std::numeric_limits;
using ::cuda::std::remove_cvref;
using ::cuda::std::remove_cvref_t;
using ::cuda::std::void_t;

}  // namespace restored
using namespace restored;
THRUST_NAMESPACE_END
#endif
