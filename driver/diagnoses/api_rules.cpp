#include "driver/compat/error_causes.hpp"
#include "driver/diagnoses/rules.hpp"
#include "driver/scan/log_line.hpp"

namespace nvcc_shim {
namespace {

Diagnosis explain_removal(const Failure& failure, const Match& match) {
  const auto error = located_error(match.line);
  if (!error) return {};
  // The line of source, and the types of a call's arguments.
  const auto code = match.following.substr(0, match.following.find("error"));
  for (const RemovedUse& use : removed_in_error(match.line, code)) {
    const RemovedApi& api = *use.api;
    if (failure.release().value_or(api.since) < api.since) continue;
    return Finding{
        Code::api_removed,
        formatted("{} was removed in CUDA {}, and {}, line {} uses it", use.title(),
                  api.since.text(), error->file, error->line),
        formatted("Use {}, or {}.{}", api.replacement, failure.toolkit_before(api.since),
                  api.restored_by == RestoredBy::nothing ? "" : failure.advise_repair("compat"))};
  }
  return {};
}

}  // namespace

Rules api_rules() {
  std::vector<std::string_view> patterns(std::from_range, error_patterns);
  patterns.append_range(undeclared_patterns);
  // A log may have many errors of other kinds first.
  for (const RemovedApi& api : removed_apis()) {
    if (!api.pattern.empty()) patterns.push_back(api.pattern);
  }
  return {{patterns, explain_removal}};
}

}  // namespace nvcc_shim
