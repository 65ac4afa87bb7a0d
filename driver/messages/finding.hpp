#pragma once

#include "driver/messages/codes.hpp"
#include "env/base/error.hpp"

namespace nvcc_shim {

enum class Severity : std::size_t { note, warning, error };

// Something to tell the user. Repairs, diagnoses and `doctor` all report these.
struct Finding {
  Code code;
  std::string cause;     // a clause, without a full stop
  std::string remedy{};  // whole sentences
  Severity severity = Severity::error;

  // "The cause. What to do.", on one line.
  std::string text() const;
  // The same in MSBuild's canonical form: "nvcc-shim : error NVS2001: ...".
  std::string line() const;

  // Its cause is the whole text.
  static std::optional<Finding> from_line(std::string_view line);

  bool operator==(const Finding&) const = default;
};

using Findings = std::vector<Finding>;

// A reason not to run nvcc at all. Any other Error before launch runs the original command.
struct FatalError : Error {
  explicit FatalError(Finding reason) : Error(reason.cause), finding(std::move(reason)) {}

  Finding finding;
};

}  // namespace nvcc_shim
