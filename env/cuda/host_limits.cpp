#include "env/cuda/host_limits.hpp"

namespace nvcc_shim {
namespace {

// The #if lines that lead straight to an #error, without their spaces.
std::string rejections_in(std::string_view header) {
  std::string rejections;
  std::string previous;
  for (auto line : split(header, "\r\n")) {
    std::erase_if(line, [](char c) { return c == ' ' || c == '\t'; });
    if (line.starts_with("#error") && previous.starts_with("#if") && !previous.contains("GRCO")) {
      rejections += previous + '\n';
    }
    if (!line.empty()) previous = line;
  }
  return rejections;
}

int number_after(std::string_view rejections, const std::string& comparison) {
  const auto rest = between(rejections, comparison, "\n");
  return !rest.empty() && is_digit(rest.front()) ? numbers_in(rest).front() : 0;
}

int newest_allowed(std::string_view rejections, const std::string& macro) {
  const int first_rejected = number_after(rejections, macro + ">=");
  return first_rejected != 0 ? first_rejected - 1 : number_after(rejections, macro + ">");
}

}  // namespace

HostLimits HostLimits::parse(std::string_view host_config) {
  const auto rejections = rejections_in(host_config);
  return {newest_allowed(rejections, "__GNUC__"), newest_allowed(rejections, "__clang_major__"),
          number_after(rejections, "_MSC_VER<"), newest_allowed(rejections, "_MSC_VER")};
}

std::string host_config_path(const Machine& machine, const Toolkit& toolkit) {
  return machine.paths().join(toolkit.include_dir, "crt/host_config.h");
}

HostLimits host_limits(const Prober& prober, const Toolkit& toolkit) {
  if (toolkit.include_dir.empty()) return {};
  const auto path = host_config_path(prober.machine, toolkit);
  return HostLimits::parse(prober.machine.read_file(path, 1 << 20).value_or(""));
}

}  // namespace nvcc_shim
