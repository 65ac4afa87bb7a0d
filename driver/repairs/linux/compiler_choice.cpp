#include "driver/repairs/linux/compiler_choice.hpp"

#include "driver/command/tokenizers.hpp"
#include "driver/plan/host_flags.hpp"
#include "env/gcc/compiler_search.hpp"

namespace nvcc_shim {
namespace {

// Of a missing compiler only the path is known. Nothing unless it reads like a plain driver for
// this computer: a wrapper's flags and a cross compiler's target would be guesses.
std::optional<std::string> target_of(const RepairContext& call, const Compiler& broken) {
  if (!broken.target.empty()) return broken.target;
  const auto path = to_lower(requested_compiler(call.context, call.plan).value_or(""));
  const auto native = call.machine.architecture();
  const auto names_other_machine = [&](const std::string& word) {
    return word != native &&
           starts_with_any(word, {"aarch", "arm", "x86_64", "i686", "ppc", "powerpc", "riscv",
                                  "s390", "mips", "sbsa", "tegra", "jetson", "qnx", "android",
                                  "ndk", "mingw", "musl", "cross"});
  };
  const auto name = call.paths.name(path);
  const Strings words = split(name, "-.0123456789");
  const bool is_driver =
      words.empty() || call.machine.is_directory(path) ||
      has(std::array{"gcc", "g++", "cc", "c++", "clang", "clang++", "bin"}, words.back());
  const bool has_other_prefix = words.size() > 1 && !name.starts_with(native);
  if (!is_driver || has_other_prefix ||
      std::ranges::any_of(split(path, "/-."), names_other_machine) ||
      call.command_line.has("-target-dir")) {
    return {};
  }
  return native + "-linux-gnu";
}

std::optional<std::string> first_starting(const Strings& flags, Words starts) {
  const auto found =
      std::ranges::find_if(flags, [&](const auto& flag) { return starts_with_any(flag, starts); });
  return found == flags.end() ? std::nullopt : std::optional(*found);
}

// These tie an object to one release of the compiler's runtime library or of its linker plugin.
std::optional<std::string> flag_tied_to_release(const RepairContext& call, const Compiler& broken,
                                                const Strings& flags) {
  if (call.intent.phase < Phase::object || !broken.compiles_cpp) return {};
  if (broken.family == Compiler::Family::gcc && asks_for_lto(flags) &&
      call.context.settings.disables("lto"))
    return "-flto";
  return first_starting(
      flags, {"--coverage", "-coverage", "-fprofile-arcs", "-fprofile-generate", "-ftest-coverage",
              "-fprofile-instr-generate", "-fcondition-coverage"});
}

bool links_only_own_objects(const RepairContext& call) {
  return call.intent.phase == Phase::link &&
         std::ranges::none_of(call.intent.inputs, [&](const auto& input) {
           return call.intent.kind_of(call.paths, input) == InputKind::linkable;
         });
}

std::optional<Compiler> first_that_works(const RepairContext& call, const CompileTest& test,
                                         const std::string& target,
                                         std::optional<Compiler::Family> family) {
  const Prober& prober = call.context.prober;
  Strings key{"choice", target, family ? std::to_string(std::to_underlying(*family)) : ""};
  for (const auto* name : preferred_compiler_variables) key.push_back(call.environment.get(name));
  append(key, test.key());
  Strings dependencies = compiler_directories(call.machine, call.environment);
  append(dependencies, {test.toolkit.nvcc, host_config_path(call.machine, test.toolkit)});
  const Strings chosen = prober.cache.get_or_run(key, dependencies, [&] {
    const HostLimits limits = host_limits(prober, test.toolkit);
    ProbeCache::Result choice;
    for (const Compiler& candidate : installed_compilers(prober, call.environment)) {
      if (!is_same_target(candidate.target, target) || !candidate.is_within(limits) ||
          family.value_or(candidate.family) != candidate.family) {
        continue;
      }
      const CompileTestResult result = run_compile_test(prober, test, candidate);
      append(choice.dependencies, candidate.parts);
      choice.is_cacheable &= result != CompileTestResult::unknown && candidate.wrapped.empty();
      if (result != CompileTestResult::works) continue;
      choice.fields = {candidate.program};
      break;
    }
    return choice;
  });
  if (chosen.empty()) return {};
  return describe_compiler(prober, call.environment, chosen.front());
}

}  // namespace

std::expected<Replacement, std::string> choose_replacement(const RepairContext& call,
                                                           const Compiler& broken) {
  const auto target = target_of(call, broken);
  if (!target) return std::unexpected("");
  const auto added = wrapper_flags(call.context.prober, call.environment, broken);
  if (!added)
    return std::unexpected("it is a wrapper whose flags cannot be passed to another compiler");

  CompileTest test = compile_test_for(call.context, call.plan, call.command_line);
  Strings flags = added->before;
  append(flags, added->after);
  for (const auto& flag : flags)
    append(test.flags, {"-Xcompiler", host_compiler_value(Os::posix, flag)});
  const auto from_wrapper = join(flags, " ");
  append(flags, host_flags(call.machine, call.command_line));

  const auto tied = flag_tied_to_release(call, broken, flags);
  if (tied && !links_only_own_objects(call)) {
    return std::unexpected(
        formatted("with {}, another compiler's objects would not fit the link", *tied));
  }
  // GCC and Clang each have their own runtime libraries for these.
  auto family_flag = broken.compiles_cpp
                         ? first_starting(flags, {"-fsanitize", "-fopenmp", "-flto", "-stdlib="})
                         : std::nullopt;
  if (tied) family_flag = tied;
  const auto compiler = first_that_works(
      call, test, *target, family_flag.transform([&](const auto&) { return broken.family; }));
  if (compiler) return Replacement{*compiler, *added, tied.has_value()};
  const auto needed = family_flag.value_or(from_wrapper);
  return std::unexpected(needed.empty() ? ""
                                        : "no other installed compiler works and keeps " + needed);
}

}  // namespace nvcc_shim
