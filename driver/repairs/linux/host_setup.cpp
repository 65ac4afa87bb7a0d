#include "driver/repairs/linux/host_setup.hpp"

#include "driver/command/tokenizers.hpp"

namespace nvcc_shim {
namespace {

bool affects_headers(std::string_view flag) {
  return starts_with_any(flag, {"--sysroot=/", "--gcc-toolchain=", "--gcc-install-dir=",
                                "--target=", "-stdlib=", "-std=", "-B/", "-U_GNU_SOURCE",
                                "-D__STRICT_ANSI__", "-D_ALLOW_UNSUPPORTED", "-D__NV_NO_HOST"});
}

// Then a compile test would need more of the command than we can pick out, and would fail a good
// compiler.
bool brings_its_own_headers(const CommandLine& command_line) {
  return std::ranges::any_of(command_line.arguments(), [](const Argument& argument) {
    if (!argument.is_for_host_compiler()) return argument.is("-noprof");
    const auto& flags = argument.value;
    return flags.contains("-nostdinc") ||
           (flags.contains("sysroot") && !flags.contains("sysroot=/"));
  });
}

Strings header_flags(const CommandLine& command_line) {
  Strings flags;
  for (const Argument& argument : command_line.arguments()) {
    if (argument.is_any({"-allow-unsupported-compiler", "-std", "-stdlib", "-target-dir"})) {
      argument.append_words(flags);
    } else if (argument.is_any({"-D", "-U"}) && argument.value.starts_with('_')) {
      const auto flag = std::string(argument.option->short_name) + argument.value;
      if (affects_headers(flag)) flags.push_back(flag);
    } else if (argument.is_for_host_compiler()) {
      for (const auto& word : split(argument.value, ", ")) {
        if (affects_headers(word)) append(flags, {"-Xcompiler", word});
      }
    }
  }
  return flags;
}

}  // namespace

Compiler compiler_in_effect(const RepairContext& call) {
  const auto program = find_host_compiler(call.context, call.plan);
  return program ? describe_compiler(call.context.prober, call.environment, *program) : Compiler();
}

CompileTest compile_test_for(const RepairContext& call) {
  CompileTest test{call.toolkit, call.environment, header_flags(call.command_line)};
  for (const Argument& argument : call.command_line.arguments()) {
    if (!argument.is("-isystem")) continue;
    for (const auto& directory : split_path_list(Os::posix, argument.value)) {
      const bool holds_a_library =
          is_plain_path(Os::posix, directory) && (call.machine.exists(directory + "/bits") ||
                                                  call.machine.exists(directory + "/features.h"));
      if (holds_a_library) test.include_dirs.push_back(call.machine.absolute(directory));
    }
  }
  return test;
}

CompileTestResult test_compiler_in_effect(const RepairContext& call) {
  const auto program = find_host_compiler(call.context, call.plan);
  if (!program || brings_its_own_headers(call.command_line)) return {};
  return run_compile_test(call.context.prober, compile_test_for(call), *program);
}

}  // namespace nvcc_shim
