#include "env/os/python_packages.hpp"

#include "env/os/installation.hpp"

namespace nvcc_shim {
namespace {

Strings library_folders_in(const Machine& machine, const std::string& prefix) {
  const auto library = machine.paths().join(prefix, "lib");
  if (!machine.is_windows()) return machine.versions_in(library, "python3");
  Strings folders{library};
  append(folders, machine.versions_in(prefix, "Python3"));  // for `pip install --user`
  return folders;
}

}  // namespace

Strings package_folders(const Machine& machine, const std::string& program) {
  const Paths paths = machine.paths();
  const auto& variables = machine.environment();
  Strings prefixes{paths.parent(program, 2),
                   paths.parent(program),
                   variables.get("VIRTUAL_ENV"),
                   variables.get("CONDA_PREFIX"),
                   own_prefix(machine),
                   machine.is_windows() ? paths.join(variables.get("APPDATA"), "Python")
                                        : paths.join(variables.get("HOME"), ".local")};
  for (const auto& directory : machine.search_path(variables))
    append_unique(prefixes, paths.parent(directory));
  Strings folders;
  for (const auto& prefix : prefixes) {
    if (!paths.is_absolute(prefix)) continue;
    for (const auto& library : library_folders_in(machine, prefix)) {
      for (const auto* name : {"site-packages", "dist-packages"}) {
        const auto folder = paths.join(library, name);
        if (machine.is_directory(folder)) append_unique(folders, folder);
      }
    }
  }
  return folders;
}

// Importing it would take seconds.
std::string read_pytorch_file(const Machine& machine, const std::string& program,
                              const std::string& name) {
  for (const auto& folder : package_folders(machine, program)) {
    if (auto text = machine.read_file(machine.paths().join(folder, "torch/" + name), 4 << 20))
      return std::move(*text);
  }
  return {};
}

}  // namespace nvcc_shim
