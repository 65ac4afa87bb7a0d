#include "env/state/probe_cache.hpp"

#include "env/state/pruning.hpp"

namespace nvcc_shim {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t largest_entry = 1 << 20;
// A failure that took this long is remembered for a while, or a hung tool would stall every call.
constexpr auto slow_failure = 3s;
constexpr std::chrono::seconds slow_failure_lifetime = 10min;

Strings with_stamps(const Machine& machine, const Strings& paths) {
  Strings stamped;
  for (const auto& path : paths) append(stamped, {path, machine.stamp(path)});
  return stamped;
}

}  // namespace

std::optional<std::string> ProbeCache::directory() {
  if (!is_usable_) is_usable_ = machine_.ensure_private_directory(directory_);
  return *is_usable_ ? std::optional(directory_) : std::nullopt;
}

// An entry is the dependencies with their stamps, the result, and seconds to live.
std::optional<Strings> ProbeCache::read(const std::string& path,
                                        const std::string& stamped_key) const {
  const auto info = machine_.file_info(path);
  if (!info || info->kind != FileInfo::Kind::file) return {};
  const auto content = machine_.read_file(path, largest_entry).value_or("");
  const auto parts = unpack_entry(stamped_key, content).value_or(Strings());
  if (parts.size() != 3) return {};
  const std::chrono::seconds lifetime(parse_number(parts[2]).value_or(0));
  if (info->modified + lifetime < std::chrono::system_clock::now()) return {};
  const auto stamped = unpack(parts[0]).value_or(Strings());
  for (std::size_t i = 0; i + 1 < stamped.size(); i += 2) {
    if (machine_.stamp(stamped[i]) != stamped[i + 1]) return {};
  }
  return unpack(parts[1]);
}

Strings ProbeCache::get_or_run(const Strings& key, const Strings& dependencies,
                               const std::function<Result()>& probe) {
  auto name = pack(key) + pack(dependencies);
  if (const auto known = this_run_.find(name); known != this_run_.end()) return known->second;
  return this_run_[std::move(name)] = read_or_run(key, dependencies, probe);
}

Strings ProbeCache::read_or_run(const Strings& key, const Strings& dependencies,
                                const std::function<Result()>& probe) {
  if (!directory()) return probe().fields;
  // Another release may probe differently, so each has its own entries.
  const auto full_key = pack({NVCC_SHIM_VERSION, pack(key), pack(dependencies)});
  const auto path = machine_.paths().join(directory_, key.front() + "-" + digest(full_key));
  // Stamped before the probe, so that a file replaced during it is noticed next time.
  const auto stamped_key = full_key + pack(with_stamps(machine_, dependencies));
  if (auto fields = read(path, stamped_key)) return std::move(*fields);

  const auto lock = machine_.wait_for_lock(path + ".lock", 1s);
  if (auto fields = read(path, stamped_key)) return std::move(*fields);
  const auto start = std::chrono::steady_clock::now();
  Result result = probe();
  if (!result.is_cacheable && std::chrono::steady_clock::now() - start < slow_failure)
    return result.fields;
  const auto lifetime = result.is_cacheable ? state_lifetime : slow_failure_lifetime;
  const auto entry =
      pack_entry(stamped_key, {pack(with_stamps(machine_, result.dependencies)),
                               pack(result.fields), std::to_string(lifetime.count())});
  if (!std::exchange(is_pruned_, true)) prune_state(machine_, directory_);
  // If the directory is read-only or full, the next call probes again.
  std::ignore = attempt([&] { machine_.write_file(path, entry, Access::ordinary); });
  return result.fields;
}

}  // namespace nvcc_shim
