#include "driver/plan/host_compiler.hpp"

namespace nvcc_shim {
namespace {

// Only a dry run shows what a script in nvcc's place makes of the request.
std::optional<std::string> compiler_option(Context& context, const Plan& plan) {
  auto requested = requested_compiler(context, plan);
  if (!context.toolkit().is_wrapper || context.machine.is_windows()) return requested;
  Command command{
      plan.nvcc.program, {"--dryrun", "-E", "probe.cu"}, probe_environment(plan.nvcc.environment)};
  const auto own =
      resolve_compiler(context.machine, plan.nvcc.environment, requested.value_or(""), "gcc");
  if (plan.command_line && plan.command_line->has("-ccbin")) {
    append(command.arguments, {"-ccbin", own.value_or(requested.value_or(""))});
  } else if (requested) {
    command.environment.set(ccbin_variable, own.value_or(*requested));
  }
  const Strings key{"script", pack(command.arguments), command.environment.get(ccbin_variable),
                    command.environment.get("PATH")};
  const Strings step = context.cache.get_or_run(key, {command.program}, [&] {
    const ProbeOutput output = context.prober.run(command);
    const Strings lines = split(output.exit.succeeded() ? output.text : "", "\n");
    // Anything can change a script's choice.
    return ProbeCache::Result{
        split_shell_words(lines.empty() ? "" : between(lines.back(), "#$ ", "\n")), {}, false};
  });
  if (step.empty() || step.front() == own || step.front() == "gcc") return requested;
  // nvcc shows a folder as its gcc, and then links with its g++.
  return step.front().ends_with("/gcc") ? context.paths.parent(step.front()) : step.front();
}

}  // namespace

std::optional<std::string> requested_compiler(Context& context, const Plan& plan) {
  const Argument* ccbin = plan.command_line ? plan.command_line->last("-ccbin") : nullptr;
  if (ccbin) return ccbin->value;
  if (context.toolkit().release < added_in("reads-NVCC_CCBIN")) return {};
  return plan.nvcc.environment.find(ccbin_variable);
}

std::optional<std::string> find_host_compiler(Context& context, const Plan& plan) {
  if (!plan.host_compiler.empty()) return plan.host_compiler;
  const Machine& machine = context.machine;
  const auto requested = compiler_option(context, plan);
  const auto name = requested.value_or("");
  if (machine.is_windows()) {
    const bool is_bare_cl =
        equal_ignoring_case(context.paths.stem(name), "cl") && !context.paths.has_directory(name);
    return name.empty() || is_bare_cl ? machine.find_program("cl", plan.nvcc.environment) : name;
  }
  if (requested == "") return {};
  // nvcc puts its own folder first on PATH. Debian keeps a gcc there, and conda may.
  const auto folder = context.toolkit().root + "/bin";
  if (!requested && machine.is_program(folder + "/gcc")) return folder + "/gcc";
  return resolve_compiler(machine, plan.nvcc.environment, name, "gcc");
}

Compiler describe_host_compiler(Context& context, const Plan& plan) {
  const auto program = find_host_compiler(context, plan);
  return program ? describe_compiler(context.prober, plan.nvcc.environment, *program) : Compiler();
}

std::optional<std::string> find_host_linker(Context& context, const Plan& plan) {
  return resolve_compiler(context.machine, plan.nvcc.environment,
                          compiler_option(context, plan).value_or(""), "g++");
}

}  // namespace nvcc_shim
