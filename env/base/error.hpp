#pragma once

#include <stdexcept>

namespace nvcc_shim {

// An operation failed. what() is a clause that can be shown to the user.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The user interrupted us. Not a failure, so no handler of std::exception catches it.
struct Cancelled {};

}  // namespace nvcc_shim
