#pragma once

#include "driver/plan/plan.hpp"

namespace nvcc_shim {

// The files that a call is to write. Unless they are delivered, whatever the call wrote of them is
// removed with this object, so that no build tool takes a partial file for a finished one.
class Outputs {
 public:
  Outputs(Machine& machine, const Plan& plan);
  Outputs(const Outputs&) = delete;
  Outputs& operator=(const Outputs&) = delete;
  ~Outputs();

  // Puts each output at the user's path, and the user's paths into dependency files. Throws
  // FatalError if it cannot.
  void deliver();
  // For a call that nvcc ended itself. Of several outputs, those that it wrote are complete.
  void handle_failure();

  // Whether this call wrote all of them.
  bool are_fresh() const;
  std::optional<std::string> first_missing() const;

 private:
  struct File {
    std::string path;
    std::string stamp;  // before the call
  };

  void restore_dependency_files();

  Machine& machine_;
  const Plan& plan_;
  std::vector<File> written_;
};

}  // namespace nvcc_shim
