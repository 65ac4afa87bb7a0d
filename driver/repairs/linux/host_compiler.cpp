// Replaces a host compiler that cannot work with the best installed one that does.
#include "driver/repairs/linux/host_setup.hpp"
#include "env/cuda/host_limits.hpp"
#include "env/gcc/compiler_search.hpp"

namespace nvcc_shim {
namespace {

std::string target_of(const RepairContext& call, const Compiler& compiler) {
  if (!compiler.target.empty()) return compiler.target;
  // A cross compiler that is missing still has its target in its name.
  const auto name = call.paths.name(requested_compiler(call.context, call.plan).value_or(""));
  return name.contains("-linux") ? name : call.machine.architecture() + "-linux-gnu";
}

std::optional<Compiler> choose_replacement(const RepairContext& call, const Compiler& broken) {
  const Prober& prober = call.context.prober;
  const CompileTest test = compile_test_for(call);
  const auto target = target_of(call, broken);
  Strings key{"choice", target};
  for (const auto* name : preferred_compiler_variables) key.push_back(call.environment.get(name));
  append(key, test.key());
  Strings dependencies = compiler_directories(call.machine, call.environment);
  append(dependencies, {test.toolkit.nvcc, host_config_path(call.machine, test.toolkit)});

  const Strings chosen = prober.cache.get_or_run(key, dependencies, [&] {
    const HostLimits limits = host_limits(prober, test.toolkit);
    ProbeCache::Result choice;
    for (const Compiler& candidate : installed_compilers(prober, call.environment)) {
      if (!is_same_target(candidate.target, target) || !candidate.is_within(limits)) continue;
      const CompileTestResult result = run_compile_test(prober, test, candidate.program);
      append(choice.dependencies, candidate.parts);
      choice.is_cacheable &= result.outcome != CompileTestResult::Outcome::unknown;
      if (!result.works()) continue;
      choice.fields = {candidate.program};
      break;
    }
    return choice;
  });
  if (chosen.empty()) return {};
  return describe_compiler(prober, call.environment, chosen.front());
}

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

}  // namespace

void repair_host_compiler(RepairContext& call) {
  if (!call.intent.builds() || call.toolkit.include_dir.empty()) return;
  // Only CUDA sources go through nvcc's front end. Any C++ compiler will do for the rest.
  const CompileTestResult result =
      call.intent.compiles_cuda ? test_compiler_in_effect(call) : CompileTestResult();
  const bool is_usable = result.outcome == CompileTestResult::Outcome::unknown
                             ? !compiler_in_effect(call).is_unusable()
                             : result.works();
  const bool lacks_linker =
      call.intent.phase == Phase::link && !find_host_linker(call.context, call.plan);
  if (is_usable && !lacks_linker) {
    call.plan.math_clashes = result.clashes;
    return;
  }
  const Compiler current = compiler_in_effect(call);
  const auto replacement = choose_replacement(call, current);
  if (!replacement) return;

  call.warn(
      Code::compiler_changed,
      formatted("{}; compiling with {} instead", problem_with(call, current), replacement->program),
      "Set that compiler in the build to silence this warning.");
  const auto linker = linker_to_keep(call, current, *replacement);
  call.command_line.set("-ccbin",
                        linker ? compiler_and_linker_folder(call, replacement->program, *linker)
                               : replacement->program);
  call.plan.host_compiler = replacement->program;
}

}  // namespace nvcc_shim
