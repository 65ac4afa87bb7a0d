#include "driver/diagnoses/failure.hpp"

#include "env/cuda/toolkit_search.hpp"

namespace nvcc_shim {

const CommandLine& Failure::command_line() const {
  static const CommandLine none;
  return plan && plan->command_line ? *plan->command_line : none;
}

std::optional<Release> Failure::release() const {
  if (context) {
    const Toolkit& toolkit = context->toolkit();
    return toolkit.is_known() ? std::optional(toolkit.release) : std::nullopt;
  }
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

std::string Failure::toolkit_title() const {
  const auto known = release();
  return known ? "CUDA " + known->text() : "this CUDA toolkit";
}

std::string Failure::requires_release(std::string_view feature, Release first) const {
  return formatted("{} requires CUDA {} or later; found {}", feature, first.text(),
                   release() ? toolkit_title() : "an older CUDA");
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
  if (lowest || !context || context->toolkit().targets.empty()) return lowest;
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
  for (const Toolkit& other :
       context ? installed_toolkits(context->prober) : std::vector<Toolkit>()) {
    if (other.release < oldest || other.release == release()) continue;
    return formatted(
        "{} is installed: set NVCC_SHIM_NVCC={} and rebuild (CMake keeps its first toolkit "
        "until you run cmake --fresh).",
        other.title(), other.nvcc);
  }
  return formatted("Install CUDA {} or later.", oldest.text());
}

}  // namespace nvcc_shim
