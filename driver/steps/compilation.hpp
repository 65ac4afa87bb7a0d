#pragma once

#include "driver/plan/plan.hpp"
#include "driver/steps/dependency_rules.hpp"
#include "driver/steps/graph.hpp"
#include "env/gcc/compiler.hpp"
#include "env/state/thread_budget.hpp"

namespace nvcc_shim {

// A call whose steps we can run in nvcc's place.
struct Compilation {
  StepGraph graph;
  Compiler compiler{};
  Strings host_options{};  // with those that a wrapper adds
  RuleFormat rules{};
  int threads = 1;
  int users_threads = 0;  // from --threads
  bool keeps_files = false;
};

// Asks nvcc for the steps of a plan whose files exist, and may put the call's own thread into
// `share`. If the call goes to nvcc, the plan's decisions say why.
std::optional<Compilation> plan_steps(Context& context, Plan& plan, ThreadShare& share);

// One line for each step, with the steps that it waits for.
Strings describe(const Compilation& compilation);

}  // namespace nvcc_shim
