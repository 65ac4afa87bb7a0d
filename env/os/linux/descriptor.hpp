#pragma once

#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "env/base/error.hpp"
#include "env/base/text.hpp"

namespace nvcc_shim {

// Owns a file descriptor. Negative means none.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (number_ >= 0) ::close(number_);
  }

  int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_;
};

[[noreturn]] inline void throw_errno(std::string_view action, std::string_view object) {
  throw Error(formatted("cannot {} {}: {}", action, object, std::strerror(errno)));
}

}  // namespace nvcc_shim
