#pragma once

#include <functional>
#include <map>

#include "env/base/packing.hpp"
#include "env/os/machine.hpp"

namespace nvcc_shim {

// Probe results, kept in the state directory between calls. A damaged cache costs time, never
// correctness, and one that another user could change is not used.
class ProbeCache {
 public:
  struct Result {
    Strings fields;
    Strings dependencies{};    // more files that the probe found it depends on
    bool is_cacheable = true;  // false for what holds only for this run
  };

  ProbeCache(Machine& machine, std::string directory)
      : machine_(machine), directory_(std::move(directory)) {}

  // The result for `key`, valid until one of `dependencies` changes. Among concurrent calls, one
  // runs `probe` and the others wait a moment for it. The key starts with a topic that pruning.cpp
  // lists.
  Strings get_or_run(const Strings& key, const Strings& dependencies,
                     const std::function<Result()>& probe);

  // The state directory, created on demand. Nothing if it cannot be used.
  std::optional<std::string> directory();

 private:
  Strings read_or_run(const Strings& key, const Strings& dependencies,
                      const std::function<Result()>& probe);
  std::optional<Strings> read(const std::string& path, const std::string& stamped_key) const;

  Machine& machine_;
  std::string directory_;
  std::optional<bool> is_usable_;
  bool is_pruned_ = false;
  std::map<std::string, Strings> this_run_;  // also what may not be stored
};

}  // namespace nvcc_shim
