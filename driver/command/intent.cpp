#include "driver/command/intent.hpp"

namespace nvcc_shim {
namespace {

struct PhaseOption {
  OptionName name;
  Phase phase;
  std::string_view extension{};
};

// Where several are given, the earliest step wins. An object's extension depends on the system.
constexpr auto phase_options = std::to_array<PhaseOption>({
    {"--version", Phase::query},
    {"--help", Phase::query},
    {"--list-gpu-code", Phase::query},
    {"--list-gpu-arch", Phase::query},
    {"-clean", Phase::clean},
    {"-M", Phase::dependencies},
    {"-MM", Phase::dependencies},
    {"-E", Phase::preprocess},
    {"-cuda", Phase::host_source},
    {"-ptx", Phase::device_code, ".ptx"},
    {"-optix-ir", Phase::device_code, ".optixir"},
    {"-ltoir", Phase::device_code, ".ltoir"},
    {"-cubin", Phase::device_code, ".cubin"},
    {"-tilebc", Phase::device_code},
    {"-tilecubin", Phase::device_code},
    {"-tilefatbin", Phase::fatbin},
    {"-fatbin", Phase::fatbin, ".fatbin"},
    {"-c", Phase::object},
    {"-dc", Phase::object},
    {"-dw", Phase::object},
    {"-lib", Phase::library},
    {"-dlink", Phase::device_link},
    {"-link", Phase::link},
});

const PhaseOption& last_step(const CommandLine& command_line) {
  for (const auto& step : phase_options) {
    if (command_line.has(step.name)) return step;
  }
  return phase_options.back();
}

// Those that follow the inputs' names, and the program that -run starts. Others need no attention.
Strings default_outputs(const Paths& paths, const CommandLine& command_line,
                        const PhaseOption& step, const Intent& intent) {
  std::string_view extension = step.extension;
  if (step.phase == Phase::object) extension = paths.os == Os::windows ? ".obj" : ".o";
  if (intent.runs_program)
    return {
        paths.join(command_line.value_of("-odir"), paths.os == Os::windows ? "a.exe" : "a.out")};
  if (extension.empty() || intent.links_device_code) return {};
  Strings outputs;
  const auto directory = command_line.value_of("-odir");
  for (const auto& input : intent.inputs) {
    const auto kind = intent.kind_of(paths, input);
    const bool gives_output = kind == InputKind::cuda_source ||
                              (kind == InputKind::host_source && step.extension.empty());
    if (gives_output && input != "-") {
      outputs.push_back(paths.join(directory, paths.stem(input).append(extension)));
    }
  }
  return outputs;
}

Strings dependency_files(const Paths& paths, const CommandLine& command_line,
                         const Intent& intent) {
  if (intent.phase != Phase::dependencies && !command_line.has_any({"-MD", "-MMD"})) return {};
  if (command_line.has("-MF")) return {command_line.value_of("-MF")};
  Strings files = intent.outputs;
  if (intent.phase != Phase::dependencies) {
    for (auto& file : files) file = paths.without_extension(file) + ".d";
  }
  return files;
}

bool is_stream(const std::string& path) {
  return path == "-" || starts_with_any(path, {"/dev/std", "/dev/fd/", "/dev/tty", "/proc/"});
}

}  // namespace

InputKind Intent::kind_of(const Paths& paths, std::string_view input) const {
  if (!language.empty()) return language == "cu" ? InputKind::cuda_source : InputKind::host_source;
  const auto extension = to_lower(paths.extension(input));
  if (extension == ".cu") return InputKind::cuda_source;
  if (has(std::array{".c", ".cc", ".cpp", ".cxx"}, extension)) return InputKind::host_source;
  if (has(std::array{".ptx", ".cubin", ".fatbin"}, extension)) return InputKind::device_code;
  return InputKind::linkable;
}

bool is_build_probe(const Machine& machine, const Intent& intent) {
  return has(intent.outputs, "/dev/null") ||
         contains_any(machine.working_directory() + ' ' + join(intent.inputs, " "),
                      {"CMakeScratch", "CMakeTmp", "CompilerId", "cmTC_", "__cmake_determine",
                       "conftest.", "conftest_", "meson-private", ".conf_check_"});
}

Intent intent_of(const Paths& paths, const CommandLine& command_line) {
  Intent intent;
  for (const auto& argument : command_line.arguments()) {
    if (argument.is_operand()) intent.inputs.push_back(argument.value);
    intent.is_uncertain |= argument.is_unknown_option() || argument.option == &newer_option;
  }
  if (intent.inputs.empty() && !command_line.has("-l")) return intent;

  const PhaseOption& step = last_step(command_line);
  intent.phase = step.phase;
  intent.language = command_line.value_of("-x");
  if (!intent.builds()) return intent;
  intent.is_dry_run = command_line.has("--dryrun");
  intent.runs_program = command_line.has("-run") && step.phase == Phase::link;
  intent.links_device_code =
      step.phase == Phase::link || (step.phase != Phase::object && command_line.has("-dlink"));
  intent.compiles_cuda = std::ranges::any_of(intent.inputs, [&](const std::string& input) {
    return intent.kind_of(paths, input) == InputKind::cuda_source;
  });
  intent.outputs = command_line.has("-o") ? Strings{command_line.value_of("-o")}
                                          : default_outputs(paths, command_line, step, intent);
  std::erase(intent.outputs, "-");
  intent.dependency_files = dependency_files(paths, command_line, intent);
  const bool prints_result = step.phase == Phase::preprocess && intent.outputs.empty();
  intent.is_repeatable =
      !intent.is_dry_run && !prints_result && !is_stream(command_line.value_of("-o")) &&
      !is_stream(command_line.value_of("-MF")) && std::ranges::none_of(intent.inputs, is_stream);
  return intent;
}

}  // namespace nvcc_shim
