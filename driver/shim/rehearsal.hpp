// A rehearsal is the call with its own flags on an empty source. Every CUDA source starts with the
// same headers, so what fails there is certain to fail in the call.
#pragma once

#include "driver/plan/plan.hpp"

namespace nvcc_shim {

// The remedies that make the rehearsal pass. None if it passes without, or fails with them too.
Remedies rehearse(Context& context, const Plan& original);

// It is worth its time for a call that cannot be retried, and where compiles have needed retries.
bool needs_rehearsal(Context& context, const Plan& original);
void record_retry(Context& context, const Plan& retry);

}  // namespace nvcc_shim
