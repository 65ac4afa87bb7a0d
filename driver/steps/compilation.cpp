#include "driver/steps/compilation.hpp"

#include "driver/plan/host_flags.hpp"
#include "driver/plan/invocation.hpp"
#include "driver/steps/known_options.hpp"
#include "env/gcc/wrapper_flags.hpp"

namespace nvcc_shim {
namespace {

void require(bool holds, const std::string& otherwise) {
  if (!holds) throw Error(otherwise);
}

// What nvcc would do for these does not show in its dry run.
void check_command(const CommandLine& command_line) {
  for (const Argument& argument : command_line.arguments()) {
    require(argument.option != &newer_option, argument.value + " is a newer option");
    if (argument.is_any({"-v", "-v2", "--time", "--jobserver", "-fdevice-time-trace", "-ddp", "-dp",
                         "-idp", "--tool-name", "--all-prefix", "-ok"})) {
      throw Error(formatted("{} is for nvcc itself", argument.option->long_name));
    }
  }
}

// What needs no dry run.
void check_call(Context& context, const Plan& plan, const CommandLine& command_line) {
  const Intent& intent = plan.intent;
  require(intent.phase == Phase::object && intent.inputs.size() == 1 && intent.is_repeatable,
          "the call does not compile one source file to an object file");
  require(plan.launcher.empty(), "the launcher runs nvcc");
  require(!context.toolkit().is_wrapper, "nvcc is a script");
  require(temp_directory_in(plan.nvcc.environment, Os::posix) == context.temp_dir.path(),
          "the call has no temp directory of its own");
  check_command(command_line);
  check_options(Step::Kind::host, host_flags(context.machine, command_line));
}

// We replace these files, where nvcc's tools would write through a link or to a device.
void check_output(const Machine& machine, const std::string& path) {
  const bool is_ordinary = machine.is_file(path) || !machine.exists(path);
  require(is_ordinary && !machine.link_target(path) && path != "-" &&
              machine.is_directory(machine.paths().parent(machine.absolute(path))),
          path + " is not an ordinary file in an existing folder");
}

std::string dry_run(Context& context, Plan plan, CommandLine command_line) {
  command_line.remove("--threads");  // with them it fails through CUDA 12.8
  plan.command_line = std::move(command_line);
  plan.threads = 1;
  Invocation invocation = invocation_of(context, plan);
  require(invocation.options_files.empty(), "the command is too long");
  Strings& arguments = invocation.command.arguments;
  arguments.insert(arguments.begin(), "--dryrun");
  const ProbeOutput output = capture(context.machine, invocation.command);
  require(output.exit.succeeded(), "its dry run fails");
  // Temp files are named after nvcc's process, which the next call must not depend on.
  const auto start = context.temp_dir.file("tmpxft_");
  const auto process = between(output.text, start, "_");
  if (process.empty()) return output.text;
  return replace_all(output.text, formatted("tmpxft_{}_", process), "tmpxft_00000000_");
}

RuleFormat rule_format(const CommandLine& command_line, const StepGraph& graph) {
  const auto target =
      command_line.has("-MT") ? command_line.value_of("-MT") : graph.host().outputs[0];
  require(!command_line.has("-odir") && !command_line.has_any({"-M", "-MM"}) &&
              !(command_line.has("-MD") && command_line.has("-MMD")) &&
              !contains_any_of(target, "\"\\") && !target.empty(),
          "the form of its dependency rule is unusual");
  return {target, !command_line.has("-MMD"), command_line.has("-MP")};
}

void find_compiler(Context& context, Compilation& compilation) {
  const Environment& environment = compilation.graph.environment;
  const Strings& words = compilation.graph.host().words;
  const auto program = context.machine.find_command(words.front(), environment);
  if (program) compilation.compiler = describe_compiler(context.prober, environment, *program);
  require(compilation.compiler.compiles_cpp, "the host compiler is not a working GCC or Clang");
  const auto added = wrapper_flags(context.prober, environment, compilation.compiler);
  if (!added) throw Error("the host compiler is a wrapper that does more than add options");
  for (const Strings* flags : {&added->before, &added->after})
    check_options(Step::Kind::host, *flags);
  for (const Strings* part : {&added->before, &words, &added->after})
    append(compilation.host_options, *part);
}

Compilation read_compilation(Context& context, const Plan& plan, const CommandLine& command_line) {
  Compilation compilation{parse_steps(dry_run(context, plan, command_line), plan.nvcc.environment)};
  for (const Step& step : compilation.graph.steps) {
    check_options(step.kind, step.words);
    if (step.kind == Step::Kind::dependencies)
      compilation.rules = rule_format(command_line, compilation.graph);
    if (step.writes_users_file()) check_output(context.machine, step.outputs.front());
  }
  find_compiler(context, compilation);
  compilation.keeps_files = command_line.has_any({"--keep", "--save-temps"});
  if (command_line.has("--threads")) {
    const auto asked = parse_number(command_line.value_of("--threads")).value_or(-1);
    require(asked >= 0 && asked < 1 << 16, "the value of --threads is unusual");
    compilation.users_threads =
        asked == 0 ? context.machine.capacity().cores : static_cast<int>(asked);
  }
  return compilation;
}

}  // namespace

std::optional<Compilation> plan_steps(Context& context, Plan& plan, ThreadShare& share) {
  if (plan.step_threads == 0 || !plan.command_line) return {};
  try {
    check_call(context, plan, *plan.command_line);
    // During the dry run, the other jobs of a parallel build have time to take theirs.
    if (!context.settings.threads) share = take_own_thread(context.machine, context.cache);
    Compilation compilation = read_compilation(context, plan, *plan.command_line);
    plan.threads = 1;
    return compilation;
  } catch (const std::exception& error) {
    plan.note("steps", formatted("left to nvcc, because {}", error.what()));
    plan.step_threads = 0;
    return {};
  }
}

Strings describe(const Compilation& compilation) {
  const StepGraph& graph = compilation.graph;
  Strings lines;
  for (const Step& step : graph.steps) {
    Strings needs;
    for (const auto need : step.needs) needs.push_back(graph.steps[need].name);
    if (step.kind == Step::Kind::host) needs.push_back(graph.steps[graph.stub_source].name);
    lines.push_back(
        formatted("step {}{}{}: {}", step.name, needs.empty() ? "" : ", after ", join(needs, ", "),
                  quote_arguments(Os::posix, step.words.empty() ? step.outputs : step.words)));
  }
  return lines;
}

}  // namespace nvcc_shim
