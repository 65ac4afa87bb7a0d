// Replaces a host compiler that cannot work with the best installed one that does.
#include "driver/plan/host_flags.hpp"
#include "driver/repairs/linux/compiler_choice.hpp"

namespace nvcc_shim {
namespace {

// The project's C++ objects may need the newer libstdc++, and CMake takes its library folders from
// nvcc's link line. So the user's compiler still links, unless it is the older one.
std::optional<std::string> linker_to_keep(const RepairContext& call, const Compiler& broken,
                                          const Compiler& replacement) {
  const bool is_older = broken.family == replacement.family && broken.major < replacement.major;
  if (call.intent.phase != Phase::link || !broken.compiles_cpp || is_older) return {};
  return find_host_linker(call.context, call.plan);
}

// Given a folder, nvcc compiles with its gcc and links with its g++. CMake records the linker
// that -v shows, so the output names the real programs and nothing depends on this folder later.
std::string compiler_and_linker_folder(RepairContext& call, const std::string& compiler,
                                       const std::string& linker) {
  const auto script = [](const std::string& program) -> PlannedFile {
    return {FileKind::script,
            formatted("#!/bin/sh\nexec {} \"$@\"\n", quote_argument(Os::posix, program))};
  };
  auto folder = call.plan.add_folder(call.context, "host",
                                     {{"gcc", script(compiler)}, {"g++", script(linker)}});
  call.plan.aliases.push_back({formatted("\"{}\"/gcc", folder), formatted("\"{}\"", compiler)});
  call.plan.aliases.push_back({formatted("\"{}\"/g++", folder), formatted("\"{}\"", linker)});
  return folder;
}

std::string problem_with(const RepairContext& call, const Compiler& broken) {
  if (broken.program.empty()) {
    return formatted("the host compiler '{}' was not found",
                     requested_compiler(call.context, call.plan).value_or("gcc"));
  }
  if (broken.compiles_cpp && call.intent.phase == Phase::link &&
      !find_host_linker(call.context, call.plan)) {
    return "there is no g++ to link with";
  }
  if (!broken.compiles_cpp) return formatted("{} cannot compile C++", broken.program);
  return formatted("{} does not work with {} ({})", call.toolkit.title(), broken.title(),
                   broken.program);
}

// Only CUDA sources go through nvcc's front end. Any C++ compiler will do for the rest.
bool is_broken(const RepairContext& call, const Compiler& compiler) {
  if (compiler.is_unusable()) return true;
  if (call.intent.phase == Phase::link && !find_host_linker(call.context, call.plan)) return true;
  return call.intent.compiles_cuda &&
         run_compile_test(call.context.prober,
                          compile_test_for(call.context, call.plan, call.command_line),
                          compiler) == CompileTestResult::fails;
}

void pass_on(CommandLine& command_line, const WrapperFlags& flags) {
  const auto argument = std::bind_front(Argument::for_host_compiler, Os::posix);
  for (const auto& flag : std::views::reverse(flags.before)) command_line.prepend(argument(flag));
  for (const auto& flag : flags.after) command_line.append(argument(flag));
}

}  // namespace

void repair_host_compiler(RepairContext& call) {
  if (!call.remedy() || !call.intent.builds() || call.toolkit.include_dir.empty()) return;
  const Compiler current = describe_host_compiler(call.context, call.plan);
  if (!is_broken(call, current)) return;
  const auto replacement = choose_replacement(call, current);
  if (!replacement) {
    if (replacement.error().empty()) return;
    call.cannot_repair({Code::compiler_unsupported,
                        formatted("{}, and {}", problem_with(call, current), replacement.error()),
                        "Build the whole project with a compiler that this CUDA supports; "
                        "`nvcc-shim doctor` lists them."});
    return;
  }
  const auto& program = replacement->compiler.program;
  call.warn(Code::compiler_changed,
            formatted("{}; compiling with {} instead", problem_with(call, current), program),
            "Set that compiler in the build to silence this warning.");
  const auto linker =
      replacement->must_link ? std::nullopt : linker_to_keep(call, current, replacement->compiler);
  pass_on(call.command_line, replacement->flags);
  call.command_line.set("-ccbin",
                        linker ? compiler_and_linker_folder(call, program, *linker) : program);
  call.plan.host_compiler = program;
  // Bazel's PATH has only the folder of the compiler that it chose, which may bring its own.
  if (!call.machine.find_command("as", call.environment)) {
    Strings path = call.environment.get_list("PATH");
    path.push_back(call.paths.parent(program));
    call.environment.set_list("PATH", path);
  }
}

}  // namespace nvcc_shim
