#pragma once

#include "env/os/process.hpp"
#include "env/os/windows/win32.hpp"

namespace nvcc_shim {

// Carries one stream of a child's output to us. A named pipe, because an anonymous one cannot be
// waited on together with the process.
class Channel {
 public:
  explicit Channel(Stream stream);
  ~Channel();

  HANDLE child_end() const { return theirs_.get(); }
  void close_child_end() { theirs_ = Handle(); }
  // Signalled when forward() has something to do.
  HANDLE event() const { return event_.get(); }

  // Passes on one piece of output without blocking. Returns its size.
  std::size_t forward(const OutputSink& sink);

 private:
  void begin_read();
  void close();

  Stream stream_;
  Handle event_;
  Handle ours_;
  Handle theirs_;
  OVERLAPPED read_{};
  std::array<char, 65536> buffer_{};
};

}  // namespace nvcc_shim
