#include "driver/plan/host_flags.hpp"

#include "driver/command/tokenizers.hpp"

namespace nvcc_shim {
namespace {

bool affects_headers(std::string_view flag) {
  return starts_with_any(flag, {"--sysroot=/", "--gcc-toolchain=", "--gcc-install-dir=",
                                "--target=", "-stdlib=", "-std=", "-B/", "-U_GNU_SOURCE",
                                "-D__STRICT_ANSI__", "-D_ALLOW_UNSUPPORTED", "-D__NV_NO_HOST"});
}

Strings header_flags(const Machine& machine, const CommandLine& command_line) {
  Strings flags;
  for (const Argument& argument : command_line.arguments()) {
    if (argument.is_any({"-allow-unsupported-compiler", "-std", "-stdlib", "-target-dir"})) {
      argument.append_words(flags);
    } else if (argument.is_any({"-D", "-U"}) && argument.value.starts_with('_')) {
      const auto flag = std::string(argument.option->short_name) + argument.value;
      if (affects_headers(flag)) flags.push_back(flag);
    }
  }
  for (const auto& word : host_flags(machine, command_line)) {
    if (affects_headers(word)) append(flags, {"-Xcompiler", word});
  }
  return flags;
}

}  // namespace

Strings host_flags(const Machine& machine, const CommandLine& command_line) {
  Strings flags;
  for (const Argument& argument : command_line.arguments()) {
    if (!argument.is_for_host_compiler()) continue;
    for (auto& word : split(argument.value, ", \"")) {
      const bool is_file = word.starts_with('@') && machine.is_file(word.substr(1));
      if (is_file)
        append(flags, split_shell_words(machine.read_file(word.substr(1), 1 << 20).value_or("")));
      flags.push_back(std::move(word));
    }
  }
  return flags;
}

CompileTest compile_test_for(Context& context, const Plan& plan, const CommandLine& command_line) {
  const Machine& machine = context.machine;
  CompileTest test{context.toolkit(), plan.nvcc.environment, header_flags(machine, command_line)};
  for (const Argument& argument : command_line.arguments()) {
    if (!argument.is("-isystem")) continue;
    for (const auto& directory : split_path_list(Os::posix, argument.value)) {
      const bool holds_a_library =
          is_plain_path(Os::posix, directory) &&
          (machine.exists(directory + "/bits") || machine.exists(directory + "/features.h"));
      if (holds_a_library) test.include_dirs.push_back(machine.absolute(directory));
    }
  }
  return test;
}

bool asks_for_lto(const Strings& flags) {
  const auto last = std::ranges::find_last_if(flags, is_lto_flag);
  return !last.empty() && !has(last, "-fno-lto");
}

}  // namespace nvcc_shim
