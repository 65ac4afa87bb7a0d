// The type of the members in device_members.h. The file that fills the struct may be compiled
// without them, so each asks for its value when it is read, of the GPU that the struct describes.
// This comes before the toolkit's headers, and device_field_values.h after them.
#pragma once

#include "functions.h"

#ifdef NVCC_SHIM_OVERLOADS
namespace nvcc_shim {

template <int Attribute, class Gpu>
int attribute_of(const Gpu& gpu);

}  // namespace nvcc_shim

#ifndef _MSC_VER
#include <type_traits>

namespace nvcc_shim {

// Reads as an int. It cannot be copied bit by bit, which is how GCC would pass it to a function
// with variable arguments.
template <class Gpu, int Slot, int Attribute>
class DeviceField {
 public:
  DeviceField() = default;
  // For `auto rate = gpu.clockRate`.
  template <class = void>
  DeviceField(const DeviceField& field) : value_(field), state_(is_copy) {}

  int value() const;
  operator int() const { return value(); }
  template <class Enum, class = typename std::enable_if<std::is_enum<Enum>::value>::type>
  explicit operator Enum() const {
    return static_cast<Enum>(value());
  }

  DeviceField& operator=(int value);
  int* operator&() { return &(*this = value()).value_; }

 private:
  friend Gpu;
  explicit DeviceField(const DeviceField&) = default;
  DeviceField& operator=(const DeviceField&) = default;

  const Gpu& gpu() const;

  enum : int { is_copy = 0x6E767300 + Slot };  // and so in no struct

  int value_;
  int state_;
};

}  // namespace nvcc_shim
#endif
#endif
