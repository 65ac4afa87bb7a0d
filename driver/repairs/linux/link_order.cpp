#include "driver/repairs/linux/link_order.hpp"

#include "driver/command/tokenizers.hpp"
#include "driver/repairs/substitutes.hpp"

namespace nvcc_shim {
namespace {

// nvcc escapes $ and the apostrophe in these values, and leaves the rest to the shell.
std::string tool_value(std::string_view text) {
  const auto word = replace_all(text, "\\$", "$");
  if (contains_any_of(word, "'\"`\\\n")) reject_path(word, "it cannot be passed with -Xlinker");
  return contains_any_of(word, " \t,;&|<>()*?[]#~") ? '"' + word + '"' : word;
}

// nvlink needs it too, for its device code.
Arguments input_in_order(const std::string& word) {
  Arguments arguments{Argument::of("-Xlinker", tool_value(word))};
  if (!word.ends_with(".so") && !is_versioned_library(word)) {
    arguments.push_back(Argument::of("-Xnvlink", tool_value(word)));
  }
  return arguments;
}

}  // namespace

Arguments linker_arguments(std::string_view flag) {
  Arguments arguments;
  for (const auto& item : split(flag.substr(4), ","))
    arguments.push_back(Argument::of("-Xlinker", tool_value(item)));
  return arguments;
}

bool is_versioned_library(std::string_view path) {
  const auto at = path.rfind(".so.");
  return at != std::string_view::npos && at + 4 < path.size() &&
         path.find_first_not_of("0123456789.", at + 4) == std::string_view::npos;
}

void keep_link_order(RepairContext& call) {
  if (call.intent.phase != Phase::link) return;
  bool is_past_files = false;
  call.command_line.rewrite([&](const Argument& argument) -> std::optional<Arguments> {
    const bool is_linkable = argument.is_operand() &&
                             call.intent.kind_of(call.paths, argument.value) == InputKind::linkable;
    is_past_files |= argument.is_any({"-l", "-Xlinker"}) ||
                     (is_linkable && is_versioned_library(argument.value));
    // Any other file is for nvcc to reject.
    if (is_linkable && is_past_files &&
        (is_versioned_library(argument.value) || has(std::array{".o", ".obj", ".a", ".lib", ".so"},
                                                     call.paths.extension(argument.value)))) {
      return input_in_order(argument.value);
    }
    if (!argument.is("-l")) return {};
    Arguments arguments;
    for (const auto& name : split_path_list(Os::posix, argument.value))
      append(arguments, input_in_order("-l" + name));
    return arguments;
  });
  // nvcc refuses to link when it sees no input of its own.
  if (std::ranges::none_of(call.command_line.arguments(), &Argument::is_operand)) {
    const auto folder =
        call.plan.add_folder(call.context, "input", {{"empty.a", {FileKind::text, "!<arch>\n"}}});
    call.command_line.prepend({.value = folder + "/empty.a"});
  }
}

}  // namespace nvcc_shim
