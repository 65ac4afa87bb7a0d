#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>

// Boost takes the function for missing on any recent glibc. fork would copy our page tables.
#define BOOST_POSIX_HAS_VFORK 1
#include "env/os/boost_process.hpp"
#include "env/os/linux/channel.hpp"
#include "env/os/linux/linux_machine.hpp"
#include "env/os/linux/signals.hpp"

namespace nvcc_shim {
namespace {

bool streams_lead_to_one_place() {
  struct stat out{};
  struct stat err{};
  return ::fstat(1, &out) == 0 && ::fstat(2, &err) == 0 && out.st_dev == err.st_dev &&
         out.st_ino == err.st_ino;
}

struct Child final : Process {
  explicit Child(RunOptions with) : Process(std::move(with)) {
    if (options.streams == Streams::unconnected) {
      in = Descriptor(::open("/dev/null", O_RDONLY | O_CLOEXEC));
      err = Channel::pipe(Stream::out);
      out_joins_err = true;
    } else if (options.streams != Streams::inherited) {
      err = Channel::like_ours(Stream::err);
      // Two channels to one place would reorder lines.
      out_joins_err = streams_lead_to_one_place();
      if (options.streams == Streams::watch_both && !out_joins_err) {
        out = Channel::like_ours(Stream::out);
      }
    }
  }

  pid_t id = 0;
  // A stream without a descriptor is inherited.
  Descriptor in{};
  Channel out{};
  Channel err{};
  bool out_joins_err = false;
};

// A command as execve takes it.
struct Vectors {
  std::vector<char*> arguments;
  std::vector<char*> variables;

  explicit Vectors(const Command& command) {
    const auto pointer = [](const std::string& text) { return const_cast<char*>(text.c_str()); };
    arguments.push_back(pointer(command.name.empty() ? command.program : command.name));
    arguments.append_range(std::views::transform(command.arguments, pointer));
    variables.append_range(std::views::transform(command.environment.entries(), pointer));
    arguments.push_back(nullptr);
    variables.push_back(nullptr);
  }
};

// Boost.Process's own argument and environment types would copy and reinterpret ours.
struct Setup : boost_process::extend::handler {
  char** arguments = nullptr;
  char** variables = nullptr;
  const char* directory = "";
  std::array<int, 3> streams{};
  bool dies_with_us = false;

  template <class Executor>
  void on_setup(Executor& executor) const {
    executor.cmd_line = arguments;
    executor.env = variables;
  }

