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
  void use_toolkit(Toolkit toolkit) { toolkit_ = std::move(toolkit); }
  // The GPUs that must run the result.
  std::vector<int> gpus() const;

  // Where generated files go. Most belong in the temp directory, which nothing clears during the
  // call. make needs those that dependency rules name for longer, so persistent ones go with the
  // user's data. Either kind falls back on the other places. Throws Error if none is left.
  std::string storage_directory(bool is_persistent);
  // Stops offering the storage directory that holds `path`. False if there is none.
  bool avoid_storage_of(const std::string& path);

  Machine& machine;
  const Paths paths;
  const Settings settings;
  ProbeCache cache;
  TempDir temp_dir;
  const Prober prober;
  std::string build_program;  // that `run` starts, whose Python environment may have a toolkit

 private:
  std::optional<Toolkit> toolkit_;
  Strings offered_storage_;
  Strings avoided_storage_;
};

}  // namespace nvcc_shim
