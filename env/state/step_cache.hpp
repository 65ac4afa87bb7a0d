#pragma once

#include "env/state/probe_cache.hpp"

namespace nvcc_shim {

// The results of compile steps, in the state directory. An entry is one file that appears whole and
// carries a checksum, so calls need no lock, and a damaged or deleted one only costs time.
class StepCache {
 public:
  // A limit of zero switches it off.
  StepCache(Machine& machine, ProbeCache& state, std::uint64_t max_bytes);

  bool is_enabled() const { return !directory_.empty(); }
  // `key` is a content_hash.
  std::optional<Strings> load(const std::string& key) const;
  // Evicts the oldest entries. Does nothing if it cannot write.
  void store(const std::string& key, const Strings& fields);

 private:
  std::string path_of(const std::string& key) const;

  Machine& machine_;
  std::uint64_t max_bytes_;
  std::string directory_;
};

}  // namespace nvcc_shim
