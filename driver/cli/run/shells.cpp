#include "driver/cli/run/shells.hpp"

#include <utf8.h>

namespace nvcc_shim {
namespace {

using MaybeValue = std::optional<std::string>;

// Git Bash and MSYS2 keep it with colons, and convert it for each Windows program.
bool needs_cygpath(const Machine& machine, const std::string& name) {
  return machine.is_windows() && name == "PATH";
}

// Each line ends with a semicolon, so that `eval` works without quotes too.
std::string for_sh(const Machine& machine, const std::string& name, const MaybeValue& value) {
  if (!value) return formatted("unset {};", name);
  const auto word = quote_argument(Os::posix, *value);
  return formatted("export {}={};", name,
                   needs_cygpath(machine, name) ? formatted("\"$(cygpath -p {})\"", word) : word);
}

// fish splits PATH at its colons by itself.
std::string for_fish(const Machine& machine, const std::string& name, const MaybeValue& value) {
  if (!value) return formatted("set -e {};", name);
  const auto word = formatted("'{}'", with_backslash_before(*value, "\\'"));
  return formatted("set -gx {} {};", name,
                   needs_cygpath(machine, name) ? formatted("(cygpath -p {})", word) : word);
}

// A line of a batch file.
std::string for_cmd(const Machine& machine, const std::string& name, const MaybeValue& value) {
  constexpr std::size_t longest_line = 8191;
  const auto text = name + '=' + value.value_or("");
  if (contains_any_of(text, "\r\n") || text.size() + 8 > longest_line) {
    throw Error(
        formatted("cmd.exe cannot set {}, which has a line break or is too long; use "
                  "PowerShell or `nvcc-shim run`",
                  name));
  }
  if (!machine.can_encode(text, CodePage::console)) {
    throw Error(
        formatted("{} has characters that this console's code page lacks; run `chcp 65001` "
                  "first",
                  name));
  }
  std::string line = "@set \"";
  bool is_quoted = true;  // a quote in the value ends that
  for (const char c : text) {
    if (c == '"') is_quoted = !is_quoted;
    if (c == '%') line += '%';
    if (!is_quoted && has(std::string_view("&|<>^()"), c)) line += '^';
    line += c;
  }
  return line + '"';
}

// In ASCII: PowerShell decodes a program's output by a setting, and takes curly quotes for quotes.
std::string for_powershell(const Machine& /*machine*/, const std::string& name,
                           const MaybeValue& value) {
  if (!value) return formatted("${{env:{}}} = $null;", name);
  if (!is_utf8(*value))
    throw Error(formatted("PowerShell cannot set {}, which is not UTF-8", name));
  std::string text;
  for (const char16_t unit : utf8::utf8to16(*value)) {
    if (unit < u' ' || unit > u'~') {
      text += formatted("$([char]{})", int{unit});
    } else {
      if (has(std::u16string_view(u"`$\""), unit)) text += '`';
      text += static_cast<char>(unit);
    }
  }
  return formatted("${{env:{}}} = \"{}\";", name, text);
}

// For the file that GITHUB_ENV names, which cannot unset. An empty setting counts as absent.
std::string for_github(const Machine& /*machine*/, const std::string& name,
                       const MaybeValue& value) {
  const auto text = value.value_or("");
  if (!contains_any_of(text, "\r\n")) return name + '=' + text;
  return formatted("{0}<<{1}\n{2}\n{1}", name, "END_" + digest(text), text);
}

constexpr auto shells = std::to_array<Shell>({
    {"bash zsh sh", for_sh},
    {"fish", for_fish},
    {"cmd", for_cmd, true},
    {"powershell pwsh", for_powershell},
    {"github", for_github},
});

}  // namespace

Shell shell_named(const std::string& name) {
  Strings names;
  for (const Shell& shell : shells) {
    if (is_listed(shell.names, to_lower(name))) return shell;
    append(names, split(shell.names, " "));
  }
  throw Error(formatted("there is no shell '{}'; the names are {}", name, join(names, ", ")));
}

// Not SHELL: a script in bash may belong to a user of fish.
std::string calling_shell(const Machine& machine) {
  if (!machine.is_windows()) {
    const auto parent = machine.parent_name();
    return is_listed("fish pwsh csh tcsh", parent) ? parent : "sh";
  }
  if (machine.environment().find("MSYSTEM")) return "bash";
  return machine.environment().find("PROMPT") ? "cmd" : "powershell";
}

}  // namespace nvcc_shim
