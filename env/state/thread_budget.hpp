#pragma once

#include <memory>

#include "env/state/probe_cache.hpp"

namespace nvcc_shim {

// A share of the cores that all shims of one user divide among themselves. Each thread is a lock on
// a file in the state directory, so a killed shim gives its share back.
struct ThreadShare {
  int threads = 1;
  int cores = 1;  // that the shims divide
  std::vector<std::unique_ptr<Lock>> locks{};
  std::chrono::steady_clock::time_point taken = std::chrono::steady_clock::now();
};

// The one that every call may use. It shows other calls that the core is busy.
ThreadShare take_own_thread(Machine& machine, ProbeCache& cache);
// Up to `wanted` threads, as far as idle cores, free memory and a jobserver allow. `share` may
// already hold the call's own.
ThreadShare take_thread_share(Machine& machine, ProbeCache& cache, int wanted,
                              ThreadShare share = {});

}  // namespace nvcc_shim
