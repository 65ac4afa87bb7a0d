#include "driver/plan/context.hpp"

#include "driver/messages/finding.hpp"
#include "env/cuda/gpus.hpp"
#include "env/cuda/toolkit_search.hpp"
#include "env/os/interception.hpp"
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

Toolkit toolkit_of_release(const Context& context, Release wanted) {
  const Prober& prober = context.prober;
  // `run` has put it there, which spares each call the search.
  if (auto usual = toolkit_on_path(prober); usual && usual->release == wanted) return *usual;
  Strings others;
  for (const Toolkit& toolkit : installed_toolkits(prober, context.build_program)) {
    if (toolkit.release == wanted || (wanted.minor < 0 && toolkit.release.major == wanted.major))
      return toolkit;
    if (toolkit.is_known()) append_unique(others, toolkit.release.text());
  }
  throw FatalError({Code::nvcc_not_found,
                    formatted("{} asks for CUDA {}, which was not found (installed: {})",
                              context.settings.nvcc_source,
                              wanted.minor < 0 ? std::to_string(wanted.major) : wanted.text(),
                              others.empty() ? "none" : join(others, ", ")),
                    "Install it, or name its nvcc in NVCC_SHIM_NVCC."});
}

}  // namespace

Context::Context(Machine& on, Settings with, const Strings& arguments)
    : machine(on),
      paths(on.paths()),
      settings(std::move(with)),
      cache(on, settings.state_dir),
      temp_dir(on, file_names_in(paths, arguments)),
      prober{on, cache, temp_dir} {}

const Toolkit& Context::toolkit() {
  if (toolkit_) return *toolkit_;
  if (settings.cuda) {
    toolkit_ = toolkit_of_release(*this, *settings.cuda);
  } else if (!settings.nvcc.empty()) {
    toolkit_ = toolkit_at(prober, settings.nvcc);
  } else {
    toolkit_ = intercepted_nvcc(machine)
                   .and_then([&](const auto& nvcc) { return toolkit_at(prober, nvcc); })
                   .or_else([&] { return find_toolkit(prober, build_program); });
  }
  if (toolkit_) return *toolkit_;
  if (settings.nvcc.empty()) {
    throw FatalError({Code::nvcc_not_found,
                      formatted("no real nvcc was found in {}", searched_places(machine)),
                      "Install the CUDA toolkit or nvcc-shim's [cuda] extra, or set NVCC_SHIM_NVCC "
                      "to the path of an nvcc."});
  }
  throw FatalError(
      {Code::nvcc_not_found,
       formatted("{} names {}, which {}", settings.nvcc_source, settings.nvcc,
                 machine.exists(settings.nvcc) ? "is not a real nvcc" : "does not exist"),
       "Name a toolkit's own nvcc there; for a view, run `nvcc-shim init DIR --nvcc PATH`."});
}

std::string Context::storage_directory(bool is_persistent) {
  Strings places{user_data_directory(machine), settings.state_dir};
  std::ignore = attempt([&] { places.push_back(temp_dir.path()); });
  if (!is_persistent) std::ranges::reverse(places);
  for (const auto& place : places) {
    if (place.empty() || !is_plain_path(paths.os, place) || has(avoided_storage_, place)) continue;
    append_unique(offered_storage_, place);
    return place;
  }
  throw Error("there is no usable folder for generated files");
}

bool Context::avoid_storage_of(const std::string& path) {
  const auto failed = std::ranges::find_if(
      offered_storage_, [&](const std::string& place) { return paths.is_within(path, place); });
  if (failed == offered_storage_.end()) return false;
  avoided_storage_.push_back(*failed);
  offered_storage_.erase(failed);
  return true;
}

std::vector<int> Context::gpus() const {
  if (settings.gpus) return *settings.gpus;
  std::vector<int> capabilities;
  for (const Gpu& gpu : installed_gpus(prober)) append_unique(capabilities, gpu.capability);
  std::ranges::sort(capabilities);
  return capabilities;
}

}  // namespace nvcc_shim
