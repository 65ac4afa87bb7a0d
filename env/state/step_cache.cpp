#include "env/state/step_cache.hpp"

#include "env/base/packing.hpp"
#include "env/state/pruning.hpp"

namespace nvcc_shim {
namespace {

// One folder for each first digit of a key, with its share of the limit, so a store lists few
// files.
constexpr std::uint64_t folder_count = 16;
constexpr std::size_t max_entries_in_folder = 512;

bool is_entry_or_draft(std::string_view name) {
  return name.ends_with(".step") || name.starts_with(".nvcc-shim-");
}

}  // namespace

StepCache::StepCache(Machine& machine, ProbeCache& state, std::uint64_t max_bytes)
    : machine_(machine), max_bytes_(max_bytes) {
  const auto top = state.directory();
  if (!top || max_bytes == 0) return;
  auto directory = machine.paths().join(*top, "steps");
  if (machine.ensure_private_directory(directory)) directory_ = std::move(directory);
}

std::string StepCache::path_of(const std::string& key) const {
  return machine_.paths().join(directory_, formatted("{}/{}.step", key.front(), key));
}

std::optional<Strings> StepCache::load(const std::string& key) const {
  if (!is_enabled() || !machine_.is_file(path_of(key))) return {};
  return unpack_entry(key,
                      machine_.read_file(path_of(key), max_bytes_ / folder_count).value_or(""));
}

void StepCache::store(const std::string& key, const Strings& fields) {
  // The build needs the space more.
  if (!is_enabled() || machine_.free_space(directory_).value_or(UINT64_MAX) < 2 * max_bytes_)
    return;
  const auto content = pack_entry(key, fields);
  if (content.size() > max_bytes_ / folder_count) return;
  const auto folder = machine_.paths().parent(path_of(key));
  if (!machine_.ensure_private_directory(folder)) return;
  std::ignore = attempt([&] { machine_.write_file(path_of(key), content, Access::ordinary); });
  prune_directory(machine_, folder, is_entry_or_draft, max_entries_in_folder,
                  max_bytes_ / folder_count);
}

}  // namespace nvcc_shim
