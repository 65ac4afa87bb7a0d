#pragma once

#include "env/os/native_machine.hpp"

namespace nvcc_shim {

class LinuxMachine final : public NativeMachine {
 public:
  LinuxMachine();

  Os os() const override { return Os::posix; }
  std::string own_path() const override;
  std::string architecture() const override;
  std::string boot_id() const override;
  bool is_started_by(std::string_view name) const override;
  std::string parent_name() const override;
  bool write(Stream stream, std::string_view bytes) override;
  bool is_terminal(Stream stream) const override;
  void sleep(std::chrono::milliseconds duration) override;

  // files.cpp
  std::optional<FileInfo> file_info(const std::string& path) const override;
  Strings names_starting(const std::string& directory, std::string_view prefix) const override;
  std::string real_path(const std::string& path) const override;
  bool can_execute(const std::string& path) const override;
  bool is_private_directory(const std::string& path) const override;
  void read_pieces(const std::string& path,
                   const std::function<bool(std::string_view)>& take) const override;
  void append_file(const std::string& path, std::string_view content) override;
  void make_private_directory(const std::string& path) override;
  void make_link(const std::string& target, const std::string& link) override;

  // locks.cpp
  std::unique_ptr<Lock> lock_temp_directory(const std::string& path) override;
  std::unique_ptr<Lock> try_lock(const std::string& path) override;

  // capacity.cpp
  Capacity capacity() const override;

  // jobserver.cpp
  std::unique_ptr<Jobserver> join_jobserver(const std::string& address) override;

  // run.cpp
  std::unique_ptr<Process> start(const Command& command, RunOptions options) override;
  std::size_t wait_for_any(std::span<Process* const> children) override;
  void kill(Process& child) noexcept override;
  Exit exec(const Command& command) override;

 protected:
  boost::filesystem::path to_native(const std::string& path) const override { return path; }
  std::string from_native(const boost::filesystem::path& path) const override {
    return path.native();
  }

 private:
  static bool write_all(int descriptor, std::string_view bytes);
};

inline int descriptor_of(Stream stream) { return stream == Stream::out ? 1 : 2; }

// Sends `signal` to every process below us, kills those still alive after a short grace period, and
// waits for them. Daemons that left our process group, such as sccache's server, are left running.
void end_descendants(const Machine& machine, int signal);
// Kills a child that has not been waited for and every process below it.
void kill_tree(const Machine& machine, int child);

}  // namespace nvcc_shim
