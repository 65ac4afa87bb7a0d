#include "driver/messages/finding.hpp"

#include "env/base/text.hpp"

namespace nvcc_shim {
namespace {

constexpr std::array<std::string_view, 3> severity_names{"note", "warning", "error"};

}  // namespace

std::string Finding::text() const {
  auto text = formatted("{}. {}", trim(cause, ". \t\r\n"), remedy);
  // A path or a tool's output must not start a second line or drive the terminal.
  std::ranges::replace_if(
      text, [](char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7f'; }, ' ');
  return std::string(trim(text));
}

std::string Finding::line() const {
  return formatted("nvcc-shim : {} {}: {}\n", severity_names.at(std::to_underlying(severity)),
                   code_name(code), text());
}

std::optional<Finding> Finding::from_line(std::string_view line) {
  const auto message = between(line, "nvcc-shim : ", "\n");
  const auto severity = std::ranges::find(severity_names, message.substr(0, message.find(' '))) -
                        severity_names.begin();
  const auto number = parse_number(between(message, " NVS", ":"));
  if (severity == std::ssize(severity_names) || !number || *number > 9999) return {};
  return Finding{static_cast<Code>(*number), std::string(between(message, ": ", "\n")), "",
                 static_cast<Severity>(severity)};
}

}  // namespace nvcc_shim
