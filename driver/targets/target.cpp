#include "driver/targets/target.hpp"

#include <tuple>

namespace nvcc_shim {
namespace {

constexpr std::array<std::string_view, 3> prefixes{"sm_", "compute_", "lto_"};  // in Kind's order

// 10.1 shares its major number with 10.0 but is a chip of another line, later renamed 11.0.
int family_of(int number) { return std::max(number, renamed_target(number)) / 10; }

}  // namespace

std::optional<Target> Target::parse(std::string_view name) {
  for (const Kind kind : {Kind::cubin, Kind::ptx, Kind::lto}) {
    const auto prefix = prefixes.at(std::to_underlying(kind));
    if (!name.starts_with(prefix)) continue;
    name.remove_prefix(prefix.size());
    const char suffix = name.ends_with('a') || name.ends_with('f') ? name.back() : '\0';
    if (suffix != '\0') name.remove_suffix(1);
    const auto number = parse_number(name);
    if (!number || name.size() > 4 || name.starts_with('0')) return {};
    return Target{kind, static_cast<int>(*number), suffix};
  }
  return {};
}

std::string Target::version() const {
  return std::to_string(number).append(suffix == '\0' ? 0 : 1, suffix);
}

std::string Target::name() const {
  return std::string(prefixes.at(std::to_underlying(kind))) + version();
}

bool Target::runs_on(int gpu) const {
  if (suffix == 'a' || (kind == Kind::cubin && is_jetson(number))) return gpu == number;
  const bool stays_in_family = kind == Kind::cubin || suffix == 'f';
  return gpu >= number && (!stays_in_family || family_of(gpu) == family_of(number));
}

std::vector<Target> codes_of(const Gencodes& gencodes) {
  std::vector<Target> codes;
  for (const Gencode& gencode : gencodes) {
    for (const Target& code : gencode.codes) append_unique(codes, code);
  }
  return codes;
}

std::optional<Target> best_code_for(int gpu, const std::vector<Target>& codes) {
  const auto rank = [](const Target& code) {
    return std::tuple(code.kind == Target::Kind::cubin, code.number, code.suffix == 'a',
                      code.suffix == 'f');
  };
  auto fitting = std::views::filter(codes, [&](const Target& code) { return code.runs_on(gpu); });
  return fitting.empty() ? std::nullopt : std::optional(std::ranges::max(fitting, {}, rank));
}

std::optional<Release> first_release_with(const Target& target) {
  if ((target.suffix == 'a' && target.number < 90) ||
      (target.suffix == 'f' && target.number < 100)) {
    return {};
  }
  return first_release_with(Target{.number = target.number}.name()).transform([&](Release first) {
    if (target.suffix == '\0') return first;
    return std::max(first, target.suffix == 'a' ? added_in("suffix-a") : added_in("suffix-f"));
  });
}

std::optional<Release> last_release_with(const Target& target) {
  return last_release_with(Target{.number = target.number}.name());
}

bool is_plausible_gpu(int number) {
  return first_release_with(Target{.number = number}) || (number > 100 && number < 300);
}

}  // namespace nvcc_shim
