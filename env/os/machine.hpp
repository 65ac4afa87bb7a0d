#pragma once

#include <functional>
#include <memory>
#include <span>

#include "env/base/environment.hpp"
#include "env/base/error.hpp"
#include "env/os/process.hpp"

namespace nvcc_shim {

struct FileInfo {
  enum class Kind { file, directory, pipe, device };

  Kind kind = Kind::file;
  bool is_executable = false;
  bool is_ours = true;  // owned by this user or by the administrator
  std::uint64_t owner = 0;
  std::uint64_t size = 0;
  std::pair<std::uint64_t, std::uint64_t> identity{};  // equal for two names of one file
  std::uint64_t stamp = 0;  // changes when the file does, or a directory's list of entries

  std::chrono::system_clock::time_point modified{};

  bool is_program() const { return kind == Kind::file && is_executable; }
};

// Held until this object is destroyed. The system releases it if we are killed.
struct Lock {
  Lock() = default;
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;
  virtual ~Lock() = default;
};

// A lock that lasts as long as a file is open.
template <class File>
struct FileLock final : Lock {
  explicit FileLock(File locked) : file(std::move(locked)) {}

  File file;
};

// What this process may use, within its affinity and its container's limits.
struct Capacity {
  int cores = 1;
  int busy_threads = 1;  // running now on the whole computer, ours included
  int online_cores = 1;
  std::uint64_t memory = 0;
  std::uint64_t available_memory = 0;
};

// make's pool of job tokens. Those taken are returned when this object is destroyed.
struct Jobserver : Lock {
  // Never waits.
  virtual bool take_token() = 0;
};

enum class Access { ordinary, executable };

// Which legacy code page bytes are in, on Windows.
enum class CodePage { console, ansi };

// Everything we ask of the operating system. Strings are UTF-8 on Windows and uninterpreted bytes
// elsewhere. A query about a missing file returns nothing; an action that fails throws Error.
class Machine {
 public:
  Machine() = default;
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;
  virtual ~Machine() = default;

  virtual Os os() const = 0;
  virtual const Environment& environment() const = 0;
  virtual std::string working_directory() const = 0;
  // This executable as it was started, with links unresolved.
  virtual std::string own_path() const = 0;

  virtual std::optional<FileInfo> file_info(const std::string& path) const = 0;
  virtual Strings names_starting(const std::string& directory, std::string_view prefix) const = 0;
  virtual std::optional<std::string> link_target(const std::string& path) const = 0;
  // Without links or short names. A missing path comes back unchanged.
  virtual std::string real_path(const std::string& path) const = 0;
  // The 8.3 spelling, which need not be ASCII, or the path itself.
  virtual std::string short_path(const std::string& path) const { return path; }
  virtual std::optional<std::uint64_t> free_space(const std::string& directory) const = 0;
  // False for a program on a file system that is mounted noexec.
  virtual bool can_execute(const std::string& path) const { return is_program(path); }
  // Whether no other user can change what the directory holds.
  virtual bool is_private_directory(const std::string& path) const = 0;

  // Reads a file piece by piece, until `take` returns false. "-" is standard input.
  virtual void read_pieces(const std::string& path,
                           const std::function<bool(std::string_view)>& take) const = 0;
  // Readers see the old content or the new, never a part.
  virtual void write_file(const std::string& path, std::string_view content, Access access) = 0;
  virtual void append_file(const std::string& path, std::string_view content) = 0;
  // Replaces `to`, across file systems too, and never leaves it partly written.
  virtual void move_file(const std::string& from, const std::string& to) = 0;
  // With its parents. Only the owner can enter the last one, if it is new.
  virtual void make_private_directory(const std::string& path) = 0;
  virtual void make_directories(const std::string& path) = 0;
  // A symbolic link; on Windows a junction, so for directories only.
  virtual void make_link(const std::string& target, const std::string& link) = 0;
  // A hard link where the volumes allow one, and otherwise a copy.
  virtual void link_or_copy_file(const std::string& from, const std::string& to) = 0;
  // Removes links, never what they lead to. Does nothing where it cannot.
  virtual void remove_tree(const std::string& path) noexcept = 0;

  // An empty, owner-only directory that is removed with the lock. Takes over one that a killed
  // process of this user left. Null if the name is in use or someone else's.
  virtual std::unique_ptr<Lock> lock_temp_directory(const std::string& path) = 0;
  // Null if another process holds the lock.
  virtual std::unique_ptr<Lock> try_lock(const std::string& path) = 0;

