#include "driver/cli/commands.hpp"
#include "driver/cli/run/build_watch.hpp"
#include "driver/cli/run/run.hpp"

namespace nvcc_shim {

Exit run_command(Machine& machine, const std::string& release, const Strings& words) {
  Settings settings = load_settings(machine);
  choose_release(machine, settings, release);
  Context context(machine, std::move(settings));
  BuildWatch watch(context, words);
  const auto report =
      watch.report_path().empty() ? BuildReport(machine).path() : watch.report_path();
  const Command command = prepare_build(context, words, report);
  if (!command.program.empty()) return watch.run(command);

  const auto& name = words.front();
  const Finding error{Code::command_failed,
                      formatted("the program '{}' was not found, or is not executable", name)};
  machine.print(Stream::err, error.line());
  return {.code = machine.is_file(name) && context.paths.has_directory(name) ? 126 : 127};
}

}  // namespace nvcc_shim
