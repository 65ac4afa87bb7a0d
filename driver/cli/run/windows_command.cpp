// Finds and starts a command as cmd.exe does.
#include "driver/cli/run/run.hpp"
#include "env/os/command_shell.hpp"

namespace nvcc_shim {
namespace {

std::optional<std::string> search(const Machine& machine, const std::string& name,
                                  const Environment& environment) {
  const Paths paths = machine.paths();
  Strings folders;
  if (paths.has_directory(name) || !environment.find("NoDefaultCurrentDirectoryInExePath"))
    folders.emplace_back();
  if (!paths.has_directory(name)) append(folders, environment.get_list("PATH"));
  Strings extensions = split(to_lower(environment.get("PATHEXT")), ";");
  if (extensions.empty()) extensions = {".com", ".exe", ".bat", ".cmd"};
  if (!paths.extension(name).empty()) extensions.insert(extensions.begin(), "");
  for (const auto& folder : folders) {
    for (const auto& extension : extensions) {
      auto path = machine.absolute(paths.join(folder, name + extension));
      if (machine.is_file(path)) return path;
    }
  }
  return {};
}

// Inside quotes cmd.exe gives no character a meaning, and two quotes keep it inside.
std::string quote_for_cmd(const std::string& word) {
  if (contains_any_of(word, "\r\n")) throw Error("a batch file cannot take a line break");
  if (!word.empty() && !contains_any_of(word, " \t\"&|<>^()")) return word;
  std::string quoted = "\"";
  std::size_t backslashes = 0;
  for (const char c : word + '"') {
    if (c == '"') quoted.append(backslashes, '\\') += '"';
    backslashes = c == '\\' ? backslashes + 1 : 0;
    quoted += c;
  }
  quoted.pop_back();
  return quoted;
}

}  // namespace

void resolve_as_cmd(const Machine& machine, const std::string& name, Command& command) {
  const auto program = search(machine, name, command.environment);
  if (!program) return;
  command.program = *program;
  if (has(std::array{".exe", ".com"}, to_lower(machine.paths().extension(*program)))) return;

  // From a variable, whose value cmd.exe does not search for %NAME% again.
  std::string line = formatted("\"{}\"", *program);
  for (const auto& argument : command.arguments) line += ' ' + quote_for_cmd(argument);
  command.environment.set("_NVCC_SHIM_COMMAND", line);
  command.program = find_cmd(machine);
  command.arguments = {"/d", "/v:off", "/s", "/c", "\"%_NVCC_SHIM_COMMAND%\""};
  command.verbatim = true;
}

}  // namespace nvcc_shim
