// One call: plan, launch, diagnose, retry.
#include "driver/shim/shim.hpp"

#include "driver/diagnoses/diagnose.hpp"
#include "driver/launch/launch.hpp"
#include "driver/plan/invocation.hpp"
#include "driver/planner/planner.hpp"
#include "driver/shim/build_tree.hpp"

namespace nvcc_shim {
namespace {

struct Outcome {
  Exit exit;
  Findings closing{};  // why the call failed; empty if it did not
};

void print(Machine& machine, const Findings& findings) {
  for (const Finding& finding : findings) machine.print(Stream::err, finding.line());
}

Outcome catch_fatal(const std::function<Outcome()>& action) {
  try {
    return action();
  } catch (const FatalError& fatal) {
    return {{.code = 1}, {fatal.finding}};
  }
}

// The repaired plan with its files created, or else the original.
Plan prepare(Context& context, Plan original) {
  while (true) {
    Plan plan = repaired_plan(context, original);
    const auto created = create_files(context.machine, plan.files);
    if (created) return plan;
    if (context.avoid_storage_of(created.error())) continue;
    original.decisions.push_back("repair none: cannot create " + created.error());
    return original;
  }
}

// With threads, nvcc repeats an error for every target and exits with 255 whatever the cause, and
// the cause may be our threads' use of memory.
std::optional<Plan> plan_for_retry(const Plan& plan, const Launch& launch) {
  constexpr int parallel_failure = 255;
  if (!launch.relay.is_holding() || (launch.exit.code & 0xFF) != parallel_failure) return {};
  Plan serial = plan;
  serial.threads = 1;
  return serial;
}

Outcome conclude(Context& context, const Plan& plan, Launch& launch) {
  const Exit exit = launch.exit;
  const ScanResult scan = launch.relay.finish(!exit.succeeded() && !plan.intent.runs_program);
  // Without -o there is no file to look for, so only the output shows whether the build failed.
  const bool program_ran =
      plan.intent.runs_program && exit.signal == 0 &&
      (plan.intent.outputs.empty() ? !shows_build_failure(scan) : launch.outputs.are_fresh());
  if (!exit.succeeded() && !program_ran) {
    if (exit.signal == 0) launch.outputs.handle_failure();
    return {exit, diagnose({scan, &context, &plan, exit})};
  }
  launch.outputs.deliver();
  if (const auto missing = launch.outputs.first_missing()) {
    return {{.code = 1}, {explain_missing_output(context.machine, *missing)}};
  }
  return {exit};
}

Outcome launch_with_retries(Context& context, Plan next) {
  while (true) {
    const Plan plan = std::move(next);
    Launch launch(context, plan, all_patterns);
    auto retry = plan_for_retry(plan, launch);
    if (!retry) return conclude(context, plan, launch);
    next = std::move(*retry);
  }
}

Outcome plan_and_launch(Context& context, const Strings& arguments, Strings& log) {
  const Plan original = original_plan(context, arguments);
  Plan plan = prepare(context, original);
  const ThreadShare threads = reserve_threads(context, plan);
  if (!context.settings.log.empty()) log = describe(context, plan);
  print(context.machine, plan.warnings);
  const BuildTree tree{context.machine, tree_record_for(context, original, plan),
                       plan.intent.outputs};
  print(context.machine, tree.check());
  context.temp_dir.remove_abandoned();

  Outcome outcome = launch_with_retries(context, plan);
  if (outcome.exit.succeeded()) tree.record_outputs();
  return outcome;
}

Outcome run_logged(Machine& machine, const Strings& arguments) {
  if (machine.environment().find(loop_variable)) {
    throw FatalError({Code::shim_loop, formatted("the nvcc that nvcc-shim chose {}", loop_message),
                      "Set NVCC_SHIM_NVCC to the path of a toolkit's own nvcc."});
  }
  Context context(machine, load_settings(machine), arguments);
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

}  // namespace

Exit run_as_nvcc(Machine& machine, const Strings& arguments) {
  const Outcome outcome = catch_fatal([&] { return run_logged(machine, arguments); });
  print(machine, outcome.closing);
  return outcome.exit;
}

}  // namespace nvcc_shim
