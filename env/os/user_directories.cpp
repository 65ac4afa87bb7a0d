#include "env/os/user_directories.hpp"

namespace nvcc_shim {
namespace {

std::string below(const Machine& machine, std::string_view variable, std::string_view tail) {
  const auto base = machine.environment().get(variable);
  return machine.paths().is_absolute(base) ? machine.paths().join(base, tail) : "";
}

std::string xdg_directory(const Machine& machine, std::string_view variable,
                          const std::string& in_home) {
  const auto chosen = below(machine, variable, "nvcc-shim");
  return chosen.empty() ? below(machine, "HOME", in_home + "/nvcc-shim") : chosen;
}

}  // namespace

std::string user_settings_directory(const Machine& machine) {
  return machine.is_windows() ? below(machine, "APPDATA", "nvcc-shim")
                              : xdg_directory(machine, "XDG_CONFIG_HOME", ".config");
}

std::string user_cache_directory(const Machine& machine) {
  return machine.is_windows() ? below(machine, "LOCALAPPDATA", "nvcc-shim/cache")
                              : xdg_directory(machine, "XDG_CACHE_HOME", ".cache");
}

std::string user_data_directory(const Machine& machine) {
  return machine.is_windows() ? below(machine, "LOCALAPPDATA", "nvcc-shim/data")
                              : xdg_directory(machine, "XDG_DATA_HOME", ".local/share");
}

std::string windows_directory(const Machine& machine) {
  return machine.environment().find("SystemRoot").value_or("C:\\Windows");
}

}  // namespace nvcc_shim
