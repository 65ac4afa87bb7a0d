#include <fcntl.h>
#include <sys/stat.h>

#include "env/os/linux/descriptor.hpp"
#include "env/os/linux/linux_machine.hpp"
#include "env/os/linux/signals.hpp"

namespace nvcc_shim {
namespace {

// A token is one byte in a pipe, and the same byte must go back.
class PipeJobserver final : public Jobserver {
 public:
  explicit PipeJobserver(Descriptor pipe) : pipe_(std::move(pipe)) {}
  ~PipeJobserver() override {
    while (::write(pipe_.get(), tokens_.data(), tokens_.size()) < 0 && errno == EINTR) {
    }
  }

  bool take_token() override {
    char token = 0;
    if (::read(pipe_.get(), &token, 1) != 1) return false;
    tokens_ += token;
    return true;
  }

 private:
  Descriptor pipe_;
  std::string tokens_;
};

// make 4.3 names its descriptors to every recipe but leaves them open only for some, so the numbers
// may by now belong to anything.
bool are_ends_of_one_pipe(const std::vector<int>& descriptors) {
  struct stat reading{};
  struct stat writing{};
  return descriptors.size() == 2 && std::ranges::min(descriptors) > STDERR_FILENO &&
         descriptors[0] != descriptors[1] && ::fstat(descriptors[0], &reading) == 0 &&
         ::fstat(descriptors[1], &writing) == 0 && reading.st_ino == writing.st_ino &&
         ::fcntl(descriptors[0], F_GETFD) == 0;
}

}  // namespace

std::unique_ptr<Jobserver> LinuxMachine::join_jobserver(const std::string& address) {
  std::string path(between(address, "fifo:", "\n"));
  if (path.empty()) {
    // make 4.4 writes -2,-2 for a recipe that may not use it.
    if (address.contains('-') || !are_ends_of_one_pipe(numbers_in(address))) return nullptr;
    // Reopened, because making the inherited one non-blocking would change it for make too.
    path = formatted("/proc/self/fd/{}", numbers_in(address).front());
  }
  signals::watch();
  Descriptor pipe(::open(path.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC));
  struct stat status{};
  if (!pipe || ::fstat(pipe.get(), &status) != 0 || !S_ISFIFO(status.st_mode)) return nullptr;
  return std::make_unique<PipeJobserver>(std::move(pipe));
}

}  // namespace nvcc_shim
