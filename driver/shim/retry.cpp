#include "driver/shim/retry.hpp"

#include "driver/compat/header_texts.hpp"
#include "driver/diagnoses/diagnose.hpp"
#include "driver/launch/launch.hpp"
#include "driver/planner/planner.hpp"
#include "driver/scan/log_line.hpp"
#include "driver/scan/missing_names.hpp"

namespace nvcc_shim {
namespace {

bool runs_the_same(const Plan& a, const Plan& b) {
  return a.threads == b.threads && a.step_threads == b.step_threads &&
         a.nvcc.environment.entries() == b.nvcc.environment.entries() &&
         a.command_line.transform(&CommandLine::words) ==
             b.command_line.transform(&CommandLine::words);
}

// One missing thing hides the next, so this remedy grows with each attempt.
bool is_compat(const Remedy& remedy) { return remedy.repair == RepairName("compat").text; }

}  // namespace

Plan prepare(Context& context, const Plan& original) {
  while (true) {
    Plan plan = repaired_plan(context, original);
    const auto created = create_files(context.machine, plan.files);
    if (created) return plan;
    if (context.avoid_storage_of(created.error())) continue;
    plan = original;
    plan.decisions.push_back("repair none: cannot create " + created.error());
    return plan;
  }
}

std::optional<Plan> plan_for_retry(Context& context, Plan original, Plan& failed,
                                   const ScanResult& scan) {
  for (Remedy& remedy : find_remedies(scan)) {
    original.remedies = failed.remedies;
    const auto earlier = std::ranges::find(original.remedies, remedy.repair, &Remedy::repair);
    if (earlier != original.remedies.end()) {
      if (!is_compat(remedy)) continue;
      remedy.evidence.insert(0, earlier->evidence);
      original.remedies.erase(earlier);
    }
    original.remedies.push_back(std::move(remedy));
    Plan plan = prepare(context, original);
    plan.threads = std::min(plan.threads, failed.threads);
    plan.step_threads = std::min(plan.step_threads, failed.step_threads);
    if (!runs_the_same(plan, failed)) return plan;
    if (!plan.unrepaired_problems.empty())
      failed.unrepaired_problems = std::move(plan.unrepaired_problems);
  }
  return {};
}

bool got_further(const Plan& retry, const ScanResult& scan, const ScanResult& before) {
  const Remedy& cured = retry.remedies.back();
  if (const Match* const error = is_compat(cured) ? first_error(scan) : nullptr) {
    // An error in our headers tells the user less than the one that they were to cure.
    const auto located = located_error(error->line);
    const bool is_ours = located && located->file.contains(formatted("{}-", compat_topic)) &&
                         !missing_header(error->line);
    return !is_ours && (!first_error(before) || first_error(before)->line != error->line);
  }
  const Remedies left = find_remedies(scan);
  // Without threads the output is bare nvcc's, whatever it says.
  return cured.repair == RepairName("threads").text || left.empty() ||
         left.front().repair != cured.repair;
}

}  // namespace nvcc_shim