  template <class Executor>
  void on_exec_setup(Executor& /*executor*/) const {
    for (int stream = 0; const int descriptor : streams) {
      if (descriptor >= 0) ::dup2(descriptor, stream);
      ++stream;
    }
    if (dies_with_us) ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (*directory != '\0' && ::chdir(directory) != 0) ::_exit(127);
  }
};

bool has_little_to_read(const pollfd& source) {
  constexpr int half_a_terminals_buffer = 2048;
  int size = 0;
  if (source.revents != 0) ::ioctl(source.fd, FIONREAD, &size);
  return size < half_a_terminals_buffer;
}

void wait_for_activity(std::span<Process* const> children) {
  std::vector<pollfd> sources{{signals::wake_descriptor(), POLLIN, 0}};
  int timeout_ms = -1;
  for (const Process* process : children) {
    const auto& child = static_cast<const Child&>(*process);
    append(sources, {{child.out.ours.get(), POLLIN, 0}, {child.err.ours.get(), POLLIN, 0}});
    if (child.options.timeout || child.options.is_obsolete) timeout_ms = 100;
  }
  ::poll(sources.data(), sources.size(), timeout_ms);
  // Compilers write a few bytes at a time, and waking for each would take a core from them.
  constexpr int gather_ms = 2;
  if (std::ranges::all_of(sources | std::views::drop(1), has_little_to_read))
    ::poll(sources.data(), 1, gather_ms);
  if (sources.front().revents != 0) signals::clear_wake();
}

// Not until the end of the stream, because a daemon that the child started may hold it open.
void drain(Channel& channel, const OutputSink& sink) {
  constexpr std::size_t largest_pipe = 1 << 20;
  for (std::size_t total = 0, piece = 1; piece > 0 && total <= largest_pipe; total += piece) {
    piece = channel.forward(sink);
  }
}

// Relays what the child has printed. Nothing while it runs.
std::optional<Exit> poll_child(const Machine& machine, Child& child) {
  if (child.is_overdue()) {
    end_descendants(machine, SIGKILL);
    return Exit{.timed_out = true};
  }
  if (child.options.is_obsolete && child.options.is_obsolete()) {
    kill_tree(machine, child.id);
    return Exit{.timed_out = true};
  }
  for (Channel* channel : {&child.out, &child.err}) {
    if (child.options.is_users_program()) channel->follow_terminal();
    channel->forward(child.options.sink);
  }
  int status = SIGTERM;  // stays if end_descendants has reaped the child
  const bool is_running = ::waitpid(child.id, &status, WNOHANG) == 0;
  if (signals::interruption() != 0 && child.options.is_users_program()) {
    signals::pass_to(is_running ? std::optional(child.id) : std::nullopt);
  }
  if (is_running || signals::interruption() != 0) return {};
  signals::delegate_to(0);
  const bool is_users = child.options.is_users_program();
  if (WIFSIGNALED(status) && !is_users) end_descendants(machine, SIGTERM);
  for (Channel* channel : {&child.out, &child.err}) {
    drain(*channel, child.options.sink);
    if (!is_users) continue;
    channel->follow_terminal();
    channel->keep_forwarding();
  }
  return WIFSIGNALED(status) ? Exit{.signal = WTERMSIG(status)} : Exit{.code = WEXITSTATUS(status)};
}

}  // namespace

Exit LinuxMachine::exec(const Command& command) {
  const Vectors vectors(command);
  ::execve(command.program.c_str(), vectors.arguments.data(), vectors.variables.data());
  throw Error("cannot start " + command.program);
}

std::unique_ptr<Process> LinuxMachine::start(const Command& command, RunOptions options) {
  signals::watch();
  signals::throw_if_interrupted();
  const bool is_users = options.is_users_program();
  // Stages that outlive nvcc become our children, where end_descendants finds them.
  ::prctl(PR_SET_CHILD_SUBREAPER, is_users ? 0 : 1);
  auto child = std::make_unique<Child>(std::move(options));
  Vectors vectors(command);
  Setup setup;
  setup.variables = vectors.variables.data();
  setup.dies_with_us = is_users;
  setup.directory = command.working_directory.c_str();
  setup.streams = {child->in.get(), (child->out_joins_err ? child->err : child->out).theirs.get(),
                   child->err.theirs.get()};
  std::error_code error;
  const auto spawn = [&](const std::string& program) {
    setup.arguments = vectors.arguments.data();
    boost_process::child started(boost_process::exe = program, setup,
                                 boost_process::posix::use_vfork, error);
    started.detach();
    child->id = started.id();
  };
  spawn(command.program);
  // As execvp does for a script without a #! line.
  if (error == std::errc::executable_format_error &&
      !read_file(command.program, 80).value_or("").contains('\0')) {
    vectors.arguments.front() = const_cast<char*>(command.program.c_str());
    vectors.arguments.insert(vectors.arguments.begin(), const_cast<char*>("sh"));
    error.clear();
    spawn("/bin/sh");
  }
  if (error) throw Error(formatted("cannot start {}: {}", command.program, error.message()));
  if (is_users) signals::delegate_to(child->id);
  child->out.theirs = Descriptor();
  child->err.theirs = Descriptor();
  return child;
}

void LinuxMachine::kill(Process& child) noexcept {
  kill_tree(*this, static_cast<Child&>(child).id);
}

std::size_t LinuxMachine::wait_for_any(std::span<Process* const> children) {
  const auto is_users = [](const Process* child) { return child->options.is_users_program(); };
  while (true) {
    for (std::size_t i = 0; i < children.size(); ++i) {
      if (const auto exit = poll_child(*this, static_cast<Child&>(*children[i]))) {
        children[i]->exit = *exit;
        return i;
      }
    }
    if (signals::interruption() != 0 && std::ranges::none_of(children, is_users)) break;
    wait_for_activity(children);
  }
  end_descendants(*this, signals::interruption());
  throw Cancelled();
}

}  // namespace nvcc_shim
