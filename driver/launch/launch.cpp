#include "driver/launch/launch.hpp"

#include "driver/plan/invocation.hpp"
#include "driver/steps/pipeline.hpp"

namespace nvcc_shim {
namespace {

Relay::Hold hold_for(const Machine& machine, const Plan& plan, bool is_retry) {
  // nvcc holds the output of a parallel run back itself.
  if (is_retry || plan.threads > 1) return Relay::Hold::everything;
  if (!plan.command_line || !plan.intent.is_repeatable) return Relay::Hold::nothing;
  if (plan.intent.prints_rules()) return Relay::Hold::everything;
  // CMake takes its compiler and folders from the steps that -v lists, so it must see only one set.
  const bool lists_steps = plan.command_line->has("--verbose") && !machine.is_terminal(Stream::err);
  return lists_steps ? Relay::Hold::everything : Relay::Hold::from_first_error;
}

}  // namespace

Command prepare_command(Context& context, const Plan& plan) {
  Invocation invocation = invocation_of(context, plan);
  if (const auto created = create_files(context.machine, invocation.options_files); !created) {
    throw Error("cannot write " + created.error());
  }
  return std::move(invocation.command);
}

Schedule schedule(Context& context, Plan& plan) {
  Schedule result;
  auto& [steps, share] = result;
  steps = plan_steps(context, plan, share);
  int& threads = steps ? plan.step_threads : plan.threads;
  const int users_threads = steps ? steps->users_threads : 0;
  if (threads > 1 && !context.settings.threads && users_threads == 0) {
    share = take_thread_share(context.machine, context.cache, threads, std::move(share));
    threads = share.threads;
  }
  if (steps) {
    steps->threads = users_threads > 0 ? users_threads : threads;
    plan.note("steps",
              steps->threads == 1 ? "in order" : formatted("on {} threads", steps->threads));
  } else if (threads > 1) {
    plan.note("threads", formatted("{} threads", threads));
  }
  return result;
}

Launch::Launch(Context& context, Plan with, const std::optional<Compilation>& steps,
               PatternSource patterns, const Launch* previous)
    : plan(std::move(with)),
      outputs(context.machine, plan),
      relay(context.machine, plan, patterns, hold_for(context.machine, plan, previous != nullptr),
            previous ? &previous->relay : nullptr) {
  Messages shown;
  const auto show = [&](Stream stream, std::string_view piece) {
    shown.at(std::to_underlying(stream)) += piece;
    return relay.pass(stream, piece);
  };
  std::optional<Exit> ended;
  try {
    if (steps) ended = run_steps(context, *steps, show, log);
  } catch (const std::exception& error) {
    log.push_back(formatted("steps left to nvcc: {}", error.what()));
  }
  exit = ended ? *ended : run_nvcc(context, std::move(shown));
  scan = relay.finish();
  if (plan.threads > 1 && (exit.code & 0xFF) == parallel_failure_status) {
    exit.code = relay.keep_first_failure().value_or(exit.code);
  }
}

// `shown` is what steps have printed before they were given up. nvcc starts with the same.
Exit Launch::run_nvcc(Context& context, Messages shown) {
  const Command command = prepare_command(context, plan);
  const auto pass = [&](Stream stream, std::string_view piece) {
    if (outputs.has_program_to_run()) relay.release();
    std::string& known = shown.at(std::to_underlying(stream));
    const auto repeated = std::min(known.size(), piece.size());
    const bool is_same = known.starts_with(piece.substr(0, repeated));
    known.erase(0, is_same ? repeated : known.size());
    return relay.pass(stream, piece.substr(is_same ? repeated : 0));
  };
  // nvcc.exe and cl.exe report failures on stdout.
  const bool watches_out = context.machine.is_windows() || !plan.aliases.empty() ||
                           plan.threads > 1 || plan.intent.prints_rules();
  try {
    return context.machine.run(command,
                               {.streams = watches_out ? Streams::watch_both : Streams::watch_err,
                                .sink = pass,
                                .is_users_program = [&] { return outputs.has_program_to_run(); }});
  } catch (const Error& error) {
    throw FatalError(
        {Code::cannot_start, error.what(),
         "Check that it is a program for this system, or name another nvcc in NVCC_SHIM_NVCC."});
  }
}

}  // namespace nvcc_shim
