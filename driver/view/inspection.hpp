#pragma once

#include "driver/messages/finding.hpp"
#include "env/cuda/view_marker.hpp"

namespace nvcc_shim {

// What a view's settings file names as nvcc. Empty if it names none.
std::string pinned_nvcc(const Machine& machine, const std::string& view);

// If the shim that the view was made from is gone or, with `notes_change`, different.
std::optional<Finding> check_view(const Machine& machine, const std::string& view,
                                  bool notes_change);

}  // namespace nvcc_shim
