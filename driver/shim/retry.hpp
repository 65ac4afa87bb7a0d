// Plans that are ready to launch: the first, and those that follow a failure.
#pragma once

#include "driver/plan/plan.hpp"
#include "driver/scan/scan_result.hpp"

namespace nvcc_shim {

inline constexpr int max_retries = 3;

// The repaired plan with its files created, or else the original.
Plan prepare(Context& context, const Plan& original);

// The plan with one more remedy, if the output asks for one that changes the call. Each but
// `compat` is used once. Adds to `failed` the reasons why others could not be used.
std::optional<Plan> plan_for_retry(Context& context, Plan original, Plan& failed,
                                   const ScanResult& scan);

// Whether a retry that failed no longer shows the cause that it was meant to cure.
bool got_further(const Plan& retry, const ScanResult& scan, const ScanResult& before);

}  // namespace nvcc_shim
