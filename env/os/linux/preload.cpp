// The library that `nvcc-shim run` preloads. Loaded into a real nvcc, it starts the shim instead,
// so it does not matter how the build found nvcc or what started it. It does the same in GCC and
// Clang. In every other program it only keeps itself in the environment of that program's children.
//
// It must load with any glibc and run after vfork, so it uses no C++ runtime, and no heap around
// exec.
#include <alloca.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/auxv.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "env/os/interception_names.hpp"

namespace {

using namespace nvcc_shim;
using Words = char* const*;
using Path = std::array<char, PATH_MAX + 64>;

// Copies, because programs clear and overwrite their environment.
std::array<char, std::size_t{3} * PATH_MAX> run_entry;
Path library;
const char* shim = nullptr;

// The function that the program would call without us.
template <class Function>
struct Next {
  const char* name;
  Function* function = nullptr;

  Function* get() {
    if (!function) function = reinterpret_cast<Function*>(::dlsym(RTLD_NEXT, name));
    return function;
  }
};

using Exec = int(const char*, Words);
using ExecWith = int(const char*, Words, Words);
using Spawn = int(pid_t*, const char*, const posix_spawn_file_actions_t*, const posix_spawnattr_t*,
                  Words, Words);
Next<Exec> next_execv{"execv"};
Next<Exec> next_execvp{"execvp"};
Next<ExecWith> next_execve{"execve"};
Next<ExecWith> next_execvpe{"execvpe"};
Next<Spawn> next_spawn{"posix_spawn"};
Next<Spawn> next_spawnp{"posix_spawnp"};
Next<int(const char*)> next_system{"system"};
Next<FILE*(const char*, const char*)> next_popen{"popen"};

bool is_named(const char* path, const char* name) {
  const char* const slash = std::strrchr(path, '/');
  return std::strcmp(slash ? slash + 1 : path, name) == 0;
}

bool starts_with(const char* text, const char* start) {
  return std::strncmp(text, start, std::strlen(start)) == 0;
}

// "NAME=value", or null.
char* entry_of(Words variables, const char* name) {
  for (; variables && *variables; ++variables) {
    if (starts_with(*variables, name) && (*variables)[std::strlen(name)] == '=') return *variables;
  }
  return nullptr;
}

// Calls `start` with a copy of the list, less `removed` and plus the entries that are not null.
int with_entries(Words variables, const char* removed, std::array<char*, 2> added,
                 const auto& start) {
  std::size_t count = 0;
  // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Branch): it cannot size what alloca gives
  while (variables && variables[count]) ++count;
  const std::size_t size = (count + added.size() + 1) * sizeof(char*);
  auto** const all = static_cast<char**>(alloca(size));
  std::memset(static_cast<void*>(all), 0, size);
  char** end = all;
  for (std::size_t i = 0; i < count; ++i) {
    if (variables[i] != removed) *end++ = variables[i];
  }
  for (char* entry : added) {
    if (entry) *end++ = entry;
  }
  return start(all);
}

// For builds that clear the environment, as SCons does, or that set LD_PRELOAD themselves.
int with_library(Words variables, const auto& start) {
  char* const preload = entry_of(variables, "LD_PRELOAD");
  const bool is_preloaded = preload && std::strstr(preload, library.data());
  const bool has_run = entry_of(variables, run_variable);
  if (!shim || (is_preloaded && has_run) || ::access(library.data(), R_OK) != 0)
    return start(variables);
  char* entry = preload;
  if (!is_preloaded) {
    entry = static_cast<char*>(
        alloca((preload ? std::strlen(preload) : 0) + std::strlen(library.data()) + 16));
    ::stpcpy(preload ? ::stpcpy(::stpcpy(entry, preload), ":") : ::stpcpy(entry, "LD_PRELOAD="),
             library.data());
  }
  return with_entries(variables, preload, {entry, has_run ? nullptr : run_entry.data()}, start);
}

// For calls that take the process's own variables.
void restore_environment() {
  with_library(environ, [](Words all) {
    if (all == environ) return 0;
    for (const char* name : {"LD_PRELOAD", run_variable})
      ::setenv(name, entry_of(all, name) + std::strlen(name) + 1, 1);
    return 0;
  });
}

// Calls `start` with the variables and one more.
int with_variable(Words variables, const char* name, const char* value, const auto& start) {
  auto* const entry = static_cast<char*>(alloca(std::strlen(name) + std::strlen(value) + 2));
  ::stpcpy(::stpcpy(::stpcpy(entry, name), "="), value);
  return with_entries(variables, entry_of(variables, name), {entry, nullptr}, start);
}

// sccache's server runs nvcc, and drops LD_PRELOAD. So "sccache nvcc" becomes "sccache SHIM".
int intercept(const char* program, Words arguments, Words variables, const auto& start) {
  return with_library(variables, [&](Words all) {
    if (!shim || !is_named(program, "sccache") || !arguments[0] || !arguments[1] ||
        !is_named(arguments[1], "nvcc")) {
      return start(arguments, all);
    }
    return with_entries(arguments, nullptr, {}, [&](char** words) {
      words[1] = const_cast<char*>(shim);
      return with_variable(all, intercepted_variable, arguments[1],
                           [&](Words more) { return start(words, more); });
    });
  });
}

// A site's script may be called nvcc too, and have renamed the real one.
bool is_real_nvcc(Path program) {
  char* const name = std::strrchr(program.data(), '/');
  if (!name || !starts_with(name, "/nvcc")) return false;
  ::stpcpy(name, "/nvcc.profile");
  return ::access(program.data(), F_OK) == 0;
}

// If the shim cannot be started, nvcc goes on as it is.
void start_shim(const Path& program, Words arguments) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): getauxval returns addresses as integers
  const auto* called = reinterpret_cast<const char*>(::getauxval(AT_EXECFN));
  if (!std::strstr(called, "nvcc")) called = program.data();  // through a descriptor, or /proc
  with_variable(environ, intercepted_variable, called,
                [&](Words variables) { return next_execve.get()(shim, arguments, variables); });
}

