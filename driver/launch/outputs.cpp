#include "driver/launch/outputs.hpp"

#include "driver/launch/alias_filter.hpp"
#include "driver/launch/dependency_names.hpp"
#include "driver/plan/host_compiler.hpp"

namespace nvcc_shim {
namespace {

// Tools that nvcc starts can be told to print something instead of writing a file. The host
// compiler can be told in too many ways to list, and reports its own failures to write.
bool may_write_nothing(const Plan& plan, const CommandLine& command_line) {
  const bool host_writes =
      plan.intent.phase == Phase::preprocess || plan.intent.phase >= Phase::object;
  const bool has_host_options =
      command_line.has_any({"-Xcompiler", "-Xlinker", "-Xarchive", "-ccbin"}) ||
      plan.nvcc.environment.find(ccbin_variable) || plan.nvcc.environment.find("INCLUDES");
  const auto replaces_output = [](const std::string& flag) {
    return has(std::array{"-o", "-E", "-M", "-MM", "-V", "-h", "--version", "--help",
                          "-fsyntax-only"},
               flag) ||
           flag.starts_with('@');
  };
  return (host_writes && has_host_options) ||
         std::ranges::any_of(command_line.arguments(), [&](const Argument& argument) {
           return argument.option && argument.option->long_name.ends_with("-options") &&
                  std::ranges::any_of(split(argument.value, ", \"\\"), replaces_output);
         });
}

}  // namespace

Outputs::Outputs(Machine& machine, const Plan& plan)
    : machine_(machine), plan_(plan), moves_(plan.moves) {
  if (plan.intent.is_dry_run || plan.is_host_call) return;
  for (const auto& output : plan.intent.outputs) {
    const auto move = std::ranges::find(plan.moves, output, &Alias::original);
    const auto& path = move == plan.moves.end() ? output : move->substitute;
    written_.push_back({path, machine.stamp(path)});
  }
}

Outputs::~Outputs() {
  if (!has_program_) remove_written();
  remove_substitutes();
}

void Outputs::remove_substitutes() {
  for (const auto& move : std::exchange(moves_, {})) machine_.remove_tree(move.substitute);
}

void Outputs::remove_written() {
  for (const auto& [path, stamp] : std::exchange(written_, {})) {
    // A link such as /dev/stdout is not ours to remove.
    if (machine_.is_file(path) && machine_.stamp(path) != stamp && !machine_.link_target(path)) {
      machine_.remove_tree(path);
    }
  }
}

// The linker makes its output executable last.
bool Outputs::has_program_to_run() {
  if (!plan_.intent.runs_program || written_.empty() || has_program_) return has_program_;
  const auto& [path, stamp] = written_.front();
  has_program_ = machine_.is_program(path) && machine_.stamp(path) != stamp;
  return has_program_;
}

std::optional<std::string> Outputs::first_missing() const {
  // With -MF, the rules of -M go there instead.
  if (plan_.intent.is_uncertain || plan_.intent.runs_program ||
      plan_.intent.phase == Phase::dependencies)
    return {};
  for (const auto& [path, stamp] : written_) {
    const auto info = machine_.file_info(path);
    // A file system that keeps whole seconds can show no change in a file that was just rewritten.
    const bool is_old = info && info->kind == FileInfo::Kind::file &&
                        std::to_string(info->stamp) == stamp &&
                        info->modified != std::chrono::floor<std::chrono::seconds>(info->modified);
    // The Windows linker adds the extension to a program's name.
    const bool is_written = info ? !is_old : machine_.exists(machine_.paths().program(path));
    if (is_written || !plan_.command_line || may_write_nothing(plan_, *plan_.command_line))
      continue;
    const auto move = std::ranges::find(plan_.moves, path, &Alias::substitute);
    return move == plan_.moves.end() ? path : move->original;
  }
  return {};
}

void Outputs::restore_dependency_files() {
  if (plan_.aliases.empty() && (!machine_.is_windows() || plan_.intent.is_dry_run)) return;
  for (const auto& file : plan_.intent.dependency_files) {
    // Writing replaces the file, which must not happen to /dev/stdout.
    if (!machine_.is_file(file) || file.starts_with("/dev/")) continue;
    const auto rules = machine_.read_file(file, SIZE_MAX).value_or("");
    const auto restored = with_real_names(machine_, plan_, file, rules);
    if (restored != rules) {
      machine_.write_file(machine_.real_path(file), restored, Access::ordinary);
    }
  }
}

void Outputs::move_folders() {
  AliasFilter names(plan_.aliases);
  const Paths paths = machine_.paths();
  for (const auto& [from, to] : plan_.moved_folders) {
    for (const auto& name : machine_.list_directory(from)) {
      machine_.move_file(paths.join(from, name), paths.join(to, names.apply(name)));
    }
  }
}

void Outputs::handle_failure() {
  if (written_.size() > 1) written_.clear();
  remove_written();
  remove_substitutes();
  // make would stop at a substitute that no longer exists. The call's own failure is the one to
  // report.
  std::ignore = attempt([&] {
    move_folders();
    restore_dependency_files();
  });
}

void Outputs::deliver() {
  if (plan_.intent.is_dry_run) return;
  try {
    for (const auto& [substitute, output] : plan_.moves) {
      if (machine_.is_file(substitute)) machine_.move_file(substitute, output);
    }
    move_folders();
    restore_dependency_files();
    const auto& suffix = plan_.preprocessed_suffix;
    if (!suffix.empty() && plan_.intent.outputs.empty()) machine_.write(Stream::out, suffix);
    if (!suffix.empty() && !plan_.intent.outputs.empty())
      machine_.append_file(plan_.intent.outputs.front(), suffix);
  } catch (const Error& error) {
    throw FatalError({Code::cannot_move_output,
                      formatted("nvcc succeeded, but nvcc-shim {}", error.what()),
                      "Check that the folder exists, is writable and has free space."});
  }
  written_.clear();
}

}  // namespace nvcc_shim
