#include "driver/compat/device_fields.hpp"

#include "driver/compat/removed_apis.hpp"
#include "driver/scan/missing_names.hpp"

namespace nvcc_shim {
namespace {

struct ReservedSpace {
  std::string previous_member;
  std::string length;
};

ReservedSpace find_reserved_space(const Machine& machine, const Toolkit& toolkit) {
  const auto types =
      machine.read_file(machine.paths().join(toolkit.include_dir, "driver_types.h"), 1 << 20);
  std::string previous;
  for (const auto& line : split(between(types.value_or(""), "__ cudaDeviceProp", "};"), "\n")) {
    const auto declaration = line.substr(0, line.find(';'));
    const Strings words = identifiers_in(declaration);
    if (words.size() < 2) continue;
    if (words.back() == "reserved") return {previous, std::string(between(declaration, "[", "]"))};
    previous = words.back();
  }
  throw Error("this toolkit's cudaDeviceProp has no room for the old members");
}

}  // namespace

HeaderTexts device_field_headers(const Machine& machine, const Toolkit& toolkit) {
  const ReservedSpace reserved = find_reserved_space(machine, toolkit);
  const auto toolkits = [&](std::string_view name) {
    return include_line(formatted("{}/{}", replace_all(toolkit.include_dir, "\\", "/"), name));
  };
  const auto with_members = [&](const std::string& includes, std::string_view rest) {
    return formatted(
        "#ifdef NVCC_SHIM_MEMBERS\n#define {0} NVCC_SHIM_MEMBERS({0}, {1}, {2})\n#endif\n"
        "{3}#undef {0}\n",
        reserved.previous_member, reserved.length, rest, includes);
  };
  const auto runtime = formatted("#ifdef __CUDACC__\n{}#else\n{}#endif\n",
                                 toolkits("cuda_runtime.h"), toolkits("cuda_runtime_api.h"));
  return {
      // It is too late where the compiler has included the struct by itself, as Clang does for
      // CUDA.
      {std::string(runtime_with_fields),
       formatted("#pragma once\n{}#ifndef __DRIVER_TYPES_H__\n{}{}{}{}#endif\n", as_system_header,
                 include_line(device_fields_header), include_line("device_members.h"),
                 with_members(runtime, "nvcc_shim_replaced"),
                 include_line("device_field_values.h"))},
      // nvcc includes this one before any other.
      {formatted("{}/cuda_runtime.h", first_folder),
       include_line(formatted("../{}", runtime_with_fields)) + toolkits("cuda_runtime.h")},
      // The host code that nvcc generates takes the struct from here instead.
      {formatted("{}/crt/host_runtime.h", first_folder),
       formatted("{}{}{}", as_system_header, include_line("../../device_members.h"),
                 with_members(toolkits("crt/host_runtime.h"), "nvcc_shim_replaced_on_host"))},
  };
}

}  // namespace nvcc_shim