// By the name of its file: gcc, x86_64-linux-gnu-g++-12 or clang-18.
bool is_host_compiler(Path program) {
  char* end = program.data() + std::strlen(program.data());
  while (end > program.data() && std::strchr("-.0123456789", end[-1])) --end;
  *end = '\0';
  while (end > program.data() && !std::strchr("-/", end[-1])) --end;
  return std::ranges::any_of(std::array{"gcc", "g++", "cc", "c++", "clang", "clang++"},
                             [&](const char* name) { return is_named(end, name); });
}

void start_shim_for_host(Path& program, Words arguments) {
  with_entries(arguments, nullptr, {program.data(), arguments[0]}, [](Words words) {
    return with_variable(environ, host_call_variable, "1", [&](Words variables) {
      return next_execve.get()(shim, words, variables);
    });
  });
}

// `run` reads the build's output through a pseudo-terminal. A pager takes its keys from that of its
// output, and a shell its job control, so they get the real one back.
void restore_terminal(const char* program, int argument_count) {
  const bool is_shell =
      is_named(program, "bash") || is_named(program, "zsh") || is_named(program, "dash");
  if (!is_named(program, "less") && !is_named(program, "more") &&
      (!is_shell || argument_count > 1 || ::isatty(STDIN_FILENO) == 0)) {
    return;
  }
  const int terminal = ::open("/dev/tty", O_RDWR);
  if (terminal < 0) return;
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    if (::isatty(stream) != 0 && ::tcgetpgrp(stream) < 0) ::dup2(terminal, stream);
  }
  ::close(terminal);
}

// glibc gives constructors the program's arguments.
[[gnu::constructor]] void on_load(int count, char** arguments) {
  // Now, because dlsym is not safe in a forked child.
  for (auto* next : {&next_execv, &next_execvp}) next->get();
  for (auto* next : {&next_execve, &next_execvpe}) next->get();
  for (auto* next : {&next_spawn, &next_spawnp}) next->get();

  const char* const entry = entry_of(environ, run_variable);
  if (!entry || std::strlen(entry) >= run_entry.size()) return;
  ::stpcpy(run_entry.data(), entry);
  const char* const value = std::strchr(run_entry.data(), '=') + 1;
  const std::size_t length = std::strcspn(value, ":");
  const char* const last_colon =
      value[length] == ':' ? std::strchr(value + length + 1, ':') : nullptr;
  if (!last_colon || length >= library.size()) return;
  std::memcpy(library.data(), value, length);
  Path program{};
  const bool is_known = ::readlink("/proc/self/exe", program.data(), PATH_MAX) > 0;
  // Its server outlives the build, and goes on to serve others.
  if (is_named(program.data(), "sccache")) return;
  shim = last_colon + 1;
  restore_terminal(program.data(), count);
  if (is_named(program.data(), "cmake")) ::setenv(cmake_minimum_variable, cmake_minimum, 0);
  if (is_known && is_real_nvcc(program)) start_shim(program, arguments);
  if (count > 1 && is_host_compiler(program)) start_shim_for_host(program, arguments);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,
// modernize-avoid-variadic-functions)
extern "C" {

int execve(const char* path, Words arguments, Words variables) noexcept {
  return intercept(path, arguments, variables,
                   [&](Words words, Words all) { return next_execve.get()(path, words, all); });
}

int execvpe(const char* name, Words arguments, Words variables) noexcept {
  return intercept(name, arguments, variables,
                   [&](Words words, Words all) { return next_execvpe.get()(name, words, all); });
}

int execv(const char* path, Words arguments) noexcept {
  return intercept(path, arguments, environ, [&](Words words, Words all) {
    return all == environ ? next_execv.get()(path, words) : next_execve.get()(path, words, all);
  });
}

int execvp(const char* name, Words arguments) noexcept {
  return intercept(name, arguments, environ, [&](Words words, Words all) {
    return all == environ ? next_execvp.get()(name, words) : next_execvpe.get()(name, words, all);
  });
}

// Perl starts its shell with this.
int execl(const char* path, const char* first, ...) noexcept {
  std::va_list rest;
  va_start(rest, first);
  std::size_t count = 2;
  while (va_arg(rest, char*)) ++count;
  va_end(rest);
  auto** const words = static_cast<char**>(alloca(count * sizeof(char*)));
  words[0] = const_cast<char*>(first);
  va_start(rest, first);
  for (std::size_t i = 1; i < count; ++i) words[i] = va_arg(rest, char*);
  va_end(rest);
  return execv(path, words);
}

int posix_spawn(pid_t* id, const char* path, const posix_spawn_file_actions_t* actions,
                const posix_spawnattr_t* attributes, Words arguments, Words variables) {
  return intercept(path, arguments, variables, [&](Words words, Words all) {
    return next_spawn.get()(id, path, actions, attributes, words, all);
  });
}

int posix_spawnp(pid_t* id, const char* name, const posix_spawn_file_actions_t* actions,
                 const posix_spawnattr_t* attributes, Words arguments, Words variables) {
  return intercept(name, arguments, variables, [&](Words words, Words all) {
    return next_spawnp.get()(id, name, actions, attributes, words, all);
  });
}

int system(const char* command) {
  restore_environment();
  return next_system.get()(command);
}

FILE* popen(const char* command, const char* mode) {
  restore_environment();
  return next_popen.get()(command, mode);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name,
// modernize-avoid-variadic-functions)
