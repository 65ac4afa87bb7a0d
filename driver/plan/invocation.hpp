#pragma once

#include "driver/plan/plan.hpp"

namespace nvcc_shim {

// A plan as the system takes it.
struct Invocation {
  Command command;
  PlannedFiles options_files{};  // for a command that would be too long
};

Invocation invocation_of(Context& context, const Plan& plan);

// The decisions, the changed variables and the command, for `nvcc-shim plan` and the log.
Strings describe(Context& context, const Plan& plan);

}  // namespace nvcc_shim
