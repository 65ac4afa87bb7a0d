#include "driver/planner/view_paths.hpp"

#include "driver/view/view.hpp"

namespace nvcc_shim {
namespace {

std::string without_view(const Machine& machine, const Toolkit& toolkit, const std::string& view,
                         const Argument& argument) {
  auto value = argument.value;
  if (!value.contains(view) || argument.is_any({"-o", "-D", "-MF", "-MT"})) return value;
  for (const auto* name : {"/include", "/lib64", "/lib"}) {
    const auto folder = view + name;
    auto real = machine.link_target(folder);
    // conda's headers and a wheel's libraries are in folders of links.
    if (!real && value == view + "/include" && argument.is_any({"-I", "-isystem"})) {
      return toolkit.has_debian_layout()
                 ? value
                 : formatted(R"("{}","{}/include")", toolkit.include_dir, toolkit.root);
    }
    if (!real && folder.ends_with("/lib64") && !has_runtime_link(machine, toolkit) &&
        (argument.is("-L") || value.contains("rpath"))) {
      real = toolkit.root + "/lib";
    }
    if (!real || !is_plain_path(Os::posix, *real)) continue;
    for (const auto* next : {"/", ",", ":", "=", "\"", " "})
      value = replace_all(value, folder + next, *real + next);
    if (value.ends_with(folder)) value.replace(value.size() - folder.size(), folder.size(), *real);
  }
  return value;
}

}  // namespace

void leave_view(Context& context, Plan& plan) {
  const Machine& machine = context.machine;
  const Toolkit& toolkit = context.toolkit();
  const auto& view = context.settings.view;
  if (auto finding = check_view(machine, view, false)) plan.warnings.push_back(std::move(*finding));
  if (machine.is_windows() || !plan.command_line) return;
  const bool needs_links = has(plan.command_line->items_of("-L"), view + "/lib64") &&
                           !has_runtime_link(machine, toolkit);
  plan.command_line->rewrite_values(
      std::bind_front(without_view, std::cref(machine), std::cref(toolkit), view));
  // For the unversioned names. nvlink would record an -L in its output.
  if (needs_links)
    plan.command_line->append(Argument::for_host_compiler(Os::posix, "-L" + view + "/lib64"));
  // CMake takes the toolkit from what -v prints, which nvcc derives from argv[0]. Only in the view
  // does it find the libraries of NVIDIA's wheels.
  if (plan.command_line->has("--verbose") && !has_runtime_link(machine, toolkit) &&
      is_plain_path(Os::posix, view) &&
      machine.is_same_file(view + "/bin/nvcc.profile", toolkit.nvcc + ".profile")) {
    plan.nvcc.name = view + "/bin/nvcc";
  }
}

}  // namespace nvcc_shim
