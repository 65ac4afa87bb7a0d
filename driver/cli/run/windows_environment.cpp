#include <map>

#include "driver/cli/installation.hpp"
#include "driver/cli/run/run.hpp"
#include "env/cuda/toolkit_search.hpp"
#include "env/cuda/view_marker.hpp"

namespace nvcc_shim {
namespace {

constexpr std::array program_variables{"CUDACXX", "NVCC", "PYTORCH_NVCC", "CUDA_NVCC_EXECUTABLE"};

class Views {
 public:
  struct View {
    std::string root;
    std::string nvcc;
  };

  explicit Views(Context& context) : context_(context), machine_(context.machine) {}

  const View& of(const Toolkit& toolkit) {
    if (!roots_.contains(toolkit.nvcc)) roots_[toolkit.nvcc] = make_run_view(context_, toolkit);
    return remember(roots_[toolkit.nvcc]);
  }

  // Null if the place holds no complete toolkit. A setting overrides every such choice.
  const View* at(const std::string& place) {
    // One that the user made has their settings in it.
    if (const auto view = view_around(machine_, place)) return &remember(*view);
    const auto toolkit = toolkit_at(context_.prober, place);
    if (!toolkit || toolkit->include_dir.empty()) return nullptr;
    return &of(context_.settings.chooses_toolkit() ? context_.toolkit() : *toolkit);
  }

 private:
  const View& remember(const std::string& root) {
    const auto nvcc = context_.paths.join(root, context_.paths.program("bin/nvcc"));
    return made_.try_emplace(root, View{root, nvcc}).first->second;
  }

  Context& context_;
  Machine& machine_;
  std::map<std::string, std::string> roots_;  // by nvcc
  std::map<std::string, View> made_;
};

void redirect_roots(Views& views, const Views::View& main, Environment& environment) {
  const auto redirect = [&](const char* name) {
    const auto* view = views.at(environment.get(name));
    if (view) environment.set(name, view->root);
    return view;
  };
  for (const auto* name : cmake_root_variables) redirect(name);
  const Views::View* home = nullptr;
  for (const auto* name : root_variables) {
    const auto* view = redirect(name);
    if (!home) home = view;
  }
  if (!home) home = &main;
  for (const auto* name : root_variables) {
    if (environment.get(name).empty()) environment.set(name, home->root);
  }
}

// The program may have flags after it. A bare name finds the view on PATH.
void redirect_programs(const Machine& machine, Views& views, Environment& environment) {
  for (const auto* name : program_variables) {
    const auto value = environment.get(name);
    const auto program = machine.is_program(value) ? value : value.substr(0, value.find(' '));
    const auto* view = machine.paths().stem(program) == "nvcc" ? views.at(program) : nullptr;
    if (view) environment.set(name, view->nvcc + value.substr(program.size()));
  }
}

}  // namespace

Environment environment_with_views(Context& context) {
  const Machine& machine = context.machine;
  const Paths& paths = context.paths;
  Environment environment = machine.environment();
  Views views(context);
  const auto* on_path = views.at(machine.find_program("nvcc", environment).value_or(""));
  const Views::View& main = on_path ? *on_path : views.of(complete_toolkit(context));
  redirect_roots(views, main, environment);
  redirect_programs(machine, views, environment);

  // MSBuild reads variables as properties.
  environment.set("CudaToolkitNvccPath", main.nvcc);
  environment.set("CustomAfterMicrosoftCommonProps", data_file(machine, "nvcc-shim.props"));
  // A ccache above the shim would miss a change of toolkit or settings. It splits this command at
  // spaces, so the program has to come from PATH.
  const auto own = machine.real_path(machine.own_path());
  if (!environment.find("CCACHE_COMPILERCHECK")) {
    environment.set("CCACHE_COMPILERCHECK", paths.name(own) + " fingerprint %compiler%");
  }
  put_first_on_path(paths, environment, paths.parent(main.nvcc));
  put_last_on_path(paths, environment, paths.parent(own));
  return environment;
}

}  // namespace nvcc_shim
