#include "driver/cli/commands.hpp"
#include "driver/cli/run/run.hpp"
#include "driver/cli/run/shells.hpp"
#include "driver/shim/build_report.hpp"

namespace nvcc_shim {
namespace {

Environment environment_of_shell(Machine& machine, const std::string& release) {
  Settings settings = load_settings(machine);
  choose_release(machine, settings, release);
  Context context(machine, std::move(settings));
  return prepare_build(context, {machine.is_windows() ? "cmd" : "sh"}, BuildReport(machine).path())
      .environment;
}

}  // namespace

Exit env_command(Machine& machine, const std::string& release, const std::string& shell_name) {
  const Shell shell = shell_named(shell_name.empty() ? calling_shell(machine) : shell_name);
  const Environment& before = machine.environment();
  const Environment after = environment_of_shell(machine, release);
  // Its link may have been in the temp directory, which is gone by now.
  if (!machine.is_windows() && !machine.exists(Interception::in(after).library))
    throw Error("env needs a home directory that only you can write to; use `nvcc-shim run`");

  std::string script;
  for (const auto& name : before.names()) {
    if (!after.find(name)) script += shell.assignment(machine, name, {}) + '\n';
  }
  for (const auto& name : after.names()) {
    if (const auto value = after.find(name); value != before.find(name))
      script += shell.assignment(machine, name, value) + '\n';
  }
  if (shell.reads_code_page) {
    machine.print(Stream::out, script);
  } else {
    machine.write(Stream::out, script);
  }
  return {};
}

}  // namespace nvcc_shim
