// nvcc.exe runs every step through COMSPEC. An AutoRun command can make each of them fail in
// silence, or put another cl.exe first on PATH.
#include "env/os/command_shell.hpp"

#include "driver/repairs/repairs.hpp"

namespace nvcc_shim {

void repair_command_shell(RepairContext& call) {
  if (call.intent.phase == Phase::query) return;
  const auto cmd = find_cmd(call.machine);
  if (const auto autorun = find_autorun(call.machine)) {
    bypass_autorun(call.machine, call.environment);
    call.note(formatted("cmd.exe runs without the AutoRun in {}", autorun->key));
  } else if (call.environment.find("COMSPEC").value_or(cmd) != cmd) {
    call.environment.set("COMSPEC", cmd);
    call.note("COMSPEC does not name cmd.exe");
  }
}

}  // namespace nvcc_shim
