// Lets the launch run nvcc's steps itself: see driver/steps, which has the last word.
#include "driver/repairs/repairs.hpp"

namespace nvcc_shim {

void repair_steps(RepairContext& call) {
  const Settings& settings = call.context.settings;
  if (settings.threads == 1 || !call.intent.compiles_cuda || call.intent.is_dry_run) return;
  // Beside the targets run the host's pass, and a front end that writes its stub early.
  call.plan.step_threads = settings.threads.value_or(parallel_targets(call) + 2);
  // A step that fails without a word needs no second run to be found.
  const Remedy* const shortage = call.remedy_of("threads");
  if (settings.disables("threads") || (shortage && !shortage->is_guess()))
    call.plan.step_threads = 1;
}

}  // namespace nvcc_shim
