// nvcc splits an -Xcompiler value at every comma, also inside -Wl,-z,now or -fsanitize=a,b.
#include "driver/command/tokenizers.hpp"
#include "driver/repairs/linux/link_order.hpp"

namespace nvcc_shim {
namespace {

bool is_compiler_flag(std::string_view item) {
  const bool is_long = item.size() > 3 && item[0] == '-';
  return (is_long && has(std::string_view("fWm"), item[1])) || item == "-pthread" || item == "-g" ||
         item.starts_with("-D") || item.starts_with("-I");
}

// Whether `item` is the rest of the last flag in `before`.
bool continues(const Machine& machine, std::string_view before, const std::string& item) {
  const auto flag = before.substr(before.rfind(' ') + 1);
  const auto name = flag.substr(0, flag.find("\\,"));
  if (name == "-Wl" || name == "-Wp" || name == "-Wa") {
    return name == flag || !is_compiler_flag(item);
  }
  const bool has_list = name.starts_with("-f") && name.contains('=');
  return has_list && is_letter(item.front()) && !machine.exists(item);
}

Strings rejoined(const Machine& machine, const Strings& items) {
  Strings joined;
  for (const auto& item : items) {
    if (!joined.empty() && continues(machine, joined.back(), item)) {
      joined.back() += "\\," + item;
    } else {
      joined.push_back(item);
    }
  }
  return joined;
}

// -Xcompiler's flags come before every file, and the shell would expand their $ORIGIN. Nothing if
// the text is meant for the shell.
std::optional<Arguments> with_linker_flags_apart(const Strings& items) {
  Arguments arguments;
  for (const auto& item : items) {
    // The loader's own names.
    auto rest = item;
    for (const auto* name :
         {"$ORIGIN", "${ORIGIN}", "$LIB", "${LIB}", "$PLATFORM", "${PLATFORM}"}) {
      rest = replace_all(rest, name, "");
    }
    if (contains_any_of(rest, "$`")) return {};
    for (const auto& word : split_shell_words(replace_all(item, "\\,", ","))) {
      append(arguments, word.starts_with("-Wl,")
                            ? linker_arguments(word)
                            : Arguments{Argument::for_host_compiler(Os::posix, word)});
    }
  }
  return arguments;
}

}  // namespace

void repair_split_flags(RepairContext& call) {
  // Clang only warns of a lone -Wl, and knows some of the linker's words.
  const auto may_work = [&](const std::string& value) {
    return !call.remedy() && contains_any(value, {"-Wl,", "-Wp,", "-Wa,"}) &&
           describe_host_compiler(call.context, call.plan).family == Compiler::Family::clang;
  };
  bool has_linker_words = false;
  call.command_line.rewrite([&](const Argument& argument) -> std::optional<Arguments> {
    const auto& value = argument.value;
    // A flag whose commas are escaped already is as its author wants it.
    if (!argument.is("-Xcompiler") || !value.contains(',') || value.contains("\\,")) return {};
    const Strings items = split_list_value(value);
    const Strings joined = rejoined(call.machine, items);
    if (joined.size() == items.size() || may_work(value)) return {};
    call.note(formatted("{} is not split at the commas inside a flag", value));
    const bool links = call.intent.phase == Phase::link && value.contains("-Wl,");
    auto apart = links ? with_linker_flags_apart(joined) : std::nullopt;
    has_linker_words |= apart.has_value();
    return apart ? apart : Arguments{argument.with_value(join(joined, ","))};
  });
  if (has_linker_words) keep_link_order(call);
}

}  // namespace nvcc_shim
