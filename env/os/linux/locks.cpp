#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/utsname.h>

#include "env/os/linux/descriptor.hpp"
#include "env/os/linux/linux_machine.hpp"
#include "env/os/linux/signals.hpp"

namespace nvcc_shim {
namespace {

// A link in each temp directory that names the computer which made it. Others that share the folder
// may not see its lock.
constexpr const char* owner_name = ".owner";

std::string this_computer(const Machine& machine) {
  utsname names{};
  ::uname(&names);
  return formatted("{}-{}", machine.boot_id(), names.nodename);
}

bool is_abandoned(const Machine& machine, const std::string& path) {
  const auto owner = machine.link_target(machine.paths().join(path, owner_name));
  if (owner ? *owner == this_computer(machine) : machine.list_directory(path).empty()) return true;
  const auto info = machine.file_info(path);
  return info && info->modified < std::chrono::system_clock::now() - std::chrono::weeks(1);
}

// The owner goes last, so that what a kill leaves is still known to be ours.
void empty_directory(Machine& machine, const std::string& path) {
  for (const auto& name : machine.list_directory(path)) {
    if (name != owner_name) machine.remove_tree(machine.paths().join(path, name));
  }
  ::unlink(machine.paths().join(path, owner_name).c_str());
}

// The lock on the directory tells later calls that its owner is alive. Only its holder may remove
// the directory.
class LockedDirectory final : public Lock {
 public:
  LockedDirectory(Machine& machine, std::string path, Descriptor lock)
      : machine_(machine), path_(std::move(path)), lock_(std::move(lock)) {}
  ~LockedDirectory() override {
    empty_directory(machine_, path_);
    ::rmdir(path_.c_str());
  }

 private:
  Machine& machine_;
  std::string path_;
  Descriptor lock_;
};

bool is_still_at(const struct stat& opened, const std::string& path) {
  struct stat named{};
  return ::lstat(path.c_str(), &named) == 0 && named.st_ino == opened.st_ino;
}

// None if the directory is missing, in use, or not ours alone.
Descriptor lock_directory(const std::string& path, bool is_new) {
  Descriptor directory(::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
  struct stat status{};
  if (!directory || ::fstat(directory.get(), &status) != 0) return Descriptor();
  if (status.st_uid != ::geteuid() || (status.st_mode & 077) != 0) {
    if (!is_new) return Descriptor();
    ::rmdir(path.c_str());
    throw Error(formatted("cannot make {} private", path));
  }
  // On a file system without locks, as NFS is for directories, only a new one is known to be free.
  if (::flock(directory.get(), LOCK_EX | LOCK_NB) != 0 && (errno == EWOULDBLOCK || !is_new)) {
    return Descriptor();
  }
  // Its last holder may have removed it between our open and our lock.
  return is_still_at(status, path) ? std::move(directory) : Descriptor();
}

}  // namespace

std::unique_ptr<Lock> LinuxMachine::lock_temp_directory(const std::string& path) {
  signals::watch();
  const bool is_new = ::mkdir(path.c_str(), 0700) == 0;
  if (!is_new && errno != EEXIST) throw_errno("create", path);
  Descriptor lock = lock_directory(path, is_new);
  if (!lock || (!is_new && !is_abandoned(*this, path))) return nullptr;
  if (!is_new) empty_directory(*this, path);
  // Some file systems have no links.
  if (::symlinkat(this_computer(*this).c_str(), lock.get(), owner_name) != 0 && errno != EPERM &&
      errno != EOPNOTSUPP) {
    ::rmdir(path.c_str());
    return nullptr;
  }
  return std::make_unique<LockedDirectory>(*this, path, std::move(lock));
}

std::unique_ptr<Lock> LinuxMachine::try_lock(const std::string& path) {
  Descriptor file(::open(path.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600));
  if (!file) throw_errno("lock", path);
  if (::flock(file.get(), LOCK_EX | LOCK_NB) == 0) {
    return std::make_unique<FileLock<Descriptor>>(std::move(file));
  }
  if (errno != EWOULDBLOCK) throw_errno("lock", path);
  return nullptr;
}

}  // namespace nvcc_shim
