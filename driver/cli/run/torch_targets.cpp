// PyTorch's extension builder stops at an architecture that is not in its own list, before any nvcc
// runs. Whatever it accepts is left to the `targets` repair.
#include "driver/cli/run/run.hpp"
#include "driver/messages/finding.hpp"
#include "env/os/python_packages.hpp"

namespace nvcc_shim {
namespace {

constexpr const char* arch_list_variable = "TORCH_CUDA_ARCH_LIST";

// The numbers and names in the builder's source.
Strings accepted_architectures(const Machine& machine, const Command& command) {
  const auto source = read_pytorch_file(machine, command.program, "utils/cpp_extension.py");
  const auto numbers = between(source, "supported_arches = [", "]");
  if (numbers.empty()) return {};
  return split(formatted("{} {}", numbers, between(source, "named_arches = ", "])")), " \r\n',()[");
}

// CMake reads the variable by its own rules, and an isolated build installs another PyTorch.
bool may_use_builder(const Machine& machine, const Command& command) {
  const auto program = to_lower(machine.paths().stem(command.program));
  const Strings& words = command.arguments;
  if (has(std::array{"cmake", "ninja", "meson", "bazel"}, program)) return false;
  const bool is_pip = program.starts_with("pip") || has(words, "pip");
  if (is_pip && !has(words, "--no-build-isolation")) return false;
  Strings folders{"."};
  append(folders, words);
  return std::ranges::none_of(folders, [&](const std::string& folder) {
    return machine.exists(folder + "/CMakeLists.txt") &&
           !machine.read_file(folder + "/setup.py", 1 << 20)
                .value_or("")
                .contains("BuildExtension");
  });
}

}  // namespace

void trim_torch_targets(Context& context, Command& command) {
  Machine& machine = context.machine;
  const auto given = command.environment.get(arch_list_variable);
  if (given.empty() || context.settings.disables("targets") || !may_use_builder(machine, command))
    return;
  const Strings accepted = accepted_architectures(machine, command);
  if (accepted.empty()) return;
  Strings kept;
  Strings dropped;
  for (const auto piece : std::views::split(replace_all(given, " ", ";"), ';')) {
    const std::string entry(std::from_range, piece);
    const auto name = entry.substr(0, entry.find("+PTX"));
    if (has(accepted, name)) {
      kept.push_back(entry);
      continue;
    }
    const auto numbers = numbers_in(name);
    const bool is_target =
        numbers.size() == 2 && name.starts_with(formatted("{}.{}", numbers[0], numbers[1]));
    // A misspelt entry, or one for this machine's GPU, is better explained than lost.
    if (!entry.empty() && (!is_target || has(context.gpus(), (10 * numbers[0]) + numbers[1])))
      return;
    append_unique(dropped, entry.empty() ? "an empty entry" : entry);
  }
  if (kept.empty() || dropped.empty()) return;
  command.environment.set(arch_list_variable, join(kept, ";"));
  const Finding warning{Code::targets_changed,
                        formatted("this PyTorch refuses {} in {}; building {}", join(dropped, ", "),
                                  arch_list_variable, join(kept, ";")),
                        "Update that list or PyTorch to silence this warning.", Severity::warning};
  machine.print(Stream::err, warning.line());
}

}  // namespace nvcc_shim