  virtual std::unique_ptr<Process> start(const Command& command, RunOptions options) = 0;
  // Relays the output of running children until one ends, and returns its index. A timeout ends the
  // child and all that it started; an interruption ends every child and throws Cancelled. On Linux
  // a child that times out or is killed ends the others too, as their orphans look alike.
  virtual std::size_t wait_for_any(std::span<Process* const> children) = 0;
  // Becomes that program, or where a system cannot, runs it.
  virtual Exit exec(const Command& command) { return run(command, {}); }
  // Linux: kills one child and what it started, and leaves the others running.
  virtual void kill(Process& /*child*/) noexcept {}
  virtual Capacity capacity() const = 0;
  // `address` is the value of --jobserver-auth. Null if it cannot be reached.
  virtual std::unique_ptr<Jobserver> join_jobserver(const std::string& address) = 0;
  virtual void sleep(std::chrono::milliseconds duration) = 0;

  // False if nobody reads the stream any more.
  virtual bool write(Stream stream, std::string_view bytes) = 0;
  virtual void print(Stream stream, std::string_view text) { write(stream, text); }
  // Whether the stream is a terminal that understands colour codes.
  virtual bool is_terminal(Stream stream) const = 0;
  // Windows: the last lines in the console, down to the cursor. Nothing if neither stream is one.
  virtual std::optional<Strings> console_lines() const { return {}; }
  virtual std::string decode(std::string_view bytes, CodePage /*page*/) const {
    return std::string(bytes);
  }
  virtual std::string encode(std::string_view text, CodePage /*page*/) const {
    return std::string(text);
  }

  // A string value below a key such as "HKCU\Software", in the 32-bit view too.
  virtual std::optional<std::string> registry_value(const std::string& /*key*/,
                                                    const std::string& /*name*/) const {
    return {};
  }
  // The first part of this computer's target triple.
  virtual std::string architecture() const { return "x86_64"; }
  // Linux: whether a program of that name started us, directly or through scripts.
  virtual bool is_started_by(std::string_view /*name*/) const { return false; }
  // Linux: the name of the program that started us.
  virtual std::string parent_name() const { return {}; }
  // Changes when the computer restarts.
  virtual std::string boot_id() const = 0;

  Paths paths() const { return {os()}; }
  bool is_windows() const { return os() == Os::windows; }
  std::string absolute(const std::string& path) const;
  Strings list_directory(const std::string& path) const { return names_starting(path, ""); }
  bool exists(const std::string& path) const { return file_info(path).has_value(); }
  bool is_file(const std::string& path) const;
  bool is_directory(const std::string& path) const;
  bool is_program(const std::string& path) const;
  bool is_same_file(const std::string& a, const std::string& b) const;
  std::string stamp(const std::string& path) const;
  // Whether the code page has every character of the text.
  bool can_encode(std::string_view text, CodePage page) const {
    return is_ascii(text) || decode(encode(text, page), page) == text;
  }
  // MSBuild, too, turns to UTF-8 for a command that the console's code page cannot hold.
  std::string encode_for_pipe(std::string_view text) const {
    return can_encode(text, CodePage::console) ? encode(text, CodePage::console)
                                               : std::string(text);
  }
  // Starts one child and waits for it.
  Exit run(const Command& command, RunOptions options);
  // Creates the directory if it is missing. False if it cannot be, or if it is not private.
  bool ensure_private_directory(const std::string& path);

  // At most `limit` bytes, or nothing if the file cannot be read.
  std::optional<std::string> read_file(const std::string& path, std::size_t limit) const;

  // Throws Error if it cannot be read.
  std::string read_whole_file(const std::string& path) const;

  // Leaves a file that is already right alone: others may be using it, or watching its time.
  void update_file(const std::string& path, std::string_view content, Access access);
  // Null where locking fails or takes too long: its holder may be suspended. Callers go on without
  // it.
  std::unique_ptr<Lock> wait_for_lock(const std::string& path, std::chrono::seconds timeout);

  // The entries of `directory` whose names start with `prefix`, as paths, highest version first.
  Strings versions_in(const std::string& directory, std::string_view prefix = {}) const;

  // As a shell finds a command: a name without a folder is looked up in every entry of PATH.
  std::optional<std::string> find_command(const std::string& name,
                                          const Environment& variables) const;
  // PATH without its relative entries, which would run programs from the working directory.
  Strings search_path(const Environment& variables) const;
  std::optional<std::string> find_program(std::string_view name,
                                          const Environment& variables) const {
    return find_program(name, search_path(variables));
  }
  std::optional<std::string> find_program(std::string_view name, const Strings& directories) const;
};

}  // namespace nvcc_shim
