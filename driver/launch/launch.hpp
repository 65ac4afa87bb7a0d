#pragma once

#include "driver/launch/outputs.hpp"
#include "driver/launch/relay.hpp"
#include "driver/steps/compilation.hpp"
#include "driver/steps/scheduler.hpp"
#include "env/state/thread_budget.hpp"

namespace nvcc_shim {

// Stops at the first that cannot be created, and gives its path.
std::expected<void, std::string> create_files(Machine& machine, const PlannedFiles& files);

// Also creates the options files that the command needs. Throws Error if it cannot.
Command prepare_command(Context& context, const Plan& plan);

// How a plan runs now. The threads are ours while this lives.
struct Schedule {
  std::optional<Compilation> steps{};  // if we run them in nvcc's place
  ThreadShare share{};
};

// For a plan whose files exist. Lowers its threads to those that are free.
Schedule schedule(Context& context, Plan& plan);

// One attempt: a run of a plan whose files exist. Outputs that are not delivered go with this
// object.
struct Launch {
  // Waits for nvcc, or runs its steps. A retry names the attempt before it. Throws FatalError if
  // nvcc cannot be started.
  Launch(Context& context, Plan with, const std::optional<Compilation>& steps,
         PatternSource patterns, const Launch* previous = nullptr);

  Plan plan;
  Outputs outputs;
  Relay relay;
  ScanResult scan{};
  Exit exit{};
  Strings log{};

 private:
  Exit run_nvcc(Context& context, Messages shown);
};

}  // namespace nvcc_shim
