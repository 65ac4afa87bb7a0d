#include "driver/launch/outputs.hpp"

#include "driver/launch/alias_filter.hpp"

namespace nvcc_shim {
namespace {

// Tools that nvcc starts can be told to print something instead of writing a file.
bool may_write_nothing(const CommandLine& command_line) {
  const auto replaces_output = [](const std::string& flag) {
    return has(std::array{"-o", "-E", "-M", "-MM", "-v", "-V", "-h"}, flag) ||
           starts_with_any(flag,
                           {"-fsyntax-only", "--version", "--help", "-###", "-print-", "--print-",
                            "-dump", "-Zs", "/Zs", "/?", "-Wl,--version", "-Wl,--help"});
  };
  return std::ranges::any_of(command_line.arguments(), [&](const Argument& argument) {
    return argument.option && argument.option->long_name.ends_with("-options") &&
           std::ranges::any_of(split(argument.value, ", \"\\"), replaces_output);
  });
}

}  // namespace

Outputs::Outputs(Machine& machine, const Plan& plan) : machine_(machine), plan_(plan) {
  if (plan.intent.is_dry_run) return;
  for (const auto& output : plan.intent.outputs) {
    const auto move = std::ranges::find(plan.moves, output, &Alias::original);
    const auto& path = move == plan.moves.end() ? output : move->substitute;
    written_.push_back({path, machine.stamp(path)});
  }
}

Outputs::~Outputs() {
  for (const auto& [path, stamp] : written_) {
    // A link such as /dev/stdout is not ours to remove.
    if (machine_.is_file(path) && machine_.stamp(path) != stamp && !machine_.link_target(path)) {
      machine_.remove_tree(path);
    }
  }
  for (const auto& move : plan_.moves) machine_.remove_tree(move.substitute);
}

bool Outputs::are_fresh() const {
  return std::ranges::all_of(
      written_, [&](const File& file) { return machine_.stamp(file.path) != file.stamp; });
}

std::optional<std::string> Outputs::first_missing() const {
  if (plan_.intent.is_dry_run || plan_.intent.is_uncertain) return {};
  // With -MF, the rules of -M go there instead.
  if (plan_.intent.phase == Phase::dependencies) return {};
  for (const auto& output : plan_.intent.outputs) {
    // The Windows linker adds the extension to a program's name.
    if (machine_.exists(output) || machine_.exists(machine_.paths().program(output))) continue;
    if (plan_.command_line && !may_write_nothing(*plan_.command_line)) return output;
  }
  return {};
}

void Outputs::restore_dependency_files() {
  if (plan_.aliases.empty()) return;
  for (const auto& file : plan_.intent.dependency_files) {
    // Writing replaces the file, which must not happen to /dev/stdout.
    if (!machine_.is_file(file) || file.starts_with("/dev/")) continue;
    const auto rules = machine_.read_file(file, SIZE_MAX).value_or("");
    AliasFilter filter(for_dependency_rules(machine_.os(), plan_.aliases));
    std::string restored(filter.filter(rules));
    restored += filter.finish();
    if (restored != rules) {
      machine_.write_file(machine_.real_path(file), restored, Access::ordinary);
    }
  }
}

void Outputs::handle_failure() {
  if (written_.size() > 1) written_.clear();
  // make would stop at a substitute that no longer exists. The call's own failure is the one to
  // report.
  std::ignore = attempt([&] { restore_dependency_files(); });
}

void Outputs::deliver() {
  if (plan_.intent.is_dry_run) return;
  try {
    for (const auto& [substitute, output] : plan_.moves) {
      if (machine_.is_file(substitute)) machine_.move_file(substitute, output);
    }
    restore_dependency_files();
  } catch (const Error& error) {
    throw FatalError({Code::cannot_move_output,
                      formatted("nvcc succeeded, but nvcc-shim {}", error.what()),
                      "Check that the folder exists, is writable and has free space."});
  }
  written_.clear();
}

}  // namespace nvcc_shim
