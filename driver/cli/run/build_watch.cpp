#include "driver/cli/run/build_watch.hpp"

#include "driver/diagnoses/diagnose.hpp"

namespace nvcc_shim {
namespace {

constexpr std::size_t max_source_errors = 3;

bool is_interactive_shell(const Machine& machine, const Strings& words) {
  return is_listed("sh bash dash zsh ksh fish csh tcsh cmd powershell pwsh",
                   to_lower(machine.paths().stem(words.front()))) &&
         (words.size() == 1 || has(std::array{"-i", "-l", "--login", "/k", "/K"}, words[1]));
}

// Inside another `run`, that one speaks for both.
std::string new_report_path(Context& context, const Strings& words) {
  std::string path;
  if (!is_interactive_shell(context.machine, words) && BuildReport(context.machine).path().empty())
    std::ignore = attempt([&] { path = context.temp_dir.file("report"); });
  return context.machine.is_windows() || !path.contains(':') ? path : "";
}

// Earlier rows may have scrolled away.
std::string rows_added(const Strings& before, const Strings& after) {
  auto kept = std::min(before.size(), after.size());
  while (kept > 0 &&
         !std::ranges::equal(std::span(before).last(kept), std::span(after).first(kept)))
    --kept;
  return join({after.begin() + static_cast<std::ptrdiff_t>(kept), after.end()}, "");
}

void add_cause(Findings& found, const Finding& cause) {
  const bool is_one_too_many =
      cause.code == Code::source_error &&
      std::ranges::count(found, cause.code, &Finding::code) >= std::ptrdiff_t{max_source_errors};
  if (!is_one_too_many && !has(found, cause.line(), &Finding::line)) found.push_back(cause);
}

}  // namespace

BuildWatch::BuildWatch(Context& context, const Strings& words)
    : context_(context),
      machine_(context.machine),
      report_(machine_, new_report_path(context, words)) {}

Exit BuildWatch::run(const Command& command) {
  if (report_path().empty())
    return machine_.run(command, {.is_users_program = [] { return true; }});
  const Exit exit = run_and_scan(command);
  // CMake's probes and pip hide the call that printed one.
  Findings closing = report_.warnings();
  std::erase_if(closing, [&](const Finding& warning) {
    return std::ranges::any_of(scan_.matches, [&](const Match& match) {
      return match.pattern == own_warning_pattern && match.mentions(warning.text().substr(0, 60));
    });
  });
  if (exit.code != 0) append(closing, causes());
  if (exit.code != 0 && !report_.was_reached() &&
      is_listed("bazel bazelisk", context_.paths.stem(command.program))) {
    std::erase_if(closing, [](const Finding& one) { return one.code == Code::nvcc_not_reached; });
    closing.push_back({Code::nvcc_not_reached, "no call of nvcc reached nvcc-shim",
                       "Bazel's server keeps the environment that it started with: name a view "
                       "from `nvcc-shim init` in CUDA_PATH, or run `bazel shutdown` first.",
                       Severity::note});
  }
  if (!closing.empty() && scan_.last_line == trim(closing.back().line())) closing.pop_back();
  if (!closing.empty() && !is_at_line_start_) machine_.print(Stream::err, "\n");
  for (const Finding& finding : closing) machine_.print(Stream::err, finding.line());
  return exit;
}

Exit BuildWatch::run_and_scan(const Command& command) {
  std::array scanners{Scanner(all_patterns, scan_), Scanner(all_patterns, scan_)};
  RunOptions options{.is_users_program = [] { return true; }};
  // A Windows program knows a console from a pipe, so it keeps ours, which we read afterwards.
  const auto console = machine_.console_lines();
  if (!console) {
    options.streams = Streams::watch_both;
    options.sink = [&](Stream stream, std::string_view piece) {
      const bool is_read = machine_.write(stream, piece);
      scanners.at(std::to_underlying(stream)).read(piece);
      if (stream == Stream::err) is_at_line_start_ = piece.ends_with('\n');
      return is_read;
    };
  }
  const Exit exit = machine_.run(command, options);
  if (console) scanners[0].read(rows_added(*console, machine_.console_lines().value_or(Strings())));
  for (Scanner& scanner : scanners) scanner.finish();
  if (!console)
    scan_.decode([&](std::string_view bytes) { return machine_.decode(bytes, CodePage::console); });
  return exit;
}

Findings BuildWatch::causes() const {
  const auto failures = report_.failures();
  Findings found;
  const auto add = [&](const Finding& cause) { add_cause(found, cause); };
  ScanResult rest = scan_;
  std::optional<FailedCall> hidden;  // the last one
  for (const FailedCall& call : failures) {
    const auto is_its_line = [&](const Match& match) {
      return match.line == trim(call.cause.line()) || has(call.lines, digest(match.line));
    };
    const bool is_shown = std::ranges::any_of(scan_.matches, is_its_line);
    if (is_shown) add(call.cause);
    hidden = is_shown ? std::nullopt : std::optional(call);
    std::erase_if(rest.matches, [&](const Match& match) {
      return match.pattern == own_error_pattern || is_its_line(match);
    });
  }
  // A build tries things that may fail, and hides that. But then something else compiles.
  if (hidden && !report_.has_compiled()) add(hidden->cause);
  const bool has_calls = !found.empty();
  for (const Finding& cause : find_causes(context_, std::move(rest))) {
    const bool is_vague = cause.code == Code::probe_failed || cause.code == Code::tool_failed ||
                          cause.code == Code::silent_failure;
    if (has_calls && (is_vague || has(found, cause.code, &Finding::code))) continue;
    add(cause.code == Code::probe_failed && hidden ? hidden->cause : cause);
  }
  if (found.empty() && hidden && !hidden->is_probe) add(hidden->cause);
  if (found.empty() && !report_.was_reached()) {
    add({Code::nvcc_not_reached, "the command failed, and no call of nvcc reached nvcc-shim",
         "The cause is in the output above. An nvcc in a container or on another machine is out of "
         "reach.",
         Severity::note});
  }
  return found;
}

}  // namespace nvcc_shim
