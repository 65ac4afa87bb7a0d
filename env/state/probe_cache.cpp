#include "env/state/probe_cache.hpp"

namespace nvcc_shim {
namespace {

constexpr std::size_t largest_entry = 1 << 20;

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

// An entry is a checksum, then three packed lists: the key, dependencies with stamps, the result.
std::optional<Strings> ProbeCache::read(const std::string& path,
                                        const std::string& stamped_key) const {
  const auto content = machine_.read_file(path, largest_entry).value_or("");
  if (content.size() < digest_size) return {};
  const auto body = std::string_view(content).substr(digest_size);
  const auto parts = unpack(body).value_or(Strings());
  if (!content.starts_with(digest(body)) || parts.size() != 3 || parts[0] != stamped_key) return {};
  const auto stamped = unpack(parts[1]).value_or(Strings());
  for (std::size_t i = 0; i + 1 < stamped.size(); i += 2) {
    if (machine_.stamp(stamped[i]) != stamped[i + 1]) return {};
  }
  return unpack(parts[2]);
}

Strings ProbeCache::get_or_run(const Strings& key, const Strings& dependencies,
                               const std::function<Result()>& probe) {
  if (!directory()) return probe().fields;
  // Another release may probe differently, so each has its own entries.
  const auto full_key = pack({NVCC_SHIM_VERSION, pack(key), pack(dependencies)});
  const auto path = machine_.paths().join(directory_, key.front() + "-" + digest(full_key));
  // Stamped before the probe, so that a file replaced during it is noticed next time.
  const auto stamped_key = full_key + pack(with_stamps(machine_, dependencies));
  if (auto fields = read(path, stamped_key)) return std::move(*fields);

  const auto lock = machine_.wait_for_lock(path + ".lock");
  if (auto fields = read(path, stamped_key)) return std::move(*fields);
  Result result = probe();
  if (!result.is_cacheable) return result.fields;
  const auto body =
      pack({stamped_key, pack(with_stamps(machine_, result.dependencies)), pack(result.fields)});
  // If the directory is read-only or full, the next call probes again.
  std::ignore = attempt([&] { machine_.write_file(path, digest(body) + body, Access::ordinary); });
  return result.fields;
}

}  // namespace nvcc_shim
