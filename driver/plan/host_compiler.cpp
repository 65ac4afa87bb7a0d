#include "driver/plan/host_compiler.hpp"

#include "env/gcc/compiler.hpp"

namespace nvcc_shim {

std::optional<std::string> requested_compiler(Context& context, const Plan& plan) {
  const Argument* ccbin = plan.command_line ? plan.command_line->last("-ccbin") : nullptr;
  if (ccbin) return ccbin->value;
  if (context.toolkit().release < added_in("reads-NVCC_CCBIN")) return {};
  return plan.nvcc.environment.find(ccbin_variable);
}

std::optional<std::string> find_host_compiler(Context& context, const Plan& plan) {
  if (!plan.host_compiler.empty()) return plan.host_compiler;
  const Machine& machine = context.machine;
  const auto requested = requested_compiler(context, plan);
  const auto name = requested.value_or("");
  if (machine.is_windows()) {
    const bool is_bare_cl =
        equal_ignoring_case(context.paths.stem(name), "cl") && !context.paths.has_directory(name);
    return name.empty() || is_bare_cl ? machine.find_program("cl", plan.nvcc.environment) : name;
  }
  if (requested == "") return {};
  // nvcc puts its own folder first on PATH. Debian keeps a gcc there, and conda may.
  const auto folder = plan.nvcc.name.empty() ? context.toolkit().root + "/bin"
                                             : context.paths.parent(plan.nvcc.name);
  if (!requested && machine.is_program(folder + "/gcc")) return folder + "/gcc";
  return resolve_compiler(machine, plan.nvcc.environment, name, "gcc");
}

std::optional<std::string> find_host_linker(Context& context, const Plan& plan) {
  return resolve_compiler(context.machine, plan.nvcc.environment,
                          requested_compiler(context, plan).value_or(""), "g++");
}

}  // namespace nvcc_shim
