#include "driver/settings/assignment.hpp"
#include "driver/view/view.hpp"

namespace nvcc_shim {
namespace {

constexpr std::string_view lock_name = ".nvcc-shim-lock";

class ViewWriter {
 public:
  ViewWriter(Machine& machine, std::string view)
      : machine_(machine), paths_(machine.paths()), view_(std::move(view)) {}

  // A link in the place of one of our folders would lead the next write into the toolkit.
  std::string place_for(const std::string& name) {
    std::string path = view_;
    for (const auto& part : split(name, "/")) {
      if (path != view_ && machine_.link_target(path)) machine_.remove_tree(path);
      machine_.make_directories(path);
      path = paths_.join(path, part);
    }
    return path;
  }

  // Leaves an unchanged file alone, so that build tools see nothing new.
  void write(const std::string& name, const std::string& content,
             Access access = Access::ordinary) {
    const auto path = place_for(name);
    if (machine_.link_target(path) || machine_.read_file(path, content.size() + 1) != content) {
      machine_.write_file(path, content, access);
    }
  }

  // Those of the toolkit that the view showed before. A link of the user's leads elsewhere.
  void remove_stale_links(const ViewLinks& wanted, const std::string& old_root) {
    Strings folders{""};
    for (std::size_t i = 0; i < folders.size(); ++i) {
      for (const auto& entry : machine_.list_directory(paths_.join(view_, folders[i]))) {
        const auto name = folders[i] + entry;
        const auto path = paths_.join(view_, name);
        const auto target = machine_.link_target(path);
        if (!target && machine_.is_directory(path)) folders.push_back(name + "/");
        const auto kept = wanted.find(name);
        const bool is_current =
            target && kept != wanted.end() && paths_.same(*target, kept->second);
        if (target && !is_current &&
            (kept != wanted.end() || paths_.is_within(*target, old_root))) {
          machine_.remove_tree(path);
        }
      }
    }
  }

  bool link(const std::string& name, const std::string& target) {
    const auto path = place_for(name);
    if (machine_.link_target(path)) return true;
    // A folder that held links to another toolkit's files.
    if (machine_.is_directory(path) && machine_.list_directory(path).empty()) {
      machine_.remove_tree(path);
    }
    return attempt([&] { machine_.make_link(target, path); }).has_value();
  }

 private:
  Machine& machine_;
  const Paths paths_;
  const std::string view_;
};

void require_own_folder(const Machine& machine, const Toolkit& toolkit, const std::string& view) {
  Strings entries = machine.list_directory(view);
  std::erase_if(entries, [](const std::string& name) { return name.starts_with(".nvcc-shim-"); });
  if ((!entries.empty() && !read_marker(machine, view)) || machine.is_file(view)) {
    throw FatalError({Code::command_failed,
                      formatted("{} is not a folder that nvcc-shim made", view),
                      "Name a new or an empty folder."});
  }
  // A path below a view's links is inside the toolkit too.
  auto existing = view;
  while (!machine.exists(existing) && existing != machine.paths().parent(existing)) {
    existing = machine.paths().parent(existing);
  }
  if (!toolkit.is_wrapper &&
      machine.paths().is_within(machine.real_path(existing), machine.real_path(toolkit.root))) {
    throw FatalError({Code::command_failed,
                      formatted("{} is inside the toolkit, which nvcc-shim never changes", view),
                      "Name a folder elsewhere."});
  }
}

}  // namespace

Strings make_view(Machine& machine, const Toolkit& toolkit, const std::string& shim,
                  const std::string& view) {
  const auto paths = machine.paths();
  require_own_folder(machine, toolkit, view);
  const auto settings_path = paths.join(view, settings_file_name);
  const auto settings = with_setting(machine, settings_path, "nvcc", toolkit.nvcc);
  const auto program = machine.read_file(shim, SIZE_MAX);
  if (!program) throw Error("cannot read " + shim);

  machine.make_directories(view);
  const auto lock = machine.wait_for_lock(paths.join(view, lock_name));
  const auto previous = read_marker(machine, view);
  const auto links = view_links(machine, toolkit, view);
  const auto root = toolkit.has_debian_layout() ? paths.parent(toolkit.root, 2) : toolkit.root;

  ViewWriter writer(machine, view);
  if (previous) writer.remove_stale_links(links, previous->root);
  // First, so that a folder left half made is known to be ours.
  writer.write(std::string(marker_name),
               ViewMarker{shim, machine.stamp(shim), toolkit.nvcc, root}.text());
  writer.write(std::string(settings_file_name), settings);
  writer.write(paths.program("bin/nvcc"), *program, Access::executable);
  writer.write("version.txt", formatted("CUDA Version {}\n", toolkit.version));  // for Meson
  Strings missing;
  for (const auto& [name, target] : links) {
    if (!writer.link(name, target)) missing.push_back(name);
  }
  return missing;
}

}  // namespace nvcc_shim
