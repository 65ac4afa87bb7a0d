#include "driver/cli/run/run.hpp"
#include "driver/planner/chosen_toolkit.hpp"
#include "env/cuda/toolkit_search.hpp"

namespace nvcc_shim {
namespace {

std::optional<Toolkit> toolkit_named_by(const Context& context,
                                        std::span<const char* const> variables) {
  for (const auto* name : variables) {
    if (auto toolkit = toolkit_at(context.prober, context.machine.environment().get(name)))
      return toolkit;
  }
  return {};
}

// Builds fall back on it themselves, so it comes before anything newer, unless PyTorch would refuse
// it.
std::optional<Toolkit> default_toolkit(const Context& context) {
  auto usual = toolkit_at(context.prober, "/usr/local/cuda");
  if (!usual) return find_toolkit(context.prober, context.build_program);
  const auto wanted = pytorch_release(context.machine, context.build_program);
  if (!wanted || wanted->major == usual->release.major) return usual;
  return toolkit_for_pytorch(installed_toolkits(context.prober, context.build_program), *wanted)
      .value_or(*usual);
}

std::optional<Toolkit> toolkit_to_offer(Context& context) {
  if (context.settings.chooses_toolkit()) return context.toolkit();
  return toolkit_named_by(context, cmake_root_variables)
      .or_else([&] { return toolkit_named_by(context, root_variables); })
      .or_else([&] { return toolkit_on_path(context.prober); })
      .or_else([&] { return default_toolkit(context); });
}

// A folder with bin, include and lib64: the toolkit's own if it has them, or else a view.
std::string home_of(Context& context, const Toolkit& toolkit) {
  const Machine& machine = context.machine;
  std::string home = toolkit.root;
  if (toolkit.include_dir.empty() || (machine.exists(home + "/include/cuda_runtime.h") &&
                                      machine.exists(home + "/lib64/libcudart.so"))) {
    return home;
  }
  std::ignore = attempt([&] {
    const auto view = make_run_view(context, toolkit);
    // Makefiles do not quote it.
    if (is_plain_path(Os::posix, view) && machine.can_execute(view + "/bin/nvcc")) home = view;
  });
  return home;
}

bool can_use_headers_of(Context& context, const Toolkit& toolkit, const Toolkit& other) {
  context.machine.append_file(context.temp_dir.file("kernel.cu"), "__global__ void kernel() {}\n");
  const Command compile{
      toolkit.nvcc, {"-c", "kernel.cu", "-I", other.include_dir}, context.machine.environment()};
  return !context.prober.run(compile).text.contains("__cudaLaunch");
}

// Without a variable, Meson looks for a CUDA project's libraries and headers only in /usr/local,
// and settles for another release than its nvcc's.
bool meson_finds_no_usable_toolkit(Context& context, const Command& command) {
  const Machine& machine = context.machine;
  const auto is_set = [&](const char* name) { return command.environment.find(name).has_value(); };
  const auto is_cuda_project = [&](const std::string& folder) {
    return between(machine.read_file(folder + "/meson.build", 1 << 16).value_or(""), "project(",
                   ")")
        .contains("'cuda'");
  };
  if (context.paths.name(command.name) != "meson" ||
      std::ranges::any_of(std::array{"CUDA_PATH", "CUDA_HOME", "CUDA_ROOT"}, is_set) ||
      !(is_cuda_project(".") || std::ranges::any_of(command.arguments, is_cuda_project))) {
    return false;
  }
  const auto own = toolkit_on_path(context.prober);
  if (!own) return false;
  const auto has_own_release = [&](const std::string& root) {
    return toolkit_at(context.prober, root).transform([](const Toolkit& one) {
      return one.release;
    }) == own->release;
  };
  if (std::ranges::any_of(machine.versions_in("/usr/local", "cuda"), has_own_release)) return false;
  const auto usual = toolkit_at(context.prober, "/usr/local/cuda");
  return usual ? !can_use_headers_of(context, *own, *usual) : !machine.exists("/usr/local/cuda");
}

// Every way in which a build looks for a toolkit leads to the chosen one.
void impose_toolkit(Context& context, Environment& environment) {
  const auto home = home_of(context, context.toolkit());
  use_chosen_toolkit(context, environment, "LD_LIBRARY_PATH");
  for (const auto* name : root_variables) environment.set(name, home);
  for (const auto* name : cmake_root_variables) environment.set(name, home);
  // Otherwise CMake takes an nvcc that is beside the C++ compiler.
  const auto given = environment.get("CUDACXX");
  environment.set("CUDACXX",
                  home + "/bin/nvcc" + given.substr(std::min(given.find(" -"), given.size())));
  put_first_on_path(context.paths, environment, home + "/bin");
}

}  // namespace

void offer_toolkit(Context& context, Command& command) {
  if (context.settings.cuda) {
    impose_toolkit(context, command.environment);
    return;
  }
  const Machine& machine = context.machine;
  Environment& environment = command.environment;
  const bool is_chosen = context.settings.chooses_toolkit();
  const bool is_on_path = machine.find_command("nvcc", environment).has_value();
  Strings unset(std::from_range, root_variables);
  std::erase_if(unset, [&](const std::string& name) { return environment.find(name).has_value(); });
  // With Debian's toolkit, $(CUDA_PATH)/bin/nvcc works without the variable.
  Strings to_set = machine.is_program("/bin/nvcc")
                       ? Strings()
                       : variables_without_default(machine, command, unset);
  if (meson_finds_no_usable_toolkit(context, command)) to_set.emplace_back("CUDA_PATH");
  const auto toolkit =
      is_chosen || !is_on_path || !to_set.empty() ? toolkit_to_offer(context) : std::nullopt;
  if (!toolkit) return;

  const auto differs = [&](const std::optional<Toolkit>& other) {
    return other && !machine.is_same_file(other->root, toolkit->root);
  };
  const auto is_replaced = [&](const std::string& place) {
    return is_chosen && differs(toolkit_at(context.prober, place));
  };
  for (const std::span<const char* const> names :
       {std::span<const char* const>(root_variables), {cmake_root_variables}}) {
    for (const auto* name : names) {
      if (is_replaced(environment.get(name))) to_set.emplace_back(name);
    }
  }
  const bool goes_first = is_chosen && differs(toolkit_on_path(context.prober));
  // A wheel lacks the libraries' usual names, which only our CMake file makes up for. The folder of
  // any other toolkit will do last on PATH, where it hides no program.
  const bool is_wheel = !has_runtime_link(machine, *toolkit);
  const bool needs_view =
      !to_set.empty() ||
      (is_wheel ? (goes_first || !is_on_path) && context.paths.name(command.name) != "cmake"
                : goes_first);
  const auto home = needs_view ? home_of(context, *toolkit) : toolkit->root;
  for (const auto& name : to_set) environment.set(name, home);
  if (goes_first) put_first_on_path(context.paths, environment, home + "/bin");
  const auto bin = needs_view ? home + "/bin" : context.paths.parent(toolkit->nvcc);
  if (!is_on_path) put_last_on_path(context.paths, environment, bin);
}

}  // namespace nvcc_shim
