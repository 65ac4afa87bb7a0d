#pragma once

#include <memory>

#include "env/state/temp_location.hpp"

namespace nvcc_shim {

// One call's private, simply named temp directory: reserved on first use, removed with this
// object.
class TempDir {
 public:
  // Debug information holds the directory's name, so it depends on `seed` alone.
  TempDir(Machine& machine, std::string seed) : machine_(machine), seed_(std::move(seed)) {}

  // Throws Error if there is no place for it.
  const std::string& path();
  std::string file(std::string_view name) { return machine_.paths().join(path(), name); }
  // The folder that holds it.
  std::string base() { return machine_.paths().parent(path()); }
  // The temp directory that bare nvcc would use.
  std::string inherited() const { return temp_directory_in(machine_.environment(), machine_.os()); }
  // What is wrong with that one, if ours had to go elsewhere.
  std::optional<std::string> why_moved();

  // Removes the temp directories that killed calls left beside ours.
  void remove_abandoned();

 private:
  bool reserve_in(const std::string& folder);

  Machine& machine_;
  std::string seed_;
  std::string path_;
  std::unique_ptr<Lock> lock_;
};

}  // namespace nvcc_shim
