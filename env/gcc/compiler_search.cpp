#include "env/gcc/compiler_search.hpp"

namespace nvcc_shim {
namespace {

// g++, g++-12, clang++-19, x86_64-conda-linux-gnu-g++
bool is_cpp_driver(std::string_view name) {
  name = name.substr(0, name.find_last_not_of("0123456789.-") + 1);
  const std::string_view driver = name.ends_with("clang++") ? "clang++" : "g++";
  if (!name.ends_with(driver)) return false;
  name.remove_suffix(driver.size());
  return name.empty() || (name.ends_with('-') && name.contains("linux"));
}

}  // namespace

Strings compiler_directories(const Machine& machine, const Environment& environment) {
  Strings directories = machine.search_path(environment);
  if (const auto conda = environment.get("CONDA_PREFIX"); !conda.empty()) {
    append_unique(directories, conda + "/bin");
  }
  append_unique(directories, std::string("/usr/bin"));
  for (const auto* collection : {"gcc-toolset-", "devtoolset-"}) {
    for (const auto& root : machine.versions_in("/opt/rh", collection)) {
      directories.push_back(root + "/root/usr/bin");
    }
  }
  // Under WSL these are Windows folders: slow to list, and without Linux compilers.
  std::erase_if(directories, [](const std::string& path) { return path.starts_with("/mnt/c/"); });
  return directories;
}

std::vector<Compiler> installed_compilers(const Prober& prober, const Environment& environment) {
  const Machine& machine = prober.machine;
  std::vector<Compiler> compilers;
  std::vector<decltype(FileInfo::identity)> seen;
  const auto add = [&](const std::string& program) {
    const auto info = machine.file_info(program);
    if (!info || !info->is_program()) return;
    // A cache's links are one file that acts as many compilers, all of which we find elsewhere.
    if (has(seen, info->identity)) return;
    seen.push_back(info->identity);
    Compiler compiler = describe_compiler(prober, environment, program);
    if (compiler.compiles_cpp) compilers.push_back(std::move(compiler));
  };

  for (const auto* name : preferred_compiler_variables) {
    const auto value = environment.get(name);
    if (value.empty()) continue;
    if (const auto program = resolve_compiler(machine, environment, value, "g++")) add(*program);
  }
  const auto named = static_cast<std::ptrdiff_t>(compilers.size());
  for (const auto& directory : compiler_directories(machine, environment)) {
    Strings names = machine.list_directory(directory);
    std::erase_if(names, std::not_fn(is_cpp_driver));
    // Of several names for one file, "g++-12" says the most and is the least likely to move.
    std::ranges::sort(names, {}, [](const std::string& name) {
      return std::tuple(name.contains("linux"), !is_digit(name.back()), name);
    });
    for (const auto& name : names) add(machine.paths().join(directory, name));
  }
  std::ranges::stable_sort(compilers.begin() + named, compilers.end(), {},
                           [](const Compiler& one) { return std::pair(one.family, -one.major); });
  return compilers;
}

}  // namespace nvcc_shim
