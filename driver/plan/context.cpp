#include "driver/plan/context.hpp"

#include "driver/messages/finding.hpp"
#include "env/cuda/gpus.hpp"
#include "env/cuda/toolkit_search.hpp"
#include "env/os/user_directories.hpp"

namespace nvcc_shim {
namespace {

// File names tell concurrent calls apart. Their directories would make the same build differ from
// one checkout to the next.
std::string file_names_in(const Paths& paths, const Strings& arguments) {
  std::string names;
  for (const auto& word : arguments) {
    if (!word.starts_with('-') && !paths.extension(word).empty()) names += paths.name(word);
  }
  return names;
}

}  // namespace

Context::Context(Machine& on, Settings with, const Strings& arguments)
    : machine(on),
      paths(on.paths()),
      settings(std::move(with)),
      cache(on, settings.state_dir),
      temp_dir(on, file_names_in(paths, arguments)),
      prober{on, cache, temp_dir},
      data_storage_(user_data_directory(on)),
      state_storage_(is_plain_path(paths.os, settings.state_dir) ? settings.state_dir : "") {}

const Toolkit& Context::toolkit() {
  if (!toolkit_) {
    toolkit_ = settings.nvcc.empty() ? find_toolkit(prober) : toolkit_at(prober, settings.nvcc);
  }
  if (toolkit_) return *toolkit_;
  if (settings.nvcc.empty()) {
    throw FatalError({Code::nvcc_not_found,
                      formatted("no real nvcc was found in {}", searched_places(machine)),
                      "Install the CUDA toolkit, or set NVCC_SHIM_NVCC to the path of its nvcc."});
  }
  throw FatalError(
      {Code::nvcc_not_found,
       formatted("{} names {}, which {}", settings.nvcc_source, settings.nvcc,
                 machine.exists(settings.nvcc) ? "is not a real nvcc" : "does not exist"),
       "Name a toolkit's own nvcc there; for a view, run `nvcc-shim init DIR --nvcc PATH`."});
}

std::string Context::storage_directory(bool is_persistent) {
  if (is_persistent && !data_storage_.empty()) return data_storage_;
  return state_storage_.empty() ? temp_dir.path() : state_storage_;
}

bool Context::avoid_storage_of(const std::string& path) {
  auto& storage = paths.is_within(path, data_storage_) ? data_storage_ : state_storage_;
  return paths.is_within(path, std::exchange(storage, ""));
}

std::vector<int> Context::gpus() const {
  if (settings.gpus) return *settings.gpus;
  std::vector<int> capabilities;
  for (const Gpu& gpu : installed_gpus(prober)) append_unique(capabilities, gpu.capability);
  std::ranges::sort(capabilities);
  return capabilities;
}

}  // namespace nvcc_shim
