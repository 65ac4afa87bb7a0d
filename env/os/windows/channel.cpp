#include "env/os/windows/channel.hpp"

namespace nvcc_shim {

Channel::Channel(Stream stream)
    : stream_(stream), event_(::CreateEventW(nullptr, TRUE, FALSE, nullptr)) {
  static int serial = 0;
  const auto name = formatted(R"(\\.\pipe\nvcc-shim-{}-{}-{})", ::GetCurrentProcessId(),
                              ::GetTickCount64(), ++serial);
  // With one instance, which we create and connect, no other process can be on either end.
  ours_ = Handle(::CreateNamedPipeW(
      to_wide(name).c_str(),
      PIPE_ACCESS_INBOUND | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
      PIPE_REJECT_REMOTE_CLIENTS, 1, 0, static_cast<DWORD>(buffer_.size()), 0, nullptr));
  if (ours_) theirs_ = open_file(name, GENERIC_WRITE | FILE_READ_ATTRIBUTES);
  if (!theirs_) throw_last_error("create", "a pipe");
  begin_read();
}

Channel::~Channel() {
  DWORD ignored = 0;
  // The pending read writes into this object until it is cancelled.
  if (ours_ && ::CancelIo(ours_.get()) != 0) {
    ::GetOverlappedResult(ours_.get(), &read_, &ignored, TRUE);
  }
}

void Channel::close() {
  ours_ = Handle();
  ::ResetEvent(event_.get());
}

void Channel::begin_read() {
  read_ = {};
  read_.hEvent = event_.get();
  const auto size = static_cast<DWORD>(buffer_.size());
  if (::ReadFile(ours_.get(), buffer_.data(), size, nullptr, &read_) == 0 &&
      ::GetLastError() != ERROR_IO_PENDING) {
    close();
  }
}

std::size_t Channel::forward(const OutputSink& sink) {
  if (!ours_ || ::WaitForSingleObject(event_.get(), 0) != WAIT_OBJECT_0) return 0;
  DWORD count = 0;
  if (::GetOverlappedResult(ours_.get(), &read_, &count, FALSE) != 0 &&
      sink(stream_, {buffer_.data(), count})) {
    begin_read();
    return std::max<std::size_t>(count, 1);  // an empty write is progress too
  }
  close();
  return 0;
}

}  // namespace nvcc_shim
