#pragma once

#include "driver/plan/plan.hpp"
#include "driver/steps/dependency_rules.hpp"
#include "driver/steps/graph.hpp"
#include "env/gcc/compiler.hpp"

namespace nvcc_shim {

// A call whose steps we can run in nvcc's place.
struct Compilation {
  StepGraph graph;
  Compiler compiler{};
  Strings host_options{};  // with those that a wrapper adds
  RuleFormat rules{};
  int threads = 1;
  bool has_users_threads = false;  // nvcc then exits with 255, whichever step fails
  bool keeps_files = false;
};

// Asks nvcc for the steps of a plan whose files exist. The plan's decisions say how they will run,
// or why the call goes to nvcc.
std::optional<Compilation> plan_steps(Context& context, Plan& plan);

// One line for each step, with the steps that it waits for.
Strings describe(const Compilation& compilation);

}  // namespace nvcc_shim
