#include "driver/view/mirror.hpp"

namespace nvcc_shim {
namespace {

// A line that tells what was mirrored, then one for each file.
constexpr std::string_view record_name = ".nvcc-shim-mirror";

Strings files_below(const Machine& machine, const std::string& folder) {
  const Paths paths = machine.paths();
  Strings files;
  for (Strings pending{""}; !pending.empty();) {
    const auto relative = pending.back();
    pending.pop_back();
    for (const auto& name : machine.list_directory(paths.join(folder, relative))) {
      auto path = paths.join(relative, name);
      (machine.is_directory(paths.join(folder, path)) ? pending : files).push_back(std::move(path));
    }
  }
  return files;
}

Strings read_record(const Machine& machine, const std::string& folder) {
  return split(machine.read_file(machine.paths().join(folder, record_name), SIZE_MAX).value_or(""),
               "\n");
}

void mirror(Machine& machine, const std::string& from, const std::string& to,
            const std::function<Strings()>& list_files) {
  const Paths paths = machine.paths();
  const auto record = paths.join(to, record_name);
  const auto source = formatted("{} {}", from, machine.stamp(from));
  const Strings before = read_record(machine, to);
  if (!before.empty() && before.front() == source) return;
  for (const auto& name : std::views::drop(before, 1)) machine.remove_tree(paths.join(to, name));

  Strings files = list_files();
  std::erase_if(files, [&](const auto& name) { return machine.exists(paths.join(to, name)); });
  machine.make_directories(to);
  machine.write_file(record, "unfinished\n" + join(files, "\n"), Access::ordinary);
  for (const auto& name : files) {
    machine.make_directories(paths.parent(paths.join(to, name)));
    machine.link_or_copy_file(paths.join(from, name), paths.join(to, name));
  }
  machine.write_file(record, source + '\n' + join(files, "\n"), Access::ordinary);
}

}  // namespace

Strings mirrored_files(const Machine& machine, const std::string& folder) {
  Strings names = read_record(machine, folder);
  if (!names.empty()) names.front() = record_name;
  return names;
}

void mirror_folder(Machine& machine, const std::string& from, const std::string& to) {
  mirror(machine, from, to, [&] { return files_below(machine, from); });
}

void mirror_files(Machine& machine, const std::string& from, const std::string& to,
                  const Strings& names) {
  mirror(machine, from, to, [&] { return names; });
}

}  // namespace nvcc_shim
