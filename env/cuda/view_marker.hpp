// A toolkit view is a folder that looks like a toolkit, whose bin/nvcc is a copy of the shim. Its
// settings file pins the toolkit, and its marker says that we made it and from what.
#pragma once

#include "env/os/machine.hpp"

namespace nvcc_shim {

inline constexpr std::string_view settings_file_name = "nvcc-shim.toml";
inline constexpr std::string_view marker_name = ".nvcc-shim-view";
// A view's copy sets this to its own path when it hands a call to a newer shim. Stored copies rely
// on every later release reading it.
inline constexpr std::string_view view_nvcc_variable = "_NVCC_SHIM_VIEW_NVCC";

struct ViewMarker {
  std::string shim;        // that bin/nvcc was copied from
  std::string shim_stamp;  // at that time
  std::string nvcc;        // of the toolkit that the links lead into
  std::string root;
  bool follows_upgrades = true;  // copies from before 0.8.0 do not

  std::string text() const;
};

// Nothing if the folder is not a view.
std::optional<ViewMarker> read_marker(const Machine& machine, const std::string& view);

// The view that `place` is, or is the bin folder or the nvcc of.
std::optional<std::string> view_around(const Machine& machine, const std::string& place);

}  // namespace nvcc_shim
