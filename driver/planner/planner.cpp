#include "driver/planner/planner.hpp"

#include "driver/command/gcc_command.hpp"
#include "driver/command/parser.hpp"
#include "driver/planner/chosen_toolkit.hpp"
#include "driver/planner/compiler_cache.hpp"
#include "driver/planner/view_paths.hpp"
#include "driver/repairs/repairs.hpp"
#include "env/cuda/toolkit_search.hpp"
#include "env/cuda/view_marker.hpp"
#include "env/os/interception_names.hpp"

namespace nvcc_shim {
namespace {

struct RepairRow {
  std::string_view stage;  // each relies on the results of those before it
  RepairName repair;
  void (*on_linux)(RepairContext&);  // null where it does not apply
  void (*on_windows)(RepairContext&);
  void (*on_host_call)(RepairContext&) = nullptr;
};

constexpr auto repair_table = std::to_array<RepairRow>({
    {"command", "repeats", repair_repeated_options, repair_repeated_options},
    {"command", "flags", repair_gcc_flags, repair_cl_flags},
    {"command", "commas", repair_split_flags, nullptr},
    {"command", "language", repair_language, repair_language},
    {"command", "lambdas", repair_lambdas, repair_lambdas},
    {"command", "targets", repair_targets, repair_targets},
    {"environment", "temp", repair_temp_directory, repair_temp_directory},
    {"environment", "variables", repair_variables, repair_variables},
    {"environment", "layout", repair_toolkit_layout, nullptr},
    {"environment", "libraries", repair_libraries, repair_libraries, repair_host_libraries},
    {"environment", "autorun", nullptr, repair_command_shell},
    {"compiler", "compiler", repair_host_compiler, repair_msvc},
    {"compiler", "lto", repair_host_lto, nullptr},
    {"headers", "isystem", repair_system_includes, nullptr},
    {"headers", "glibc", repair_glibc, nullptr},
    {"headers", "includes", repair_header_folders, repair_header_folders, repair_header_folders},
    {"headers", "compat", repair_compat, repair_compat, repair_compat},
    {"paths", "paths", repair_shell_paths, repair_windows_paths},
    {"speed", "threads", repair_threads, repair_threads},
    {"speed", "steps", repair_steps, nullptr},
});
static_assert(std::ranges::equal(repair_table, repair_names, {},
                                 [](const RepairRow& row) { return row.repair.text; }));

// Gives the reason if the edit fails, and then leaves the plan as it was.
std::expected<void, std::string> try_edit(Plan& plan, const std::function<void(Plan&)>& edit) {
  try {
    Plan copy = plan;
    edit(copy);
    plan = std::move(copy);
    return {};
  } catch (const FatalError&) {
    throw;
  } catch (const std::exception& error) {
    return std::unexpected(error.what());
  }
}

// nvcc-shim.props puts them there for MSBuild's own use of cl.exe.
void drop_scan_flags(Environment& environment) {
  const auto flags = environment.find("CL");
  if (!flags) return;
  constexpr std::string_view ours = "/D__NV_NO_HOST_COMPILER_CHECK /DNVCC_SHIM_DEPENDENCY_SCAN ";
  environment.set("CL", replace_all(*flags, ours, ""));
}

// The one whose headers it uses. Some repairs need none.
Toolkit toolkit_of_host_call(Context& context, const CommandLine& command_line) {
  for (const Argument& argument : command_line.arguments()) {
    if (!argument.is_any({"-I", "-isystem"})) continue;
    const auto header = context.machine.real_path(argument.value + "/cuda_runtime.h");
    if (!context.machine.is_file(header)) continue;
    for (const int levels : {4, 2}) {  // with and without targets/x86_64-linux
      const auto toolkit = toolkit_at(context.prober, context.paths.parent(header, levels));
      if (toolkit && context.machine.is_same_file(toolkit->include_dir + "/cuda_runtime.h", header))
        return *toolkit;
    }
  }
  Toolkit usual;
  std::ignore = attempt([&] { usual = context.toolkit(); });
  return usual;
}

}  // namespace

Plan host_plan(Context& context, Command compiler) {
  Plan plan{.nvcc = std::move(compiler), .is_host_call = true};
  const auto& command_line =
      plan.command_line.emplace(parse_gcc_command(std::exchange(plan.nvcc.arguments, {})));
  plan.intent = intent_of(context.paths, command_line);
  use_chosen_toolkit(context, plan);
  return plan;
}

Plan original_plan(Context& context, const Strings& arguments) {
  const Toolkit& toolkit = context.toolkit();
  Plan plan{.nvcc = {toolkit.nvcc, {}, context.machine.environment()}};
  // nvcc spells its toolkit's folders, in dependency files and debug information, as it was called.
  const auto called = plan.nvcc.environment.find(intercepted_variable);
  if (called && context.machine.absolute(*called) == toolkit.nvcc) plan.nvcc.name = *called;
  plan.nvcc.environment.unset(intercepted_variable);
  plan.nvcc.environment.unset(view_nvcc_variable);
  drop_scan_flags(plan.nvcc.environment);
  const auto parsed = try_edit(plan, [&](Plan& copy) {
    const auto& command_line = copy.command_line.emplace(
        parse_command_line(context.machine, copy.nvcc.environment, arguments,
                           newer_options_of(context.prober, toolkit)));
    copy.intent = intent_of(context.paths, command_line);
  });
  if (!parsed) {
    plan.nvcc.arguments = arguments;
    plan.decisions.push_back("repair none: the command is unchanged, because " + parsed.error());
  }
  if (!context.settings.view.empty()) leave_view(context, plan);
  use_chosen_toolkit(context, plan);
  // A program under -run may call the shim itself.
  if (toolkit.is_wrapper && !plan.intent.runs_program)
    plan.nvcc.environment.set(loop_variable, "1");
  return plan;
}

Plan repaired_plan(Context& context, Plan plan) {
  if (!plan.command_line || (plan.is_host_call && plan.remedies.empty())) return plan;
  if (plan.is_host_call) context.use_toolkit(toolkit_of_host_call(context, *plan.command_line));
  for (const RepairRow& row : repair_table) {
    const auto on_nvcc = context.machine.is_windows() ? row.on_windows : row.on_linux;
    const auto apply = plan.is_host_call ? row.on_host_call : on_nvcc;
    if (!apply || context.settings.disables(row.repair)) continue;
    const auto applied = try_edit(plan, [&](Plan& copy) {
      RepairContext call{context, copy, *copy.command_line, row.repair};
      apply(call);
    });
    if (!applied)
      plan.note(row.repair, formatted("skipped in the {} stage: {}", row.stage, applied.error()));
  }
  if (plan.is_host_call) return plan;
  const auto cached = try_edit(plan, std::bind_front(serve_caches, std::ref(context)));
  if (!cached) plan.decisions.push_back("launcher skipped: " + cached.error());
  return plan;
}

}  // namespace nvcc_shim
