#include "driver/plan/plan.hpp"

namespace nvcc_shim {

std::string Plan::add_folder(const Paths& paths, const std::string& storage, std::string_view topic,
                             const PlannedFiles& contents) {
  std::string all;
  for (const auto& [name, file] : contents) all += pack({name, file.source});
  auto folder = paths.join(storage, formatted("{}-{}", topic, digest(all)));
  files[storage] = {PlannedFile::Kind::private_directory};
  for (const auto& [name, file] : contents) files[paths.join(folder, name)] = file;
  return folder;
}

}  // namespace nvcc_shim
