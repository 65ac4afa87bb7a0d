#include <set>

#include "driver/view/mirror.hpp"
#include "driver/view/view.hpp"

namespace nvcc_shim {
namespace {

// What make_view did not put there, by its path inside the view.
Strings users_files(const Machine& machine, const std::string& view) {
  const Paths paths = machine.paths();
  std::set<std::string> our_files;
  for (const std::string_view name : {marker_name, view_lock_name, link_list_name})
    our_files.insert(paths.join(view, name));
  our_files.insert({paths.join(view, "version.txt"), paths.join(view, paths.program("bin/nvcc"))});
  // We write a comment and the pin.
  const auto settings = paths.join(view, settings_file_name);
  const Strings lines = split(machine.read_file(settings, 1 << 16).value_or(""), "\r\n");
  if (lines.size() == 2 && lines[0].starts_with('#') && lines[1].starts_with("nvcc = "))
    our_files.insert(settings);
  const auto list = machine.read_file(paths.join(view, link_list_name), SIZE_MAX);
  const auto our_links = std::ranges::to<std::set>(split(list.value_or(""), "\n"));

  Strings found;
  Strings folders{""};
  for (std::size_t i = 0; i < folders.size(); ++i) {
    const auto folder = paths.join(view, folders[i]);
    for (const auto& name : mirrored_files(machine, folder))
      our_files.insert(paths.join(view, folders[i] + name));
    for (const auto& entry : machine.list_directory(folder)) {
      const auto name = folders[i] + entry;
      const auto path = paths.join(view, name);
      if (machine.link_target(path)) {
        if (list && !our_links.contains(name)) found.push_back(name);
      } else if (machine.is_directory(path)) {
        folders.push_back(name + "/");
      } else if (!our_files.contains(path)) {
        found.push_back(name);
      }
    }
  }
  return found;
}

}  // namespace

void remove_view(Machine& machine, const std::string& view) {
  if (!read_marker(machine, view)) {
    throw FatalError({Code::command_failed, formatted("{} is not a view", view),
                      "`nvcc-shim views` lists them."});
  }
  if (Strings kept = users_files(machine, view); !kept.empty()) {
    constexpr std::size_t most_named = 5;
    if (kept.size() > most_named) {
      kept.resize(most_named);
      kept.emplace_back("and more");
    }
    throw FatalError(
        {Code::command_failed,
         formatted("{} was not removed, because it holds files or settings of yours: {}", view,
                   join(kept, ", ")),
         "Move or delete those first."});
  }
  machine.remove_tree(view);
  if (machine.exists(view))
    throw Error(formatted("cannot remove all of {}; a program in it may be running", view));
}

}  // namespace nvcc_shim
