#pragma once

#include "env/os/windows/win32.hpp"

namespace nvcc_shim {

// A child and all that it starts. They die with us if we are killed, and live on otherwise.
// mspdbsrv.exe is never ended: other compilers in the build share it.
class Job {
 public:
  Job();
  ~Job() { set_killed_with_us(false); }

  void add(HANDLE process);
  // Call often. A process cannot leave a job, so once the server is inside, nothing dies with us.
  void protect_shared_server();
  void end_processes();

 private:
  void set_killed_with_us(bool killed);
  std::vector<Handle> processes() const;

  Handle job_;
};

}  // namespace nvcc_shim
