#include "env/state/pruning.hpp"

namespace nvcc_shim {
namespace {

// "TOPIC-DIGEST" or its lock, of this release or an earlier one. The user may keep other files
// there.
bool is_state_name(std::string_view name) {
  constexpr std::string_view topics =
      ".nvcc-shim choice compile-test compiler content glibc gpus headers host input key option "
      "placeholder rehearsal retried script toolkit tree vcvars vswhere wrapper";
  if (name.ends_with(".lock")) name.remove_suffix(5);
  const auto dash = name.rfind('-');
  return dash != std::string_view::npos && name.size() == dash + 1 + digest_size &&
         is_listed(topics, name.substr(0, dash));
}

}  // namespace

void prune_directory(Machine& machine, const std::string& directory,
                     bool (*is_ours)(std::string_view name), std::size_t max_files,
                     std::uint64_t max_bytes) {
  const auto oldest = std::chrono::system_clock::now() - state_lifetime;
  std::vector<std::tuple<std::chrono::system_clock::time_point, std::uint64_t, std::string>> files;
  for (const auto& name : machine.list_directory(directory)) {
    auto path = machine.paths().join(directory, name);
    const auto info = is_ours(name) ? machine.file_info(path) : std::nullopt;
    if (info && info->modified < oldest) {
      machine.remove_tree(path);
    } else if (info && info->kind == FileInfo::Kind::file) {
      files.emplace_back(info->modified, info->size, std::move(path));
    }
  }
  std::ranges::sort(files, std::greater());
  std::size_t count = 0;
  std::uint64_t bytes = 0;
  for (const auto& [modified, size, path] : files) {
    bytes += size;
    if (++count > max_files || bytes > max_bytes) machine.remove_tree(path);
  }
}

void prune_state(Machine& machine, const std::string& directory) {
  prune_directory(machine, directory, is_state_name, max_state_files, UINT64_MAX);
}

}  // namespace nvcc_shim
