#include <set>

#include "driver/settings/assignment.hpp"
#include "driver/view/mirror.hpp"
#include "driver/view/view.hpp"

namespace nvcc_shim {
namespace {

class ViewWriter {
 public:
  ViewWriter(Machine& machine, std::string view)
      : machine_(machine), paths_(machine.paths()), view_(std::move(view)) {}

  void write(std::string_view name, const std::string& content, Access access = Access::ordinary) {
    std::string path = view_;
    for (const auto& part : split(name, "/")) {
      machine_.make_directories(path);
      path = paths_.join(path, part);
      const bool is_right =
          path.ends_with(name) && machine_.read_file(path, content.size() + 1) == content;
      if (!is_right) set_aside_if_link(path);
    }
    machine_.update_file(path, content, access);
  }

  // Those that we made for the toolkit that the view showed before.
  void remove_stale_links(const ViewLinks& wanted, const std::string& old_root,
                          bool has_other_toolkit) {
    const auto list = machine_.read_file(paths_.join(view_, link_list_name), SIZE_MAX);
    const auto listed = std::ranges::to<std::set>(split(list.value_or(""), "\n"));
    Strings folders{""};
    for (std::size_t i = 0; i < folders.size(); ++i) {
      for (const auto& entry : machine_.list_directory(paths_.join(view_, folders[i]))) {
        const auto name = folders[i] + entry;
        const auto path = paths_.join(view_, name);
        const auto target = machine_.link_target(path);
        if (!target && machine_.is_directory(path)) folders.push_back(name + "/");
        const auto kept = wanted.find(name);
        if (!target || (kept != wanted.end() && paths_.same(*target, kept->second))) continue;
        const bool is_ours =
            list ? listed.contains(name) : has_layouts_name(name, *target, has_other_toolkit);
        // A view that was moved has a link to its old self.
        if (is_ours && (paths_.is_within(*target, old_root) || !machine_.exists(path)))
          machine_.remove_tree(path);
      }
    }
  }

  // A link of the user's in its place, or in that of its folder, stays.
  bool link(const std::string& name, const std::string& target) {
    std::string path = view_;
    for (const auto& part : split(name, "/")) {
      machine_.make_directories(path);
      path = paths_.join(path, part);
      if (machine_.link_target(path)) return true;
    }
    // A folder that held links to another toolkit's files.
    if (machine_.is_directory(path) && machine_.list_directory(path).empty())
      machine_.remove_tree(path);
    if (attempt([&] { machine_.make_link(target, path); })) return true;
    if (!machine_.is_windows()) return false;
    // Builds do not need the profilers and the manuals, which are large.
    return !starts_with_any(to_lower(name), {"bin", "include", "lib", "nvvm"}) ||
           attempt([&] { mirror_folder(machine_, target, path); });
  }

 private:
  // Writing through it could change the toolkit, and removing it would lose something of the
  // user's.
  void set_aside_if_link(const std::string& path) {
    const auto target = machine_.link_target(path);
    if (!target) return;
    auto aside = path + ".saved";
    while (machine_.exists(aside) || machine_.link_target(aside)) aside += ".saved";
    machine_.make_link(*target, aside);
    machine_.remove_tree(path);
  }

  bool has_layouts_name(const std::string& name, const std::string& target,
                        bool has_other_toolkit) const {
    return name == "include" ||
           (has_other_toolkit &&
            (name == "lib64" || paths_.name(target).starts_with(paths_.name(name))));
  }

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
  const auto program = machine.read_whole_file(shim);

  machine.make_directories(view);
  const auto lock =
      machine.wait_for_lock(paths.join(view, view_lock_name), std::chrono::seconds(5));
  const auto previous = read_marker(machine, view);
  const auto links = view_links(machine, toolkit, view);
  const auto root = toolkit.has_debian_layout() ? paths.parent(toolkit.root, 2) : toolkit.root;

  ViewWriter writer(machine, view);
  if (previous) writer.remove_stale_links(links, previous->root, previous->root != root);
  // First, so that a folder left half made is known to be ours.
  writer.write(marker_name, ViewMarker{shim, machine.stamp(shim), toolkit.nvcc, root}.text());
  writer.write(link_list_name, join({std::from_range, std::views::keys(links)}, "\n"));
  writer.write(settings_file_name, settings);
  writer.write(paths.program("bin/nvcc"), program, Access::executable);
  writer.write("version.txt", formatted("CUDA Version {}\n", toolkit.version));  // for Meson
  Strings missing;
  for (const auto& [name, target] : links) {
    if (!writer.link(name, target)) missing.push_back(name);
  }
  const auto add_programs = [&] {
    mirror_files(machine, paths.join(root, "bin"), paths.join(view, "bin"),
                 windows_programs(machine, toolkit));
  };
  if (machine.is_windows() && !attempt(add_programs)) missing.emplace_back("bin");
  return missing;
}

}  // namespace nvcc_shim
