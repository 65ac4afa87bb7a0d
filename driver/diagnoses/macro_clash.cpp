// A macro with a name that a library's header uses for something else.
#include "driver/compat/project_sources.hpp"
#include "driver/diagnoses/rules.hpp"
#include "driver/scan/log_line.hpp"
#include "driver/scan/missing_names.hpp"

namespace nvcc_shim {
namespace {

constexpr std::size_t max_source_files = 300;
constexpr std::size_t largest_source = 8 << 20;

using MacroPlaces = std::map<std::string, std::string>;

// Adds the file's macros, and gives the headers that it includes.
Strings read_directives(const Machine& machine, const std::string& file, MacroPlaces& macros) {
  const auto text = machine.read_file(file, largest_source).value_or("");
  Strings headers;
  for (const auto& [keyword, operand, line, number] : directives_in(text)) {
    if (keyword == "define")
      macros.emplace(operand.substr(0, operand.find('(')),
                     formatted("at {}, line {}", file, number));
    if (keyword != "include") continue;
    headers.push_back(operand);
    if (!equal_ignoring_case(operand, "windows.h")) continue;
    for (const auto* name : {"small", "min", "max", "near", "far", "interface"})
      macros.emplace(name, formatted("by windows.h, which {}, line {} includes", file, number));
  }
  return headers;
}

// Follows the call's #include lines through the user's folders, whatever their conditions.
MacroPlaces users_macros(const Machine& machine, const Plan& plan,
                         const CommandLine& command_line) {
  const Paths paths = machine.paths();
  MacroPlaces macros;
  for (const auto& definition : command_line.items_of("-D")) {
    if (const Strings names = identifiers_in(definition); !names.empty())
      macros[names.front()] = "by -D on the command line";
  }
  Strings files = plan.intent.inputs;
  append(files, command_line.items_of("-include"));
  Strings folders{""};
  append(folders, command_line.items_of("-I"));
  for (std::size_t i = 0; i < std::min(files.size(), max_source_files); ++i) {
    const auto file = files[i];
    folders.front() = paths.parent(file);
    for (const auto& header : read_directives(machine, file, macros)) {
      for (const auto& folder : folders) {
        const auto path = paths.join(folder, header);
        if (!is_library_path(path) && machine.is_file(path)) append_unique(files, path);
      }
    }
  }
  return macros;
}

Finding clash(const std::string& name, const std::string& place, const std::string& header) {
  std::string remedy = "Rename it, or define it after the #include lines.";
  if (place.contains("windows.h")) {
    remedy = name == "min" || name == "max"
                 ? "Add -DNOMINMAX."
                 : formatted("Add -DWIN32_LEAN_AND_MEAN, or #undef {} after windows.h.", name);
  }
  return {Code::macro_clash,
          formatted("the macro '{}', defined {}, replaces a name in {}", name, place, header),
          remedy};
}

// A log has no sources, but windows.h breaks the same few headers for everyone.
Diagnosis explain_windows_macro(const Failure& failure, const Match& match,
                                const LocatedError& error) {
  if (!failure.is_on_windows()) return {};
  if (match.is_near({"invalid combination of type specifiers", "followed by 'char'",
                     "expected an identifier", "expected a member name"}) &&
      contains_any(error.file, {"segmented_sort", "CachingAllocator"})) {
    return clash("small", "by windows.h", error.file);
  }
  if (match.mentions("C2589") || match.is_near({"macro invocation 'max'", "macro \"max\"",
                                                "macro invocation 'min'", "macro \"min\""}))
    return clash("max", "by windows.h", error.file);
  return {};
}

}  // namespace

Diagnosis explain_macro_clash(const Failure& failure, const Match& match) {
  const auto error = located_error(match.line);
  if (!error) return {};
  if (!failure.plan || error->line == 0 || !error->is_in_library_header() ||
      match.following.contains("detected during") || error->message.starts_with("#error") ||
      missing_header(match.line)) {
    return explain_windows_macro(failure, match, *error);
  }
  const Machine& machine = failure.context->machine;
  const auto header = machine.read_file(error->file, largest_source).value_or("");
  auto lines = std::views::split(header, '\n') | std::views::drop(error->line - 1);
  if (lines.empty()) return {};
  const MacroPlaces macros = users_macros(machine, *failure.plan, failure.command_line());
  // nvcc shows the line after preprocessing, where a macro's name is gone.
  const Strings shown = match.following.contains(" | ")
                            ? Strings()
                            : identifiers_in(match.following.substr(0, match.following.find('^')));
  for (const auto& name : identifiers_in(std::string_view(lines.front()))) {
    const auto macro = macros.find(name);
    if (macro != macros.end() && !has(shown, name)) return clash(name, macro->second, error->file);
  }
  return explain_windows_macro(failure, match, *error);
}

}  // namespace nvcc_shim
