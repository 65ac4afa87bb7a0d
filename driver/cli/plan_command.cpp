#include "driver/cli/commands.hpp"
#include "driver/launch/launch.hpp"
#include "driver/plan/invocation.hpp"
#include "driver/planner/planner.hpp"
#include "driver/shim/rehearsal.hpp"

namespace nvcc_shim {

Exit plan_command(Machine& machine, const Strings& nvcc_arguments) {
  Context context(machine, load_settings(machine), nvcc_arguments);
  Plan original = original_plan(context, nvcc_arguments);
  original.remedies = rehearse(context, original);
  Plan plan = repaired_plan(context, original);
  // The dry run needs the files.
  if (plan.step_threads > 0 && !create_files(machine, plan.files)) plan.step_threads = 0;
  const auto [steps, share] = schedule(context, plan);
  Strings lines;
  for (const auto& file : context.settings.files) lines.push_back("settings " + file);
  const Toolkit& toolkit = context.toolkit();
  if (toolkit.is_known()) {
    lines.push_back(formatted("toolkit {} in {}", toolkit.title(), toolkit.root));
  }
  append(lines, describe(context, plan));
  if (steps) append(lines, describe(*steps));
  machine.print(Stream::out, join(lines, "\n") + "\n");
  return {};
}

}  // namespace nvcc_shim
