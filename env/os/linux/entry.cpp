#include "env/os/entry.hpp"

#include <fcntl.h>

#include <cstdio>

#include "env/os/linux/linux_machine.hpp"
#include "env/os/linux/signals.hpp"

namespace {

// Otherwise the next file we open would become a standard stream and receive compiler output.
void fill_closed_standard_streams() {
  for (int descriptor = 0; descriptor <= 2; ++descriptor) {
    if (::fcntl(descriptor, F_GETFD) < 0) ::open("/dev/null", O_RDWR);
  }
}

}  // namespace

int main(int count, char** arguments) {
  using namespace nvcc_shim;
  fill_closed_standard_streams();
  Exit exit{.code = 1};
  try {
    LinuxMachine machine;
    exit = program_main(machine, Strings(arguments + std::min(count, 1), arguments + count));
  } catch (const Cancelled&) {
    exit.signal = signals::interruption();
  } catch (const std::exception& error) {
    (void)std::fprintf(stderr, internal_error_format, error.what());
  }
  if (signals::interruption() != 0) signals::die_by(signals::interruption());
  if (exit.signal != 0) signals::die_by(exit.signal);
  return exit.code;
}
