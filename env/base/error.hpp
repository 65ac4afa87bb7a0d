#pragma once

#include <expected>
#include <stdexcept>

namespace nvcc_shim {

// An operation failed. what() is a clause that can be shown to the user.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Runs the action, and gives its Error as a value.
std::expected<void, Error> attempt(const auto& action) {
  try {
    action();
    return {};
  } catch (const Error& error) {
    return std::unexpected(error);
  }
}

// The user interrupted us. Not a failure, so no handler of std::exception catches it.
struct Cancelled {};

}  // namespace nvcc_shim
