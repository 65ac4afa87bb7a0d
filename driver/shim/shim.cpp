// One call: plan, launch, diagnose, retry.
#include "driver/shim/shim.hpp"

#include "driver/diagnoses/diagnose.hpp"
#include "driver/launch/launch.hpp"
#include "driver/plan/invocation.hpp"
#include "driver/planner/planner.hpp"
#include "driver/shim/build_report.hpp"
#include "driver/shim/rehearsal.hpp"
#include "driver/shim/retry.hpp"
#include "env/os/interception.hpp"

namespace nvcc_shim {
namespace {

struct Outcome {
  Exit exit;
  Findings closing{};  // why the call failed; empty if it did not
  Intent intent{};
  ScanResult scan{};
};

void print(Machine& machine, const Findings& findings) {
  for (const Finding& finding : findings) machine.print(Stream::err, finding.line());
}

void warn(Machine& machine, const Finding& warning) {
  if (BuildReport(machine).note_warning(warning)) print(machine, {warning});
}

Outcome catch_fatal(const std::function<Outcome()>& action) {
  try {
    return action();
  } catch (const FatalError& fatal) {
    return {{.code = 1}, {fatal.finding}};
  }
}

Outcome conclude(Context& context, Launch& launch) {
  const Exit exit = launch.exit;
  launch.relay.release();
  // The status of a program under -run is its own.
  if (!exit.succeeded() && !launch.outputs.has_program_to_run()) {
    launch.relay.end_line();
    return {exit, diagnose({launch.scan, &context, &launch.plan, exit})};
  }
  const auto missing = launch.outputs.first_missing();
  launch.outputs.deliver();
  if (missing) return {{.code = 1}, {explain_missing_output(context.machine, *missing)}};
  return {exit};
}

// The attempt whose output the user sees: the last that got further than those before it.
std::unique_ptr<Launch> launch_with_retries(Context& context, const Plan& original, Plan plan,
                                            Strings& log) {
  std::unique_ptr<Launch> best;
  for (int retries = 0;; ++retries) {
    const auto [steps, share] = schedule(context, plan);
    if (!context.settings.log.empty()) append(log, describe(context, plan));
    auto launch =
        std::make_unique<Launch>(context, std::move(plan), steps, all_patterns, best.get());
    append(log, launch->log);
    const Exit exit = launch->exit;
    if (exit.succeeded() || exit.signal != 0 || launch->outputs.has_program_to_run()) return launch;
    launch->outputs.handle_failure();
    if (!launch->relay.is_holding()) return launch;
    if (best && !got_further(launch->plan, launch->scan, best->scan)) return best;
    best = std::move(launch);
    auto retry = retries < max_retries ? plan_for_retry(context, original, best->plan, best->scan)
                                       : std::nullopt;
    if (!retry) return best;
    plan = std::move(*retry);
    log.push_back("retry with the repair " + plan.remedies.back().repair);
  }
}

Outcome plan_and_launch(Context& context, const Strings& arguments, Strings& log) {
  Plan original = original_plan(context, arguments);
  if (needs_rehearsal(context, original)) original.remedies = rehearse(context, original);
  Plan plan = prepare(context, original);
  const Findings warnings = plan.warnings;
  for (const Finding& warning : warnings) warn(context.machine, warning);
  context.temp_dir.remove_abandoned();

  const auto launch = launch_with_retries(context, original, std::move(plan), log);
  for (const Finding& warning : launch->plan.warnings) {
    if (!has(warnings, warning)) warn(context.machine, warning);
  }
  if (launch->plan.remedies.size() > original.remedies.size()) record_retry(context, launch->plan);
  Outcome outcome = conclude(context, *launch);
  outcome.intent = std::move(original.intent);
  outcome.scan = std::move(launch->scan);
  return outcome;
}

Outcome run_logged(Machine& machine, const Strings& arguments) {
  Context context(machine, load_settings(machine), arguments);
  // An intercepted nvcc is a real one, whatever started it.
  const bool has_real_nvcc =
      !context.settings.chooses_toolkit() && machine.environment().find(intercepted_variable);
  if (machine.environment().find(loop_variable) && !has_real_nvcc) {
    throw FatalError({Code::shim_loop, formatted("the nvcc that nvcc-shim chose {}", loop_message),
                      "Set NVCC_SHIM_NVCC to the path of a toolkit's own nvcc."});
  }
  Strings log;
  Outcome outcome = catch_fatal([&] { return plan_and_launch(context, arguments, log); });
  if (context.settings.log.empty()) return outcome;

  log.insert(log.begin(), formatted("call in {}: nvcc {}", machine.working_directory(),
                                    quote_arguments(machine.os(), arguments)));
  for (const Finding& finding : outcome.closing) log.emplace_back(trim(finding.line()));
  const Exit& exit = outcome.exit;
  log.push_back(exit.signal != 0 ? formatted("signal {}", exit.signal)
                                 : formatted("exit {}", exit.code));
  append_to_log(context, log);
  return outcome;
}

// It prints no closing line: a configure script reads the output, and `run` explains the rest.
Exit run_host_compiler(Machine& machine, Strings arguments) {
  Command compiler{.program = arguments[arguments.size() - 2],
                   .environment = machine.environment(),
                   .name = arguments.back()};
  arguments.resize(arguments.size() - 2);
  compiler.arguments = arguments;
  compiler.environment.unset(host_call_variable);
  std::unique_ptr<Context> context;
  Plan plan;
  const auto planned = attempt([&] {
    context = std::make_unique<Context>(machine, load_settings(machine));
    plan = host_plan(*context, compiler);
  });
  if (!planned) return machine.run(compiler, {});

  Strings log;
  const auto launch = launch_with_retries(*context, plan, plan, log);
  for (const Finding& warning : launch->plan.warnings) warn(machine, warning);
  launch->relay.release();
  if (!launch->plan.decisions.empty() && !context->settings.log.empty())
    append_to_log(*context, log);
  return launch->exit;
}

}  // namespace

Exit run_as_nvcc(Machine& machine, const Strings& arguments) {
  if (machine.environment().find(host_call_variable) && arguments.size() >= 2)
    return run_host_compiler(machine, arguments);
  const BuildReport report(machine);
  report.note_reached();
  const Outcome outcome = catch_fatal([&] { return run_logged(machine, arguments); });
  if (!outcome.closing.empty()) {
    const bool is_probe = is_build_probe(machine, outcome.intent);
    // CMake reads nvcc's folders from a call that can only fail.
    if (!is_probe || outcome.intent.compiles_cuda || outcome.intent.inputs.empty())
      report.note_failure(outcome.closing.back(), is_probe, outcome.scan);
  } else if (outcome.intent.compiles_cuda && !outcome.intent.is_dry_run) {
    report.note_compiled();
  }
  print(machine, outcome.closing);
  return outcome.exit;
}

}  // namespace nvcc_shim
