#include "env/os/cgroups.hpp"

namespace nvcc_shim {
namespace {

// The two versions name the same facts differently.
struct Layout {
  std::string_view controller;  // in /proc/self/cgroup
  const char* mount;
  const char* quota = nullptr;
  const char* period = nullptr;
  const char* memory_limit = nullptr;
  const char* memory_in_use = nullptr;
};

constexpr auto layouts = std::to_array<Layout>({
    {"", "/sys/fs/cgroup", "cpu.max", "cpu.max", "memory.max", "memory.current"},
    {"cpu", "/sys/fs/cgroup/cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us"},
    {"memory", "/sys/fs/cgroup/memory", nullptr, nullptr, "memory.limit_in_bytes",
     "memory.usage_in_bytes"},
});

// "max" and -1 are no numbers, and so no limits.
void apply_group(const Machine& machine, const Layout& layout, const std::string& group,
                 Capacity& capacity) {
  const auto words = [&](const char* name) {
    const auto text = name ? machine.read_file(group + "/" + name, 8192) : std::nullopt;
    auto pieces = split(text.value_or(""), " \n");
    if (pieces.empty()) pieces.emplace_back();
    return pieces;
  };
  if (const auto quota = parse_number(words(layout.quota).front())) {
    const auto period =
        std::max<std::int64_t>(parse_number(words(layout.period).back()).value_or(1), 1);
    capacity.cores = static_cast<int>(std::clamp<std::int64_t>(*quota / period, 1, capacity.cores));
  }
  const auto limit = parse_number(words(layout.memory_limit).front());
  if (!limit || std::cmp_greater_equal(*limit, capacity.memory)) return;
  // The kernel gives up cached files before it kills anything.
  const auto statistics = join(words("memory.stat"), " ");
  const auto cached = parse_number(between(statistics, " inactive_file ", " ")).value_or(0);
  const auto in_use = parse_number(words(layout.memory_in_use).front()).value_or(0) - cached;
  capacity.memory = static_cast<std::uint64_t>(*limit);
  capacity.available_memory =
      std::min(capacity.available_memory,
               static_cast<std::uint64_t>(std::clamp<std::int64_t>(*limit - in_use, 0, *limit)));
}

}  // namespace

Capacity within_cgroup_limits(const Machine& machine, Capacity capacity) {
  // Each line is "ID:CONTROLLERS:PATH".
  for (const auto& line : split(machine.read_file("/proc/self/cgroup", 8192).value_or(""), "\n")) {
    const auto controllers = between(line, ":", ":");
    for (const Layout& layout : layouts) {
      if (controllers != layout.controller && !has(split(controllers, ","), layout.controller)) {
        continue;
      }
      std::string group = layout.mount;
      apply_group(machine, layout, group, capacity);
      for (const auto& name : split(between(line, ":/", "\n"), "/")) {
        apply_group(machine, layout, group.append("/").append(name), capacity);
      }
    }
  }
  return capacity;
}

}  // namespace nvcc_shim
