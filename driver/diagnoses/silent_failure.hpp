// Failures in which no tool says anything useful.
#pragma once

#include "driver/diagnoses/rules.hpp"

namespace nvcc_shim {

// The cause, where the command, the machine or the exit status gives it away.
Diagnosis explain_silent_failure(const Failure& failure);

// The last resort: how nvcc ended, and its last output.
Finding describe_exit(const Failure& failure);

}  // namespace nvcc_shim
