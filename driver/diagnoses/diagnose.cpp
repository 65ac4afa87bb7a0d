#include "driver/diagnoses/diagnose.hpp"

#include "driver/scan/log_line.hpp"
#include "driver/scan/missing_names.hpp"

namespace nvcc_shim {
namespace {

constexpr std::size_t longest_quote = 300;

std::string quote(std::string_view text) {
  if (text.size() <= longest_quote) return std::string(text);
  text = text.substr(0, longest_quote);
  while (!text.empty() && !is_ascii(text.substr(text.size() - 1))) text.remove_suffix(1);
  return std::string(text) + "...";
}

// Build tools report that a command failed in lines that say nothing about why.
bool is_build_tool_summary(std::string_view line) {
  return contains_any(
      line,
      {"MSB3721", "MSB6006", "MSB3073", "MSB8066", "subprocess-exited", "ld returned", "LNK1120",
       "linker command failed", "error: could not compile", "failed to run custom build",
       "error: command", "error: metadata", "error: legacy", "aborted due to", "error: Command"});
}

bool is_error(const Match& match) {
  return has(error_patterns, match.pattern) && !is_build_tool_summary(match.line) &&
         (!match.pattern.starts_with("error") || match.line.contains("error"));
}

// "nvlink error   : text" as "nvlink: text", which no IDE takes for a second error.
std::string without_label(std::string_view line) {
  const auto label = line.find("error");
  const auto colon = line.find(':', label);
  if (colon == std::string_view::npos) return std::string(line);
  if (label == 0) return std::string(trim(line.substr(colon + 1)));
  return formatted(
      "{}: {}",
      trim(replace_all(replace_all(line.substr(0, label), "fatal", ""), "Fatal", ""), " :;"),
      trim(line.substr(colon + 1)));
}

// A note where the tool's own line is in the IDE's list of errors already. MSBuild misses a line
// whose "error" is translated.
Finding point_at(const Match& match) {
  const auto located = located_error(match.line);
  const bool is_listed = match.pattern != microsoft_error_pattern || match.line.contains("error C");
  return {Code::source_error,
          located ? formatted("the build stopped at {}, line {} ({})", located->file, located->line,
                              quote(located->message))
                  : formatted("the build stopped at \"{}\"", quote(without_label(match.line))),
          "", is_listed ? Severity::note : Severity::error};
}

Diagnosis apply_rules(const Failure& failure, std::size_t line_number) {
  for (const Rule& rule : all_rules()) {
    if (!rule.explain || rule.is_last_resort) continue;
    for (const Match& match : failure.scan.matches) {
      if (match.line_number != line_number || !has(rule.patterns, match.pattern) ||
          match.is_warning()) {
        continue;
      }
      if (auto finding = rule.explain(failure, match)) return finding;
    }
  }
  return {};
}

std::optional<Cause> apply_last_resorts(const Failure& failure) {
  for (const Rule& rule : all_rules()) {
    for (const Match& match : failure.scan.matches) {
      if (!rule.is_last_resort || !has(rule.patterns, match.pattern)) continue;
      if (auto finding = rule.explain(failure, match)) return Cause{*finding, match.line_number};
    }
  }
  return {};
}

Strings fatal_messages(const ScanResult& scan) {
  Strings messages;
  for (const Match& match : scan.matches) {
    const auto message = match.pattern == fatal_pattern ? fatal_message(match.line) : std::nullopt;
    if (message) append_unique(messages, quote(*message));
  }
  return messages;
}

// A wrong target, or a mistake in the user's code, would have failed on a healthy machine too.
bool is_unrelated_to_repairs(const Failure& failure, const Finding& cause) {
  if (std::to_underlying(cause.code) / 1000 == std::to_underlying(Code::targets_changed) / 1000) {
    return true;
  }
  return cause.code == Code::source_error &&
         std::ranges::any_of(failure.scan.matches, [](const Match& match) {
           const auto located = located_error(match.line);
           return located && !located->is_in_system_header() &&
                  !located->message.contains("annot open");
         });
}

bool is_about_the_program(const Match& error) {
  return located_error(error.line)
             ? !contains_any(error.line, {"annot open", "C1083", "not found", "invalid character"})
             : contains_any(error.line, {"LNK200", "LNK2019", "ndefined", "ultiple definition"});
}

// The shim that wrote such a line knew its machine.
std::optional<Cause> own_cause(const ScanResult& scan) {
  for (const Match& match : scan.matches) {
    const auto own =
        match.pattern == own_error_pattern ? Finding::from_line(match.line) : std::nullopt;
    if (own && own->code < Code::tool_failed) return Cause{*own, match.line_number};
  }
  return {};
}

}  // namespace

const Match* first_error(const ScanResult& scan) {
  const auto found = std::ranges::find_if(scan.matches, is_error);
  return found == scan.matches.end() ? nullptr : &*found;
}

std::optional<Cause> find_cause(const Failure& failure) {
  const auto& matches = failure.scan.matches;
  if (auto cause = own_cause(failure.scan)) return cause;
  const Match* const error = first_error(failure.scan);
  // A user's macro breaks a header in ways that look like any other cause.
  if (auto finding = error ? explain_macro_clash(failure, *error) : std::nullopt)
    return Cause{*finding, error->line_number};
  for (auto match = matches.begin(); match != matches.end(); ++match) {
    if (match == matches.begin() || match->line_number != std::prev(match)->line_number) {
      if (auto finding = apply_rules(failure, match->line_number)) {
        return Cause{*finding, match->line_number};
      }
    }
    // What follows an error in the user's code may be its consequence, so no rule looks there.
    const auto located = is_error(*match) ? located_error(match->line) : std::nullopt;
    if (located && !located->is_in_library_header()) {
      return Cause{point_at(*match), match->line_number};
    }
  }
  const Strings fatal = fatal_messages(failure.scan);
  const bool is_silent = !error && fatal.empty();
  if (auto finding = is_silent ? std::nullopt : explain_non_ascii_path(failure))
    return Cause{*finding};
  if (error && located_error(error->line))
    return Cause{explain_header_clash(failure, *error).value_or(point_at(*error)),
                 error->line_number};
  if (auto cause = fatal.empty() ? apply_last_resorts(failure) : std::nullopt) return cause;
  if (is_silent)
    return explain_silent_failure(failure).transform(
        [](Finding one) { return Cause{std::move(one)}; });
  return error ? Cause{point_at(*error), error->line_number}
               : Cause{{Code::tool_failed, fatal.front()}};
}

Findings find_causes(Context& context, ScanResult scan) {
  Findings causes;
  while (const auto cause = find_cause({scan, &context})) {
    // Each failed step of a build has one cause, and only the first may be a guess.
    if (causes.empty() || cause->line_number != 0) append_unique(causes, cause->finding);
    const auto next = std::ranges::find_if(scan.matches, [&](const Match& match) {
      return match.line_number > cause->line_number && has(failure_patterns, match.pattern);
    });
    if (cause->line_number == 0 || next == scan.matches.end()) break;
    scan.matches.erase(scan.matches.begin(), next);
  }
  return causes;
}

Findings diagnose(const Failure& failure) {
  const auto found = find_cause(failure);
  Finding cause = found ? found->finding : describe_exit(failure);
  if (failure.plan && !failure.plan->unrepaired_problems.empty() &&
      !is_unrelated_to_repairs(failure, cause)) {
    cause = failure.plan->unrepaired_problems.front();
  }
  Strings fatal = fatal_messages(failure.scan);
  std::erase(fatal, cause.cause);
  // One line is enough for a cause and the message it explains.
  if (fatal.size() == 1 && cause.severity == Severity::error && cause.code != Code::tool_failed) {
    cause.cause += formatted(" ({})", trim(fatal.front(), "."));
    fatal.clear();
  }
  Findings findings;
  for (const auto& message : fatal) findings.push_back({Code::tool_failed, message});
  findings.push_back(cause);
  return findings;
}

Remedies find_remedies(const ScanResult& scan) {
  Remedies remedies;
  const auto add = [&](RepairName repair, std::string_view line) {
    if (!has(remedies, repair.text, &Remedy::repair))
      remedies.push_back({std::string(repair.text)});
    std::ranges::find(remedies, repair.text, &Remedy::repair)->evidence.append(line).append("\n");
  };
  for (const Match& match : scan.matches) {
    for (const Rule& rule : all_rules()) {
      if (rule.remedy && has(rule.patterns, match.pattern)) add(*rule.remedy, match.line);
    }
  }
  const Match* const error = first_error(scan);
  // No list of patterns covers what a front end can trip over in a new compiler's headers.
  if (error && error->is_system_header_error()) add("compiler", error->line);
  for (const Match& match : scan.matches) {
    // nvcc lists the types of a call's arguments on the next line.
    if (located_error(match.line)) {
      add("compat", formatted("{}\n{}", match.line, between(match.following, "types are:", "\n")));
    } else if (missing_library(match.line) || undefined_symbol(match.line)) {
      add("compat", match.line);
    }
  }
  // Only one step at a time shows which of them failed without a word.
  if (!error && fatal_messages(scan).empty()) add("threads", "");
  // Each of nvcc.exe's tools fails in its own way on a path that it misreads.
  if (!error || !is_about_the_program(*error)) add("paths", "");
  return remedies;
}

Finding explain_missing_output(const Machine& machine, const std::string& output) {
  const auto folder = machine.paths().parent(machine.absolute(output));
  const bool has_folder = machine.is_directory(folder);
  return {Code::output_missing,
          formatted("nvcc reported success but did not write {}{}", output,
                    has_folder ? "" : ", whose folder does not exist"),
          has_folder ? "Check that an input is of a kind that gives this output, and that the "
                       "folder is writable."
                     : formatted("Create {} first.", folder)};
}

}  // namespace nvcc_shim
