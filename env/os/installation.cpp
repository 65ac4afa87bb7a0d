#include "env/os/installation.hpp"

namespace nvcc_shim {
namespace {

// On Windows, `uv tool` and pipx put a copy of the program on PATH, away from its environment.
Strings tool_environments(const Machine& machine) {
  constexpr auto homes = std::to_array<std::pair<const char*, const char*>>({
      {"UV_TOOL_DIR", "nvcc-shim"},
      {"APPDATA", "uv/tools/nvcc-shim"},
      {"APPDATA", "uv/data/tools/nvcc-shim"},
      {"PIPX_HOME", "venvs/nvcc-shim"},
      {"USERPROFILE", "pipx/venvs/nvcc-shim"},
      {"LOCALAPPDATA", "pipx/pipx/venvs/nvcc-shim"},
  });
  const Paths paths = machine.paths();
  const auto size_of = [&](const std::string& path) {
    return machine.file_info(path).value_or(FileInfo()).size;
  };
  Strings prefixes;
  for (const auto& [variable, below] : homes) {
    const auto prefix = paths.join(machine.environment().get(variable), below);
    if (paths.is_absolute(prefix) &&
        size_of(paths.join(prefix, "Scripts/nvcc-shim.exe")) == size_of(machine.own_path())) {
      prefixes.push_back(prefix);
    }
  }
  return prefixes;
}

}  // namespace

std::string own_prefix(const Machine& machine) {
  const Paths paths = machine.paths();
  const auto own = machine.real_path(machine.own_path());
  const auto shim_in = [&](const std::string& prefix) {
    return paths.join(prefix, paths.program(installed_shim));
  };
  if (paths.same(shim_in(paths.parent(own, 3)), own)) return paths.parent(own, 3);

  Strings prefixes{paths.parent(own, 2)};
  if (machine.is_windows() && !machine.exists(paths.join(prefixes.front(), "CMakeCache.txt"))) {
    // As in Python\Python312\Scripts, for `pip install --user`.
    if (to_lower(paths.name(prefixes.front())).starts_with("python3"))
      prefixes.push_back(paths.parent(own, 3));
    append(prefixes, tool_environments(machine));
  }
  const auto found = std::ranges::find_if(
      prefixes, [&](const std::string& prefix) { return machine.exists(shim_in(prefix)); });
  return found == prefixes.end() ? prefixes.front() : *found;
}

}  // namespace nvcc_shim
