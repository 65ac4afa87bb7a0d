#include "driver/cli/cmake_cache.hpp"
#include "driver/cli/commands.hpp"
#include "driver/cli/installation.hpp"
#include "driver/cli/run/run_environment.hpp"
#include "driver/messages/finding.hpp"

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

Command prepare(Machine& machine, const Strings& words) {
  Context context(machine, load_settings(machine));
  Command command{words.front(), Strings(words.begin() + 1, words.end()),
                  environment_with_views(context)};
  warn_of_configured_tree(context, words);
  return command;
}

}  // namespace

Exit run_command(Machine& machine, const Strings& words) {
  Command command = prepare(machine, words);
  const auto paths = machine.paths();
  auto name = words.front();
  if (machine.is_windows() && to_lower(name).ends_with(".exe")) {
    name = paths.without_extension(name);
  }
  const auto program = paths.has_directory(name) ? machine.absolute(paths.program(name))
                                                 : machine.find_program(name, command.environment);
  if (!program || !machine.exists(*program)) {
    const Finding error{Code::command_failed,
                        formatted("the program '{}' was not found", words.front()),
                        machine.is_windows() ? "Start a batch file with `cmd /c`." : ""};
    machine.print(Stream::err, error.line());
    return {.code = 127};
  }
  command.program = *program;
  return machine.exec(command);
}

}  // namespace nvcc_shim
