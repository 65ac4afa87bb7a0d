#include "env/os/linux/linux_machine.hpp"

#include <poll.h>
#include <sys/auxv.h>
#include <sys/utsname.h>

#include "env/os/interception.hpp"
#include "env/os/linux/descriptor.hpp"
#include "env/os/linux/signals.hpp"

namespace nvcc_shim {
namespace {

Environment inherited_environment() {
  char** end = environ;
  while (*end != nullptr) ++end;
  return without_preload(Environment(Os::posix, Strings(environ, end)));
}

std::string program_of(const Machine& machine, const std::string& process) {
  return machine.paths().name(machine.link_target(formatted("/proc/{}/exe", process)).value_or(""));
}

}  // namespace

LinuxMachine::LinuxMachine() : NativeMachine(inherited_environment()) {}

std::string LinuxMachine::own_path() const {
  // The path given to execve: argv[0] may be a bare name, and /proc/self/exe resolves links.
  // NOLINTNEXTLINE(performance-no-int-to-ptr): getauxval returns addresses as integers
  return absolute(reinterpret_cast<const char*>(::getauxval(AT_EXECFN)));
}

std::string LinuxMachine::architecture() const {
  utsname names{};
  ::uname(&names);
  return names.machine;
}

std::string LinuxMachine::boot_id() const {
  return read_file("/proc/sys/kernel/random/boot_id", 36).value_or("");
}

bool LinuxMachine::is_started_by(std::string_view name) const {
  auto process = std::to_string(::getppid());
  for (int level = 0; level < 3; ++level) {
    const auto program = program_of(*this, process);
    if (!program.ends_with("sh")) return program.starts_with(name);
    process = trim(between(read_file(formatted("/proc/{}/status", process), 1024).value_or(""),
                           "PPid:", "\n"));
  }
  return false;
}

std::string LinuxMachine::parent_name() const {
  return program_of(*this, std::to_string(::getppid()));
}

bool LinuxMachine::write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty() && signals::interruption() == 0) {
    const auto written = ::write(descriptor, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno == EAGAIN) {
      pollfd writable{descriptor, POLLOUT, 0};
      ::poll(&writable, 1, -1);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return bytes.empty();
}

bool LinuxMachine::write(Stream stream, std::string_view bytes) {
  return write_all(descriptor_of(stream), bytes);
}

bool LinuxMachine::is_terminal(Stream stream) const {
  return ::isatty(descriptor_of(stream)) != 0 && environment().get("TERM") != "dumb";
}

void LinuxMachine::sleep(std::chrono::milliseconds duration) {
  ::poll(nullptr, 0, static_cast<int>(duration.count()));
  signals::throw_if_interrupted();
}

}  // namespace nvcc_shim
