// <thrust/optional.h>, as libcu++'s optional.
#pragma once

#include <thrust/detail/config.h>

#include <cuda/std/optional>

THRUST_NAMESPACE_BEGIN
namespace restored {
using ::cuda::std::in_place;
using ::cuda::std::make_optional;
using ::cuda::std::nullopt;
using ::cuda::std::nullopt_t;
using ::cuda::std::optional;
}  // namespace restored
using namespace restored;
THRUST_NAMESPACE_END
