#include "driver/diagnoses/failure.hpp"

#include "driver/scan/scanner.hpp"
#include "env/cuda/toolkit_search.hpp"

namespace nvcc_shim {
namespace {

std::optional<Release> release_in(const ScanResult& scan) {
  for (const auto pattern : release_patterns) {
    const Match* match = scan.first(pattern);
    if (!match) continue;
    const auto text = match->unwrapped();
    const auto at = text.find(pattern);
    if (at == std::string::npos) continue;
    // A pattern may end with the version's first digit, to tell it from other paths.
    const auto version = text.substr(at + pattern.size() - (is_digit(pattern.back()) ? 1 : 0), 32);
    const auto release = Release::parse(version);
    if (version.substr(0, 4).contains('.') || pattern.ends_with('=')) {
      if (release.major >= 5 && release.major < 30) return release;
    }
  }
  return {};
}

std::string flags_of(const Failure& failure) {
  Strings words;
  for (const Argument& argument : failure.command_line().arguments()) argument.append_words(words);
  for (const Match& match : failure.scan.matches) {
    const bool is_command = has(command_patterns, match.pattern) ||
                            has(flag_patterns, match.pattern) ||
                            has(target_patterns, match.pattern);
    // Error messages recommend flags too.
    if (!failure.plan && is_command &&
        !contains_any(match.line, {"error:", "error #", "error C"}) && !match.is_warning()) {
      words.push_back(match.line);
    }
  }
  return join(words, " ");
}

}  // namespace

const CommandLine& Failure::command_line() const {
  static const CommandLine none;
  return plan && plan->command_line ? *plan->command_line : none;
}

bool Failure::has_flag(std::string_view text) const { return flags_of(*this).contains(text); }

std::optional<int> Failure::standard() const {
  const auto flags = replace_all(replace_all(flags_of(*this), "std:", "std="), "std c", "std=c");
  const auto at = flags.rfind("std=c++");
  return at == std::string::npos ? std::nullopt
                                 : std::optional<int>(parse_number(flags.substr(at + 7, 2)));
}

bool Failure::is_on_windows() const {
  if (context) return context->machine.is_windows();
  return std::ranges::any_of(scan.matches, [](const Match& match) {
    return match.pattern == microsoft_error_pattern ||
           match.is_near({":\\", "C:/", "D:/", "E:/", "F:/", ".exe", ".vcxproj", ".obj"});
  });
}

std::optional<Toolkit> Failure::toolkit() const {
  std::optional<Toolkit> found;
  if (context) std::ignore = attempt([&] { found = context->toolkit(); });
  if (!found) return {};
  const auto logged = plan ? std::nullopt : release_in(scan);
  if (!logged || logged == found->release) return found;
  const auto installed = installed_toolkits(context->prober);
  const auto same = std::ranges::find(installed, *logged, &Toolkit::release);
  return same == installed.end() ? std::nullopt : std::optional(*same);
}

std::vector<Toolkit> Failure::other_toolkits() const {
  if (!context) return {};
  auto others = installed_toolkits(context->prober);
  const auto own = toolkit().transform([](const Toolkit& one) { return one.root; }).value_or("");
  std::erase_if(
      others, [&](const Toolkit& other) { return context->machine.is_same_file(other.root, own); });
  return others;
}

std::optional<Release> Failure::release() const {
  const auto own = toolkit();
  if (own && own->is_known()) return own->release;
  return plan ? std::nullopt : release_in(scan);
}

std::string Failure::toolkit_title() const {
  const auto known = release();
  return known ? "CUDA " + known->text() : "this CUDA toolkit";
}

std::string Failure::requires_release(std::string_view feature, Release first) const {
  const auto own = toolkit();
  return formatted("{} requires CUDA {} or later; found {}{}", feature, first.text(),
                   release() ? toolkit_title() : "an older CUDA", own ? " at " + own->nvcc : "");
}

std::optional<int> Failure::lowest_target() const {
  Strings texts = plan ? command_line().words() : Strings();
  for (const Match& match : scan.matches) {
    if (has(target_patterns, match.pattern)) append(texts, split(match.line, " "));
  }
  std::optional<int> lowest;
  for (const auto& word : texts) {
    const auto numbers =
        numbers_in(between(word, word.contains("compute_") ? "compute_" : "sm_", ","));
    if (!numbers.empty()) lowest = std::min(lowest.value_or(numbers.front()), numbers.front());
  }
  if (lowest || !plan || context->toolkit().targets.empty()) return lowest;
  return std::max(52, numbers_in(context->toolkit().targets.front()).front());  // nvcc's default
}

std::string Failure::advise_repair(RepairName repair) const {
  if (!context) {
    return " nvcc-shim repairs this if the build calls it; one that hard-codes the real nvcc does "
           "not.";
  }
  return context->settings.disables(repair) ? formatted(" The {} repair is disabled.", repair.text)
                                            : "";
}

std::string Failure::advise_toolkit(Release oldest) const {
  for (const Toolkit& other : other_toolkits()) {
    if (other.release < oldest || other.release == release()) continue;
    return formatted(
        "{} is installed: set NVCC_SHIM_NVCC={} and rebuild (CMake keeps its first toolkit "
        "until you run cmake --fresh).",
        other.title(), other.nvcc);
  }
  return formatted("Install CUDA {} or later.", oldest.text());
}

std::string Failure::toolkit_before(Release removal) const {
  for (const Toolkit& other : other_toolkits()) {
    if (other.is_known() && other.release < removal)
      return formatted("the installed {}: {}", other.title(), command_for_toolkit(other));
  }
  return "a CUDA before " + removal.text();
}

std::string command_for_toolkit(const Toolkit& toolkit) {
  return formatted("`nvcc-shim run --cuda {} -- COMMAND`", toolkit.release.text());
}

}  // namespace nvcc_shim
