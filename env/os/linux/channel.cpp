#include "env/os/linux/channel.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>

#include <csignal>
#include <cstdlib>

#include "env/os/linux/linux_machine.hpp"

namespace nvcc_shim {
namespace {

std::optional<Channel> pseudo_terminal(Stream stream) {
  termios mode{};
  if (::tcgetattr(descriptor_of(stream), &mode) != 0) return {};
  Descriptor master(::posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK));
  std::array<char, 64> name{};
  if (!master || ::unlockpt(master.get()) != 0 ||
      ::ptsname_r(master.get(), name.data(), name.size()) != 0) {
    return {};
  }
  Descriptor slave(::open(name.data(), O_RDWR | O_NOCTTY | O_CLOEXEC));
  if (!slave) return {};
  mode.c_oflag &= ~static_cast<tcflag_t>(OPOST);  // the real terminal adds the carriage returns
  ::tcsetattr(slave.get(), TCSANOW, &mode);
  winsize size{};
  if (::ioctl(descriptor_of(stream), TIOCGWINSZ, &size) == 0) {
    ::ioctl(slave.get(), TIOCSWINSZ, &size);
  }
  return Channel{stream, std::move(master), std::move(slave), mode};
}

}  // namespace

Channel Channel::pipe(Stream stream) {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw_errno("create", "a pipe");
  ::fcntl(ends[0], F_SETFL, O_NONBLOCK);
  return {stream, Descriptor(ends[0]), Descriptor(ends[1])};
}

Channel Channel::like_ours(Stream stream) {
  auto terminal = pseudo_terminal(stream);
  return terminal ? std::move(*terminal) : pipe(stream);
}

std::size_t Channel::forward(const OutputSink& sink) {
  if (!ours) return 0;
  std::array<char, 65536> buffer;
  const auto count = ::read(ours.get(), buffer.data(), buffer.size());
  if (count < 0 && (errno == EAGAIN || errno == EINTR)) return 0;
  if (count > 0 && sink(stream, {buffer.data(), static_cast<std::size_t>(count)})) {
    return static_cast<std::size_t>(count);
  }
  ours = Descriptor();
  return 0;
}

void Channel::follow_terminal() {
  if (!mode || !ours) return;
  const int real = descriptor_of(stream);
  winsize size{};
  winsize old_size{};
  if (::ioctl(real, TIOCGWINSZ, &size) == 0 && ::ioctl(ours.get(), TIOCGWINSZ, &old_size) == 0 &&
      (size.ws_col != old_size.ws_col || size.ws_row != old_size.ws_row)) {
    ::ioctl(ours.get(), TIOCSWINSZ, &size);
    ::kill(0, SIGWINCH);  // the terminal's own may have come too early
  }
  // curses sets it on its output.
  termios wanted{};
  if (::tcgetattr(ours.get(), &wanted) != 0 ||
      (wanted.c_lflag == mode->c_lflag && wanted.c_iflag == mode->c_iflag &&
       wanted.c_oflag == mode->c_oflag)) {
    return;
  }
  mode = wanted;
  wanted.c_oflag |= OPOST;
  ::tcsetattr(real, TCSANOW, &wanted);
}

void Channel::keep_forwarding() const {
  if (!ours || ::fork() != 0) return;
  const int source = ours.get();
  ::dup2(descriptor_of(stream), STDOUT_FILENO);
  ::dup2(source, STDIN_FILENO);
  // closefrom needs glibc 2.34, and the limit on open files can be a billion.
  for (int descriptor = STDERR_FILENO; descriptor < 1 << 16; ++descriptor) ::close(descriptor);
  ::fcntl(STDIN_FILENO, F_SETFL, 0);
  ::setsid();
  ::execl("/bin/cat", "cat", nullptr);
  ::_exit(1);
}

}  // namespace nvcc_shim
