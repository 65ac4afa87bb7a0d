#include "env/cuda/view_marker.hpp"

namespace nvcc_shim {

// Every later release must read this. Lines that a reader does not know are skipped.
std::string ViewMarker::text() const {
  return formatted("format=1\nshim={}\nshim_stamp={}\nnvcc={}\nroot={}\nfollows_upgrades={:d}\n",
                   shim, shim_stamp, nvcc, root, follows_upgrades);
}

std::optional<ViewMarker> read_marker(const Machine& machine, const std::string& view) {
  const auto text =
      machine.read_file(machine.paths().join(view, marker_name), 1 << 16).value_or("");
  if (!text.starts_with("format=")) return {};
  const auto field = [&](const std::string& name) {
    return std::string(trim(between(text, "\n" + name + "=", "\n"), "\r"));
  };
  return ViewMarker{field("shim"), field("shim_stamp"), field("nvcc"), field("root"),
                    field("follows_upgrades") == "1"};
}

std::optional<std::string> view_around(const Machine& machine, const std::string& place) {
  for (int levels = 0; levels <= 2 && !place.empty(); ++levels) {
    auto folder = machine.paths().parent(place, levels);
    if (read_marker(machine, folder)) return folder;
  }
  return {};
}

}  // namespace nvcc_shim
