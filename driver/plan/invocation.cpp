#include "driver/plan/invocation.hpp"

#include "driver/command/tokenizers.hpp"

namespace nvcc_shim {
namespace {

// Windows takes 32,767 characters, quotes included. Linux takes at least 128 KiB, pointers
// included.
bool is_too_long(Os os, const Strings& words) {
  std::size_t size = 0;
  for (const auto& word : words) size += word.size() + (os == Os::windows ? 3 : 1 + sizeof(char*));
  return size > (os == Os::windows ? 30'000U : 120'000U);
}

// An option cannot take its value from across the edge of a file.
std::size_t length_of_group(const Strings& words, std::size_t at) {
  const Option* option = find_option(words[at]);
  return option && option->arity != Arity::flag && at + 1 < words.size() ? 2 : 1;
}

void move_to_options_files(Context& context, Invocation& invocation) {
  const Machine& machine = context.machine;
  Strings& words = invocation.command.arguments;
  Strings shortened;
  std::string text;
  const auto end_file = [&] {
    if (text.empty()) return;
    const auto file = context.temp_dir.file(formatted("options-{}", shortened.size()));
    invocation.options_files[file] = {FileKind::text, machine.encode(text, CodePage::ansi)};
    append(shortened, {"--options-file", file});
    text.clear();
  };
  for (std::size_t at = 0, length = 0; at < words.size(); at += length) {
    length = length_of_group(words, at);
    const auto first = options_file_word(machine.os(), words[at]);
    const auto last = options_file_word(machine.os(), words[at + length - 1]);
    if (first && last) {
      text += *first + (length == 2 ? ' ' + *last : "") + '\n';
      continue;
    }
    end_file();
    for (std::size_t i = at; i < at + length; ++i) shortened.push_back(words[i]);
  }
  end_file();
  words = std::move(shortened);
}

}  // namespace

Invocation invocation_of(Context& context, const Plan& plan) {
  Invocation invocation{plan.nvcc};
  if (!plan.command_line) return invocation;
  Command& command = invocation.command;
  command.arguments = plan.command_line->words();
  const bool is_flat = plan.command_line->is_flat();
  if (is_flat) {
    for (const auto* name : flag_variables) command.environment.unset(name);
  }
  if (plan.threads > 1) {
    // ccache leaves this variable out of its key, which must not depend on how busy we are.
    const auto flag = formatted("--threads={}", plan.threads);
    if (plan.launcher.empty()) {
      command.arguments.push_back(flag);
    } else {
      command.environment.set(flag_variables.back(), flag);
    }
  }
  if ((context.machine.is_windows() || is_flat) &&
      is_too_long(context.paths.os, command.arguments)) {
    move_to_options_files(context, invocation);
  }
  if (!plan.launcher.empty()) {
    command.arguments.insert(command.arguments.begin(),
                             std::exchange(command.program, plan.launcher));
    command.name.clear();
  }
  return invocation;
}

Strings describe(Context& context, const Plan& plan) {
  const Os os = context.paths.os;
  const Command command = invocation_of(context, plan).command;
  const Environment& before = context.machine.environment();
  Strings lines = plan.decisions;
  for (const auto& name : before.names()) {
    if (!command.environment.find(name)) lines.push_back("unset " + name);
  }
  for (const auto& name : command.environment.names()) {
    const auto value = command.environment.get(name);
    if (before.find(name) == value || name.starts_with("_NVCC_SHIM_")) continue;
    lines.push_back(formatted("set {}={}", name, quote_argument(os, value)));
  }
  lines.push_back(formatted("run {} {}", quote_argument(os, command.program),
                            quote_arguments(os, command.arguments)));
  for (const auto& [from, to] : plan.moves)
    lines.push_back("move " + quote_arguments(os, {from, to}));
  return lines;
}

}  // namespace nvcc_shim
