#include "driver/plan/plan.hpp"

namespace nvcc_shim {

std::string Plan::add_folder(Context& context, std::string_view topic, const PlannedFiles& contents,
                             bool is_persistent) {
  const auto storage = context.storage_directory(is_persistent || intent.is_dry_run);
  std::string all;
  for (const auto& [name, file] : contents) all += pack({name, file.source});
  auto folder = context.paths.join(storage, formatted("{}-{}", topic, digest(all)));
  files[storage] = {FileKind::private_directory};
  for (const auto& [name, file] : contents) files[context.paths.join(folder, name)] = file;
  return folder;
}

}  // namespace nvcc_shim
