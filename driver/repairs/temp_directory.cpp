#include "driver/repairs/repairs.hpp"

namespace nvcc_shim {
namespace {

// Our directory is gone when we end. A program under -run may keep files in TMPDIR, the caller of
// --dryrun may run the listed commands, and sccache may start a server.
bool needs_temp_after_exit(const RepairContext& call) {
  return call.intent.runs_program || call.intent.is_dry_run ||
         call.context.settings.has_other_launcher();
}

}  // namespace

void repair_temp_directory(RepairContext& call) {
  if (call.command_line.has_any({"--version", "--help"})) return;
  TempDir& temp_dir = call.context.temp_dir;
  const auto problem = temp_dir.why_moved();
  if (problem) call.note(formatted("the temp directory '{}' {}", temp_dir.inherited(), *problem));
  if (problem || !needs_temp_after_exit(call)) {
    set_temp_directory(call.environment, call.machine.os(),
                       needs_temp_after_exit(call) ? temp_dir.base() : temp_dir.path());
  }
}

}  // namespace nvcc_shim
