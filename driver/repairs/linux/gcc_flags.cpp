// Flags for gcc or the linker that were given to nvcc bare, as pkg-config and Makefiles do.

#include "driver/command/tokenizers.hpp"
#include "driver/repairs/substitutes.hpp"

namespace nvcc_shim {
namespace {

bool takes_next_word(std::string_view word) {
  return has(std::array{"-iquote", "-idirafter", "-isysroot", "-imacros", "--param", "--sysroot",
                        "-Xpreprocessor", "-Xassembler", "-Xclang", "-z", "-u", "-rpath"},
             word);
}

// gcc rejects most misspellings, but accepts any -Wno-something silently.
bool is_near_nvcc_option(std::string_view word) {
  word = word.substr(0, word.find('='));
  return word.size() > 8 && !word.starts_with("-fsanitize") &&
         std::ranges::any_of(option_table, [&](const Option& option) {
           const auto [shorter, longer] = std::minmax({word.size(), option.short_name.size()});
           return longer - shorter <= 2 && edit_distance(word, option.short_name) <= 2;
         });
}

bool is_gcc_flag(std::string_view word) {
  if (has(std::array{"-m32", "-m64"}, word)) return false;
  const bool has_gcc_form =
      starts_with_any(word, {"-f", "-m", "-W", "-g", "-B", "-static", "-nostd", "-pedantic",
                             "-iquote", "-idirafter", "-isysroot", "--sysroot=", "--param=",
                             "-specs=", "--gcc-toolchain=", "-stdlib=", "-rtlib="}) ||
      has(std::array{"-pthread", "-pipe", "-pie", "-no-pie", "-rdynamic", "-s", "-ansi",
                     "--coverage", "-coverage", "-nodefaultlibs", "-nostartfiles",
                     "-shared-libgcc"},
          word);
  return has_gcc_form && !word.starts_with("-gen") && !is_near_nvcc_option(word);
}

bool is_versioned_library(std::string_view path) {
  const auto at = path.rfind(".so.");
  return at != std::string_view::npos && at + 4 < path.size() &&
         path.find_first_not_of("0123456789.", at + 4) == std::string_view::npos;
}

Argument for_compiler(std::string_view word) {
  return Argument::of("-Xcompiler", host_compiler_value(Os::posix, word));
}

// nvcc escapes $ and the apostrophe in these values, and leaves the rest to the shell.
std::string tool_value(const std::string& word) {
  if (contains_any_of(word, "'\"`\\\n")) reject_path(word, "it cannot be passed with -Xlinker");
  return contains_any_of(word, " \t,;&|<>()*?[]#~") ? '"' + word + '"' : word;
}

class Translator {
 public:
  explicit Translator(RepairContext& call)
      : call_(call),
        toolkit_(call.toolkit),
        is_forwarding_(call.command_line.forwards_unknown_options()),
        links_(call.intent.phase == Phase::link) {}

  std::optional<Arguments> translate(const Argument& argument) {
    std::optional<Arguments> result;
    if (std::exchange(next_is_value_, false)) {
      result = {for_compiler(argument.value)};
    } else {
      result = argument.option ? translate_known(argument) : translate_word(argument);
    }
    if (result) argument.append_words(translated_);
    return result;
  }

  const Strings& translated() const { return translated_; }
  bool has_moved_inputs() const { return keeps_link_order_; }

 private:
  // nvcc puts all files before all -Xlinker flags, and -l after them. So once a flag has gone to
  // the linker, the libraries after it go the same way, and to nvlink for their device code.
  static Arguments library_in_order(const std::string& word) {
    Arguments arguments{Argument::of("-Xlinker", tool_value(word))};
    if (!word.contains(".so")) arguments.push_back(Argument::of("-Xnvlink", tool_value(word)));
    return arguments;
  }

