#include "driver/launch/launch.hpp"

#include "driver/plan/invocation.hpp"

namespace nvcc_shim {

ThreadShare reserve_threads(Context& context, Plan& plan) {
  if (plan.threads == 1) return {};
  ThreadShare share = context.settings.threads
                          ? ThreadShare{plan.threads}
                          : take_thread_share(context.machine, context.cache, plan.threads);
  plan.threads = share.threads;
  if (plan.threads > 1) plan.note("threads", formatted("{} threads", plan.threads));
  return share;
}

Launch::Launch(Context& context, const Plan& plan, PatternSource patterns)
    : outputs(context.machine, plan), relay(context.machine, plan, patterns) {
  const Invocation invocation = invocation_of(context, plan);
  if (const auto created = create_files(context.machine, invocation.options_files); !created) {
    throw Error("cannot write " + created.error());
  }
  // nvcc.exe and cl.exe report failures on stdout.
  const bool watches_out =
      context.machine.is_windows() || !plan.aliases.empty() || plan.threads > 1;
  try {
    exit = context.machine.run(invocation.command,
                               {watches_out ? Streams::watch_both : Streams::watch_err,
                                std::bind_front(&Relay::pass, &relay)});
  } catch (const Error& error) {
    throw FatalError(
        {Code::cannot_start, error.what(),
         "Check that it is a program for this system, or name another nvcc in NVCC_SHIM_NVCC."});
  }
}

}  // namespace nvcc_shim
