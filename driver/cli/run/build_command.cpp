#include "driver/cli/cmake_cache.hpp"
#include "driver/cli/installation.hpp"
#include "driver/cli/run/run.hpp"
#include "driver/planner/compiler_cache.hpp"

namespace nvcc_shim {
namespace {

// Most people come here after a failed configure, whose cache still names the real nvcc.
void warn_of_configured_tree(Context& context, const Strings& words) {
  if (!has(std::array{"cmake", "make", "ninja"}, context.paths.stem(words.front())) ||
      has(words, "--fresh")) {
    return;
  }
  std::string folder = ".";
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (has(std::array{"-B", "-C", "--build"}, words[i - 1])) folder = words[i];
    if (words[i].size() > 2 && (words[i].starts_with("-B") || words[i].starts_with("-C"))) {
      folder = words[i].substr(2);
    }
  }
  const auto nvcc = CMakeCache(context.machine, folder).nvcc();
  if (!context.machine.is_program(nvcc) || is_shim(context, nvcc)) return;
  const Finding warning{
      Code::tree_bypasses_shim, formatted("the CMake cache in '{}' still names {}", folder, nvcc),
      "Configure under `nvcc-shim run` with --fresh, or in a new folder.", Severity::warning};
  context.machine.print(Stream::err, warning.line());
}

// So that a later, plain build of that tree reaches the shim too.
void attach_to_cmake(const Machine& machine, Command& command) {
  const auto is_other_mode = [](const std::string& word) {
    return starts_with_any(word, {"-E", "-P", "-N", "-h", "--help", "--version", "--build",
                                  "--install", "--open", "--workflow", "--find-package",
                                  "--system-information", "--list-presets"}) &&
           !word.starts_with("--install-prefix");
  };
  const auto script = data_file(machine, "attach.cmake");
  if (machine.paths().name(command.name) != "cmake" || command.arguments.empty() ||
      std::ranges::any_of(command.arguments, is_other_mode) || !machine.exists(script)) {
    return;
  }
  append(command.arguments, {"-C", script});
}

std::string current_path(const Paths& paths, const Environment& environment) {
  return environment.find("PATH").value_or(paths.os == Os::windows ? "" : "/usr/bin:/bin");
}

void prepare_on_windows(Context& context, const Strings& words, const std::string& report,
                        Command& command) {
  command.environment = environment_with_views(context);
  if (!report.empty()) command.environment.set(report_variable, report);
  if (!command.environment.find(cmake_minimum_variable) && !context.settings.disables("compat"))
    command.environment.set(cmake_minimum_variable, cmake_minimum);
  add_developer_prompt(context, command.environment);
  warn_of_configured_tree(context, words);
  resolve_as_cmd(context.machine, words.front(), command);
}

void prepare_on_linux(Context& context, const Strings& words, const std::string& report,
                      Command& command) {
  const Machine& machine = context.machine;
  command.name = words.front();
  offer_toolkit(context, command);
  interception_for(context, report).add_to(command.environment);
  attach_to_cmake(context.machine, command);
  // The library sets it for CMake only if it is absent, and CMake ignores an empty one.
  if (!command.environment.find(cmake_minimum_variable) && context.settings.disables("compat"))
    command.environment.set(cmake_minimum_variable, "");
  // As the library does for the commands of a build.
  if (context.paths.name(command.name) == "sccache" && !command.arguments.empty() &&
      context.paths.name(command.arguments.front()) == "nvcc") {
    command.environment.set(intercepted_variable,
                            std::exchange(command.arguments.front(), shim_path(context.machine)));
  }
  // In its direct mode ccache would answer for the real nvcc, and never run the shim.
  if (has_hidden_inputs(context) && !command.environment.find("CCACHE_DIRECT"))
    command.environment.set("CCACHE_NODIRECT", "1");

  auto program = machine.find_command(command.name, command.environment);
  if (!program && !machine.environment().find("PATH")) {
    program = machine.find_program(command.name, Strings{"/bin", "/usr/bin"});  // as execvp does
  }
  command.program = program.value_or("");
}

}  // namespace

void put_first_on_path(const Paths& paths, Environment& environment, const std::string& folder) {
  const auto path = current_path(paths, environment);
  const Strings folders = paths.split_list(path);
  if (!folders.empty() && paths.same(folders.front(), folder)) return;
  environment.set_list("PATH", path.empty() ? Strings{folder} : Strings{folder, path});
}

void put_last_on_path(const Paths& paths, Environment& environment, const std::string& folder) {
  const auto path = current_path(paths, environment);
  if (!has(paths.split_list(path), folder)) environment.set_list("PATH", {path, folder});
}

Command prepare_build(Context& context, const Strings& words, const std::string& report) {
  const Machine& machine = context.machine;
  Command command{"", Strings(words.begin() + 1, words.end()), machine.environment()};
  // Any other is on PATH, whose environments are searched anyway.
  if (context.paths.has_directory(words.front()))
    context.build_program = machine.absolute(words.front());
  (machine.is_windows() ? prepare_on_windows : prepare_on_linux)(context, words, report, command);
  if (context.settings.cuda) {
    command.environment.unset("NVCC_SHIM_NVCC");
    command.environment.set("NVCC_SHIM_CUDA", context.toolkit().release.text());
  }
  trim_torch_targets(context, command);
  return command;
}

}  // namespace nvcc_shim
