#include "driver/compat/removed_apis.hpp"
#include "driver/diagnoses/rules.hpp"
#include "driver/scan/log_line.hpp"

namespace nvcc_shim {
namespace {

Diagnosis explain_removal(const RemovedApi& api, const Failure& failure, const Match& match) {
  const auto error = located_error(match.line);
  if (!error || !error->message.contains(api.pattern) ||
      failure.release().value_or(api.since) < api.since) {
    return {};
  }
  // Another struct may have a member of the same name.
  if (api.name.starts_with("cudaDeviceProp") && !error->message.contains("cudaDeviceProp")) {
    return {};
  }
  return Finding{Code::api_removed,
                 formatted("{} was removed in CUDA {}, and {}, line {} uses it",
                           api.name.empty() ? api.pattern : api.name, api.since.text(), error->file,
                           error->line),
                 formatted("Use {}, or a CUDA before {}.", api.replacement, api.since.text())};
}

}  // namespace

Rules api_rules() {
  Rules rules;
  for (const RemovedApi& api : removed_apis()) {
    rules.push_back({{api.pattern}, [&api](const Failure& failure, const Match& match) {
                       return explain_removal(api, failure, match);
                     }});
  }
  // With 0 for its flags, this is all that the compiler says.
  rules.push_back(
      {{"too few arguments in function call"},
       [](const Failure& failure, const Match& match) -> Diagnosis {
         if (!match.following.substr(0, match.following.find('\n')).contains("cuCtxCreate")) {
           return {};
         }
         RemovedApi api =
             *std::ranges::find(removed_apis(), "CUctxCreateParams", &RemovedApi::pattern);
         api.pattern = match.pattern;
         return explain_removal(api, failure, match);
       }});
  return rules;
}

}  // namespace nvcc_shim
