#include <fcntl.h>
#include <sys/stat.h>

#include <boost/filesystem/directory.hpp>
#include <climits>
#include <cstdlib>

#include "env/os/linux/descriptor.hpp"
#include "env/os/linux/linux_machine.hpp"
#include "env/os/linux/signals.hpp"

namespace nvcc_shim {

std::optional<FileInfo> LinuxMachine::file_info(const std::string& path) const {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0) return {};
  FileInfo info;
  if (S_ISDIR(status.st_mode)) {
    info.kind = FileInfo::Kind::directory;
  } else if (!S_ISREG(status.st_mode)) {
    info.kind = S_ISCHR(status.st_mode) ? FileInfo::Kind::device : FileInfo::Kind::pipe;
  }
  static const uid_t user = ::geteuid();
  info.is_executable = (status.st_mode & (S_IXUSR | S_IXGRP | S_IXOTH)) != 0;
  info.is_ours = status.st_uid == user || status.st_uid == 0;
  info.owner = status.st_uid;
  info.size = static_cast<std::uint64_t>(status.st_size);
  info.identity = {status.st_dev, status.st_ino};
  info.modified += std::chrono::seconds(status.st_mtim.tv_sec) +
                   std::chrono::nanoseconds(status.st_mtim.tv_nsec);
  // The change time notices a replacement that kept the size and the modification time.
  info.stamp =
      hash_of(std::array{static_cast<long>(status.st_ino), status.st_size, status.st_mtim.tv_sec,
                         status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec});
  return info;
}

Strings LinuxMachine::names_starting(const std::string& directory, std::string_view prefix) const {
  Strings names;
  boost::system::error_code error;
  for (boost::filesystem::directory_iterator entry(directory, error), end; !error && entry != end;
       entry.increment(error)) {
    auto name = entry->path().filename().string();
    if (name.starts_with(prefix)) names.push_back(std::move(name));
  }
  return names;
}

std::string LinuxMachine::real_path(const std::string& path) const {
  std::array<char, PATH_MAX> resolved{};
  return ::realpath(path.c_str(), resolved.data()) ? resolved.data() : path;
}

bool LinuxMachine::can_execute(const std::string& path) const {
  return is_file(path) && ::access(path.c_str(), X_OK) == 0;
}

bool LinuxMachine::is_private_directory(const std::string& path) const {
  const uid_t user = ::geteuid();
  struct stat status{};
  if (::lstat(path.c_str(), &status) != 0 || status.st_uid != user) return false;
  if (S_ISLNK(status.st_mode) && ::stat(path.c_str(), &status) != 0) return false;
  // Where every user has a group of their own, a umask of 002 is usual and lets nobody else in.
  const bool has_own_group = status.st_gid == user && ::getegid() == user;
  const mode_t others = has_own_group ? S_IWOTH : S_IWOTH | S_IWGRP;
  return S_ISDIR(status.st_mode) && status.st_uid == user && (status.st_mode & others) == 0;
}

void LinuxMachine::read_pieces(const std::string& path,
                               const std::function<bool(std::string_view)>& take) const {
  const Descriptor file(path == "-" ? ::fcntl(0, F_DUPFD_CLOEXEC, 0)
                                    : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) throw_errno("read", path);
  std::array<char, 65536> buffer;
  while (true) {
    const auto count = ::read(file.get(), buffer.data(), buffer.size());
    if (count < 0) {
      signals::throw_if_interrupted();
      if (errno != EINTR) throw_errno("read", path);
    } else if (count == 0 || !take({buffer.data(), static_cast<std::size_t>(count)})) {
      return;
    }
  }
}

void LinuxMachine::append_file(const std::string& path, std::string_view content) {
  const Descriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
  if (!file || !write_all(file.get(), content)) throw_errno("write", path);
}

void LinuxMachine::make_private_directory(const std::string& path) {
  make_directories(paths().parent(absolute(path)));
  if (::mkdir(path.c_str(), 0700) != 0 && errno != EEXIST) throw_errno("create", path);
}

void LinuxMachine::make_link(const std::string& target, const std::string& link) {
  if (::symlink(target.c_str(), link.c_str()) != 0) throw_errno("create", link);
}

}  // namespace nvcc_shim
