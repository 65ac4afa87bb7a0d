// The second half of device_fields.h.
#pragma once

#include <cuda_runtime_api.h>

#include "device_fields.h"

#ifdef NVCC_SHIM_OVERLOADS
namespace nvcc_shim {

inline int attribute_or_zero(int attribute, int device) {
  int value = 0;
  cudaDeviceGetAttribute(&value, static_cast<cudaDeviceAttr>(attribute), device);
  return value;
}

// Negative for a struct that has not been filled.
inline int device_of(const cudaDeviceProp& gpu) {
  int count = 0;
  if (gpu.major == 0 || cudaGetDeviceCount(&count) != cudaSuccess) return -1;
  for (int device = 0; device < count; ++device) {
    if (attribute_or_zero(cudaDevAttrPciBusId, device) == gpu.pciBusID &&
        attribute_or_zero(cudaDevAttrPciDomainId, device) == gpu.pciDomainID &&
        attribute_or_zero(cudaDevAttrPciDeviceId, device) == gpu.pciDeviceID) {
      return device;
    }
  }
  return -1;
}

template <int Attribute, class Gpu>
int attribute_of(const Gpu& gpu) {
  // Some take the driver a millisecond, and code expects a member to cost nothing.
  static thread_local int last_device = -1;
  static thread_local int last_value = 0;
  const int device = device_of(gpu);
  if (device < 0) return 0;
  if (device != last_device) last_value = attribute_or_zero(Attribute, device);
  last_device = device;
  return last_value;
}

}  // namespace nvcc_shim

#ifndef _MSC_VER
#include <cstddef>
#include <cstdio>

namespace nvcc_shim {

static_assert(sizeof(nvcc_shim_replaced::reserved) + sizeof(int) == sizeof(nvcc_shim_replaced) &&
                  sizeof(nvcc_shim_replaced::reserved) ==
                      sizeof(cudaDeviceProp) - offsetof(cudaDeviceProp, reserved),
              "cudaDeviceProp must keep its size");
static_assert(!std::is_copy_constructible<DeviceField<cudaDeviceProp, 0, 0>>::value,
              "needs access control");

// Filling the struct again must undo an assignment, and the runtime leaves the reserved space as it
// is. So a bit for each assigned member is kept in luidDeviceNodeMask, which it overwrites and
// which means nothing on Linux.
inline unsigned assigned_members(const cudaDeviceProp& gpu) {
  return (gpu.luidDeviceNodeMask >> 8U) == 0x6E7673U ? gpu.luidDeviceNodeMask : 0x6E767300U;
}

template <class Gpu, int Slot, int Attribute>
const Gpu& DeviceField<Gpu, Slot, Attribute>::gpu() const {
  const char* const first = reinterpret_cast<const char*>(&value_) - (Slot * sizeof *this);
  return *reinterpret_cast<const Gpu*>(first - offsetof(Gpu, clockRate));
}

template <class Gpu, int Slot, int Attribute>
int DeviceField<Gpu, Slot, Attribute>::value() const {
  if (state_ == is_copy || (assigned_members(gpu()) & (1U << Slot)) != 0) return value_;
  return attribute_of<Attribute>(gpu());
}

template <class Gpu, int Slot, int Attribute>
DeviceField<Gpu, Slot, Attribute>& DeviceField<Gpu, Slot, Attribute>::operator=(int value) {
  value_ = value;
  if (state_ != is_copy)
    const_cast<Gpu&>(gpu()).luidDeviceNodeMask = assigned_members(gpu()) | (1U << Slot);
  return *this;
}

template <class Value>
Value plain(Value value) {
  return value;
}
template <class Gpu, int Slot, int Attribute>
int plain(const DeviceField<Gpu, Slot, Attribute>& field) {
  return field;
}

// Has a `type` only if one of them is a field.
template <class... Values>
struct WithField {};
template <class First, class... Rest>
struct WithField<First, Rest...> : WithField<Rest...> {};
template <class Gpu, int Slot, int Attribute, class... Rest>
struct WithField<DeviceField<Gpu, Slot, Attribute>, Rest...> {
  using type = int;
};

}  // namespace nvcc_shim

#define NVCC_SHIM_PRINTER    \
  template <class... Values> \
  typename nvcc_shim::WithField<Values...>::type

NVCC_SHIM_PRINTER printf(const char* format, const Values&... values) {
  return printf(format, nvcc_shim::plain(values)...);
}
NVCC_SHIM_PRINTER fprintf(FILE* file, const char* format, const Values&... values) {
  return fprintf(file, format, nvcc_shim::plain(values)...);
}
NVCC_SHIM_PRINTER sprintf(char* text, const char* format, const Values&... values) {
  return sprintf(text, format, nvcc_shim::plain(values)...);
}
NVCC_SHIM_PRINTER snprintf(char* text, size_t size, const char* format, const Values&... values) {
  return snprintf(text, size, format, nvcc_shim::plain(values)...);
}

// <cstdio> has taken only those that it saw.
// NOLINTBEGIN(bugprone-std-namespace-modification)
namespace std {
using ::fprintf;
using ::printf;
using ::snprintf;
using ::sprintf;
}  // namespace std
// NOLINTEND(bugprone-std-namespace-modification)
#endif
#endif
