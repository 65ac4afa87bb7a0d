#include "driver/launch/launch.hpp"

namespace nvcc_shim {
namespace {

void write_planned(Machine& machine, const std::string& path, const std::string& content,
                   Access access) {
  machine.make_private_directory(machine.paths().parent(path));
  machine.update_file(path, content, access);
  if (access == Access::executable && !machine.can_execute(path))
    throw Error(path + " cannot be run");
}

void create(Machine& machine, const std::string& path, const PlannedFile& file) {
  using enum FileKind;
  if (file.kind == text || file.kind == script) {
    write_planned(machine, path, file.source,
                  file.kind == script ? Access::executable : Access::ordinary);
  } else if (file.kind == copy) {
    // The compiler reports a file that cannot be read, if it needs it.
    const auto content = machine.read_file(file.source, SIZE_MAX);
    if (content) write_planned(machine, path, *content, Access::ordinary);
  } else if (file.kind == link) {
    if (!machine.link_target(path)) machine.make_link(file.source, path);
  } else if (file.kind == directory) {
    machine.make_private_directory(path);
  } else if (!machine.ensure_private_directory(path)) {
    throw Error(path + " is not private");
  }
}

}  // namespace

std::expected<void, std::string> create_files(Machine& machine, const PlannedFiles& files) {
  for (const auto& [path, file] : files) {
    if (!attempt([&] { create(machine, path, file); })) return std::unexpected(path);
  }
  return {};
}

}  // namespace nvcc_shim
