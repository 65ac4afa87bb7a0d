#pragma once

#include "driver/plan/host_compiler.hpp"
#include "driver/scan/missing_names.hpp"
#include "env/os/interception_names.hpp"

namespace nvcc_shim {

// What a repair works on. A repair only edits the plan. Before the first launch it
// acts only if the call is certain to go wrong; otherwise it waits for a failure to ask for it.
struct RepairContext {
  Context& context;
  Plan& plan;
  CommandLine& command_line;
  RepairName repair;

  Machine& machine = context.machine;
  const Paths paths = context.paths;
  const Toolkit& toolkit = context.toolkit();
  const Intent& intent = plan.intent;
  Environment& environment = plan.nvcc.environment;

  // Null unless this plan is for a retry after a failure that this repair may cure.
  const Remedy* remedy() const { return remedy_of(repair); }
  const Remedy* remedy_of(RepairName name) const {
    const auto found = std::ranges::find(plan.remedies, name.text, &Remedy::repair);
    return found == plan.remedies.end() ? nullptr : &*found;
  }
  // Whether a failure asks for something that the author left out. A build system's probe is meant
  // to fail without it.
  bool may_add_to_command() const {
    // A Makefile's own probe hides its errors from the build's output.
    return remedy() && !is_build_probe(machine, intent) &&
           !(machine.environment().find(run_variable) &&
             machine.is_same_file("/dev/stderr", "/dev/null"));
  }
  // For `plan` and the log.
  void note(std::string_view text) const { plan.note(repair, text); }
  // For a problem that is beyond repair, but need not make the call fail.
  void cannot_repair(Finding finding) const {
    note("not repaired: " + finding.cause);
    plan.unrepaired_problems.push_back(std::move(finding));
  }
  // For a repair that changes the result: the user sees it too.
  void warn(Code code, const std::string& cause, std::string remedy) const {
    note(cause);
    plan.warnings.push_back({code, cause, std::move(remedy), Severity::warning});
  }
};

// What `read` finds in the lines that ask for this repair. None for a build system's probe.
Strings names_in_evidence(const RepairContext& call, MaybeName (*read)(std::string_view));
// Linux: lets -l find a library file, whatever its folder and version.
void offer_library(RepairContext& call, const std::string& file);
// How many of the call's GPU targets could compile side by side.
int parallel_targets(const RepairContext& call);

void repair_repeated_options(RepairContext& call);
void repair_gcc_flags(RepairContext& call);
void repair_cl_flags(RepairContext& call);
void repair_language(RepairContext& call);
void repair_lambdas(RepairContext& call);
void repair_header_folders(RepairContext& call);
void repair_libraries(RepairContext& call);
void repair_host_libraries(RepairContext& call);
void repair_compat(RepairContext& call);
void repair_split_flags(RepairContext& call);
void repair_host_lto(RepairContext& call);
void repair_targets(RepairContext& call);
void repair_temp_directory(RepairContext& call);
void repair_variables(RepairContext& call);
void repair_toolkit_layout(RepairContext& call);
void repair_host_compiler(RepairContext& call);
void repair_system_includes(RepairContext& call);
void repair_glibc(RepairContext& call);
void repair_command_shell(RepairContext& call);
void repair_msvc(RepairContext& call);
void repair_shell_paths(RepairContext& call);
void repair_windows_paths(RepairContext& call);
void repair_threads(RepairContext& call);
void repair_steps(RepairContext& call);

}  // namespace nvcc_shim
