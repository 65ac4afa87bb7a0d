#pragma once

#include <memory>

#include "env/state/probe_cache.hpp"

namespace nvcc_shim {

// A share of the cores that all shims of one user divide among themselves. Each thread is a lock on
// a file in the state directory, so a killed shim gives its share back.
struct ThreadShare {
  int threads = 1;
  std::vector<std::unique_ptr<Lock>> locks{};
};

// Up to `wanted` threads, as far as idle cores, free memory and a jobserver allow.
ThreadShare take_thread_share(Machine& machine, ProbeCache& cache, int wanted);

}  // namespace nvcc_shim
