#include "env/state/pruning.hpp"

namespace nvcc_shim {
namespace {

// "TOPIC-DIGEST" or its lock, of this release or an earlier one. The user may keep other files
// there.
bool is_state_name(std::string_view name) {
  static const Strings topics = split(
      ".nvcc-shim choice compile-test compiler content glibc gpus host input key  option "
      "rehearsal retried script toolkit tree vcvars vswhere wrapper",
      " ");
  if (name.ends_with(".lock")) name.remove_suffix(5);
  const auto dash = name.rfind('-');
  return dash != std::string_view::npos && name.size() == dash + 1 + digest_size &&
         has(topics, name.substr(0, dash));
}

}  // namespace

void prune_state(Machine& machine, const std::string& directory) {
  const auto oldest = std::chrono::system_clock::now() - state_lifetime;
  std::vector<std::pair<std::chrono::system_clock::time_point, std::string>> files;
  for (const auto& name : machine.list_directory(directory)) {
    auto path = machine.paths().join(directory, name);
    const auto info = is_state_name(name) ? machine.file_info(path) : std::nullopt;
    if (info && info->modified < oldest) {
      machine.remove_tree(path);
    } else if (info && info->kind == FileInfo::Kind::file) {
      files.emplace_back(info->modified, std::move(path));
    }
  }
  std::ranges::sort(files, std::greater());
  for (const auto& file : std::views::drop(files, max_state_files))
    machine.remove_tree(file.second);
}

}  // namespace nvcc_shim