  std::optional<Arguments> translate_known(const Argument& argument) const {
    const auto& value = argument.value;
    if (argument.is("-O") && has(std::array{"s", "z", "g", "fast"}, value)) {
      return Arguments{for_compiler("-O" + value)};
    }
    // nvcc's own kinds of warning, at least those that exist so far.
    if (argument.is("-Werror") && !argument.uses_long_name &&
        !starts_with_any(value, {"all-w", "cross-exec", "reorder", "default-stream",
                                 "missing-launch", "ext-lambda", "deprecated-decl"}) &&
        argument.separator == Argument::Separator::equals && !toolkit_.has_option("-W" + value)) {
      return Arguments{for_compiler("-Werror=" + value)};
    }
    if (argument.is("-std") && value.starts_with("gnu++") &&
        toolkit_.has_option("-std=c++" + value.substr(5))) {
      return Arguments{argument.with_value("c++" + value.substr(5)), for_compiler("-std=" + value)};
    }
    // Later toolkits have these gcc flags as options of their own.
    if (argument.is_any({"-Wconversion", "-fmax-errors", "-stdlib", "-frandom-seed"}) &&
        !toolkit_.has_option(argument.option->long_name) && !is_forwarding_) {
      return Arguments{for_compiler(std::string(argument.option->short_name) +
                                    (value.empty() ? "" : "=" + value))};
    }
    if (!argument.is("-l") || !keeps_link_order_) return {};
    Arguments arguments;
    for (const auto& name : split_path_list(Os::posix, value)) {
      append(arguments, library_in_order("-l" + name));
    }
    return arguments;
  }

  std::optional<Arguments> translate_word(const Argument& argument) {
    const auto& word = argument.value;
    if (argument.is_operand()) return translate_input(word);
    if (word == "-Werror") return Arguments{for_compiler(word)};
    if (toolkit_.has_option(word.substr(0, word.find('=')))) return {};
    if (word.starts_with("-isystem") && !is_forwarding_) {
      return Arguments{Argument::of("-isystem", word.substr(8))};
    }
    next_is_value_ = takes_next_word(word) &&
                     (&argument != &call_.command_line.arguments().back()) &&
                     (&argument + 1)->is_operand();
    if (next_is_value_) return Arguments{for_compiler(word)};
    if (is_forwarding_) return {};
    if (!word.starts_with("-Wl,")) {
      const auto name = word.substr(0, word.find_first_of("=,/"));
      const bool is_for_gcc =
          is_gcc_flag(word) && !toolkit_.has_option(name) &&
          probe_option(call_.context.prober, toolkit_, name) == OptionKind::unknown;
      return is_for_gcc ? std::optional(Arguments{for_compiler(word)}) : std::nullopt;
    }
    if (call_.command_line.has("-forward-unknown-to-host-linker")) return {};
    keeps_link_order_ = links_;
    Arguments arguments;
    for (const auto& item : split(word.substr(4), ",")) {
      arguments.push_back(Argument::of("-Xlinker", tool_value(item)));
    }
    return arguments;
  }

  std::optional<Arguments> translate_input(const std::string& path) {
    if (is_versioned_library(path) && call_.intent.language.empty()) {
      keeps_link_order_ = links_;
      return links_ ? library_in_order(path) : Arguments();
    }
    const bool is_library = path.ends_with(".a") || path.ends_with(".so");
    return is_library && keeps_link_order_ ? std::optional(library_in_order(path)) : std::nullopt;
  }

  RepairContext& call_;
  const Toolkit& toolkit_;
  const bool is_forwarding_;
  const bool links_;
  bool keeps_link_order_ = false;
  bool next_is_value_ = false;
  Strings translated_;
};

}  // namespace

void repair_gcc_flags(RepairContext& call) {
  if (!call.intent.builds() || !call.toolkit.is_known()) return;
  Translator translator(call);
  call.command_line.rewrite(
      [&](const Argument& argument) { return translator.translate(argument); });
  if (translator.translated().empty()) return;
  // nvcc refuses to link when it sees no input of its own.
  if (translator.has_moved_inputs() &&
      std::ranges::none_of(call.command_line.arguments(), &Argument::is_operand)) {
    const auto folder =
        call.plan.add_folder(call.context, "input", {{"empty.a", {FileKind::text, "!<arch>\n"}}});
    call.command_line.append({.value = folder + "/empty.a"});
  }
  call.note(
      formatted("{} is passed to the host compiler or linker", join(translator.translated(), " ")));
  call.plan.intent = intent_of(call.paths, call.command_line);
}

}  // namespace nvcc_shim
