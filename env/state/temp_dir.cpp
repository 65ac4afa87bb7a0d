#include "env/state/temp_dir.hpp"

#include "env/os/user_directories.hpp"

namespace nvcc_shim {
namespace {

constexpr std::string_view prefix = "nvcc-shim-tmp-";

Strings candidate_bases(const Machine& machine, const std::string& inherited) {
  if (!machine.is_windows()) {
    return {inherited, "/tmp", "/var/tmp", user_cache_directory(machine), "/dev/shm", "."};
  }
  // The rest of the profile holds the same user name as TEMP.
  const auto& variables = machine.environment();
  return {inherited,
          machine.short_path(inherited),
          variables.get("ProgramData"),
          machine.paths().join(windows_directory(machine), "Temp"),
          variables.get("PUBLIC"),
          "."};
}

bool is_temp_dir_name(std::string_view name) {
  return name.size() == prefix.size() + digest_size &&
         name.find_first_not_of("0123456789abcdef", prefix.size()) == std::string_view::npos;
}

}  // namespace

bool TempDir::reserve_in(const std::string& folder) {
  // Calls with one seed share a sequence of names. If someone fills it on purpose, we go on with
  // names that cannot be guessed.
  constexpr int predictable_names = 256;
  for (int number = 0; number < 2 * predictable_names && !lock_; ++number) {
    const auto salt = number < predictable_names
                          ? 0
                          : std::chrono::steady_clock::now().time_since_epoch().count();
    path_ = machine_.paths().join(
        folder, std::string(prefix) + digest(std::to_string(number + salt) + seed_));
    if (!attempt([&] { lock_ = machine_.lock_temp_directory(path_); })) break;
  }
  return lock_ != nullptr;
}

// Locking and unlocking removes what a killed call left, and nothing that is in use.
void TempDir::remove_abandoned() {
  constexpr std::uint64_t crowded_size = 256 << 10;  // thousands of entries, too slow to list
  if (!lock_ || machine_.file_info(base()).value_or(FileInfo()).size > crowded_size) return;
  for (const auto& name : machine_.names_starting(base(), prefix)) {
    if (!is_temp_dir_name(name) || path_.ends_with(name)) continue;
    std::ignore =
        attempt([&] { machine_.lock_temp_directory(machine_.paths().join(base(), name)); });
  }
}

std::optional<std::string> TempDir::why_moved() {
  const auto usual = inherited();
  if (!usual.empty() && machine_.paths().same(base(), machine_.absolute(usual))) return {};
  return temp_directory_problem(machine_, usual).value_or("is not writable");
}

const std::string& TempDir::path() {
  if (lock_) return path_;
  for (const auto& place : candidate_bases(machine_, inherited())) {
    if (!temp_directory_problem(machine_, place) && reserve_in(machine_.absolute(place)))
      return path_;
  }
  throw Error("cannot find a writable temp directory with a simple name and free space");
}

}  // namespace nvcc_shim
