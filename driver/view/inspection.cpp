#include "driver/view/view.hpp"

#include "driver/settings/assignment.hpp"

namespace nvcc_shim {

std::string pinned_nvcc(const Machine& machine, const std::string& view) {
  const auto file = machine.paths().join(view, settings_file_name);
  if (!machine.is_file(file)) return {};
  for (const Assignment& assignment : read_settings_file(machine, file)) {
    if (equal_ignoring_case(assignment.name, "nvcc")) {
      return machine.paths().join(view, assignment.value);
    }
  }
  return {};
}

Finding incomplete_view(const Strings& missing) {
  return {Code::command_failed, formatted("the view has no links for {}", join(missing, ", ")),
          "Its nvcc works, but build systems will not find those parts in it.", Severity::warning};
}

std::optional<Command> call_for_upgraded_shim(const Machine& machine, const Strings& arguments) {
  if (machine.environment().find(view_nvcc_variable)) return {};
  const auto own = machine.real_path(machine.own_path());
  const auto view = machine.paths().parent(own, 2);
  const auto marker = read_marker(machine, view);
  if (!marker || machine.stamp(marker->shim) == marker->shim_stamp) return {};
  // Once that shim is uninstalled, another user or a real nvcc may take its path.
  const auto is_trusted = [&](const std::string& path) {
    const auto file = machine.file_info(path);
    return file &&
           (file->is_ours || file->owner == machine.file_info(own).value_or(FileInfo()).owner);
  };
  if (!is_trusted(marker->shim) || !is_trusted(machine.paths().join(view, marker_name)) ||
      machine.exists(machine.paths().without_extension(marker->shim) + ".profile")) {
    return {};
  }
  Command call{marker->shim, arguments, machine.environment()};
  call.environment.set(view_nvcc_variable, machine.own_path());
  return call;
}

std::optional<Finding> check_view(const Machine& machine, const std::string& view,
                                  bool notes_change) {
  const auto marker = read_marker(machine, view);
  if (!marker) return {};
  const auto shim = machine.file_info(marker->shim);
  if (shim && (!notes_change || marker->follows_upgrades ||
               machine.stamp(marker->shim) == marker->shim_stamp))
    return {};
  return Finding{Code::view_outdated,
                 formatted("the view {} runs its own copy of {}, which {}", view, marker->shim,
                           shim ? "has changed" : "no longer exists"),
                 "Run `nvcc-shim init` on that folder again.", Severity::warning};
}

}  // namespace nvcc_shim
