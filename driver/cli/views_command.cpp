#include "driver/cli/commands.hpp"
#include "driver/view/view.hpp"
#include "env/os/user_directories.hpp"

namespace nvcc_shim {
namespace {

struct RunView {
  std::string folder;
  ViewMarker marker;
};

std::vector<RunView> run_views(const Machine& machine) {
  std::vector<RunView> views;
  const auto directory = user_data_directory(machine);
  if (directory.empty()) return views;
  for (const auto& folder : machine.versions_in(directory)) {
    const auto marker = read_marker(machine, folder);
    if (marker && !machine.link_target(folder)) views.push_back({folder, *marker});
  }
  std::ranges::sort(views, {}, [](const RunView& view) { return view.marker.nvcc; });
  return views;
}

// False if the view stays, which it explains.
bool remove_and_tell(Machine& machine, const std::string& folder) {
  try {
    remove_view(machine, folder);
  } catch (const FatalError& fatal) {
    machine.print(Stream::err, fatal.finding.line());
    return false;
  }
  machine.print(Stream::out, formatted("Removed {}\n", folder));
  return true;
}

}  // namespace

Exit list_views_command(Machine& machine) {
  const auto views = run_views(machine);
  if (views.empty()) machine.print(Stream::err, "`nvcc-shim run` has made no views.\n");
  for (const auto& [folder, marker] : views) {
    const auto version = machine.read_file(machine.paths().join(folder, "version.txt"), 100);
    machine.print(
        Stream::out,
        formatted("{}  CUDA {}  {}{}\n", folder, between(version.value_or(""), "Version ", "\n"),
                  marker.root, machine.exists(marker.nvcc) ? "" : " (no longer exists)"));
  }
  return {};
}

Exit remove_view_command(Machine& machine, const std::string& folder) {
  if (folder.empty()) throw Error("--remove needs a folder");
  return {.code = remove_and_tell(machine, machine.real_path(machine.absolute(folder))) ? 0 : 1};
}

Exit prune_views_command(Machine& machine) {
  Exit exit;
  for (const auto& [folder, marker] : run_views(machine)) {
    if (!machine.exists(marker.nvcc) && !remove_and_tell(machine, folder)) exit.code = 1;
  }
  return exit;
}

}  // namespace nvcc_shim
