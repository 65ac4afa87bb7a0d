#pragma once

#include "driver/settings/settings.hpp"
#include "env/cuda/toolkit.hpp"

namespace nvcc_shim {

// What one run of either executable knows about its machine. Facts are found on first use.
class Context {
 public:
  // `arguments` are nvcc's, and name the temp directory.
  Context(Machine& on, Settings with, const Strings& arguments = {});

  // Throws FatalError if there is no nvcc.
  const Toolkit& toolkit();
  // The GPUs that must run the result.
  std::vector<int> gpus() const;

  // Where files that later calls can reuse should go: the state directory, or else the temp
  // directory. make needs those that dependency rules name even after a cache is cleared, so
  // persistent ones go with the user's data if they can.
  std::string storage_directory(bool is_persistent);
  // Stops offering the storage directory that holds `path`. False if there is none.
  bool avoid_storage_of(const std::string& path);

  Machine& machine;
  const Paths paths;
  const Settings settings;
  ProbeCache cache;
  TempDir temp_dir;
  const Prober prober;

 private:
  std::optional<Toolkit> toolkit_;
  std::string data_storage_;  // each is empty if it cannot be used
  std::string state_storage_;
};

}  // namespace nvcc_shim
