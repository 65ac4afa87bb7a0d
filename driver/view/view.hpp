#pragma once

#include <map>

#include "driver/messages/finding.hpp"
#include "env/cuda/toolkit.hpp"
#include "env/cuda/view_marker.hpp"

namespace nvcc_shim {

inline constexpr std::string_view view_lock_name = ".nvcc-shim-lock";
// The names of the links that we made, one on each line. Views from before 0.3.0 lack it.
inline constexpr std::string_view link_list_name = ".nvcc-shim-links";

// The links of a view: each one's path inside the view, with forward slashes, and its target.
using ViewLinks = std::map<std::string, std::string>;

// Whatever the toolkit's layout, the view has NVIDIA's: bin, include, lib64 and nvvm.
ViewLinks view_links(const Machine& machine, const Toolkit& toolkit, const std::string& view);

// The tools and DLLs in a Windows toolkit's bin, which no junction can supply beside our nvcc.
Strings windows_programs(const Machine& machine, const Toolkit& toolkit);

// Makes the absolute path `view` a view of the toolkit, or brings a view up to date. The user's own
// settings and files in it stay, and nothing is written or removed through a link. Throws
// FatalError for a folder that holds something else. Returns the links that this system could not
// make.
Strings make_view(Machine& machine, const Toolkit& toolkit, const std::string& shim,
                  const std::string& view);

// For those links.
Finding incomplete_view(const Strings& missing);

// What a view's settings file names as nvcc. Empty if it names none.
std::string pinned_nvcc(const Machine& machine, const std::string& view);

// If this program is a view's copy of a shim that has changed since: the call for that shim.
std::optional<Command> call_for_upgraded_shim(const Machine& machine, const Strings& arguments);

// Deletes a view. Throws FatalError, and deletes nothing, if it holds anything of the user's.
void remove_view(Machine& machine, const std::string& view);

// If the shim that the view was made from is gone or, with `notes_change`, has an upgrade that the
// view does not follow.
std::optional<Finding> check_view(const Machine& machine, const std::string& view,
                                  bool notes_change);

}  // namespace nvcc_shim
