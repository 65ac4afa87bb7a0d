#include "driver/command/gcc_command.hpp"

namespace nvcc_shim {
namespace {

constexpr auto gcc_flags = std::to_array<OptionName>({"-c", "-E", "-M", "-MM", "-MD", "-MMD"});
constexpr auto gcc_options = std::to_array<OptionName>(
    {"-o", "-x", "-I", "-isystem", "-include", "-D", "-U", "-L", "-l", "-MF", "-MT", "-Xlinker"});

// Their values may look like options.
bool takes_next_word(std::string_view word) {
  return is_listed(
      "-Xassembler -Xclang -Xpreprocessor -mllvm -MQ -iquote -idirafter -imacros -isysroot "
      "-include-pch --param --sysroot -target -T -u -z -B",
      word);
}

}  // namespace

CommandLine parse_gcc_command(const Strings& words) {
  Arguments arguments;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    const bool is_last = i + 1 == words.size();
    const auto name = [](OptionName known) { return known.option->short_name; };
    const auto flag = std::ranges::find(gcc_flags, word, name);
    const auto option = std::ranges::find_if(
        gcc_options, [&](OptionName known) { return word.starts_with(name(known)); });
    if (takes_next_word(word) && !is_last) {
      append(arguments, {{.value = word}, {.value = words[++i]}});
    } else if (flag != gcc_flags.end()) {
      arguments.push_back(Argument::of(*flag));
    } else if (option != gcc_options.end() && word != name(*option)) {
      arguments.push_back(Argument::of(*option, word.substr(name(*option).size())));
      arguments.back().separator = Argument::Separator::attached;
    } else if (option != gcc_options.end() && !is_last) {
      arguments.push_back(Argument::of(*option, words[++i]));
    } else {
      arguments.push_back({.value = word});
    }
  }
  return CommandLine(std::move(arguments));
}

}  // namespace nvcc_shim
