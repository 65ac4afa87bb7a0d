#include "env/msvc/visual_studio.hpp"

namespace nvcc_shim {
namespace {

std::string modern_name(const std::string& architecture) {
  return architecture == "amd64" ? "x64" : architecture;
}

// ROOT\VC\Tools\MSVC\14.39.33519\bin\Hostx64\x64
std::optional<Msvc> in_2017_layout(const std::string& folder) {
  const auto host = to_lower(windows_paths.name(windows_paths.parent(folder)));
  const auto toolset = windows_paths.name(windows_paths.parent(folder, 3));
  const auto numbers = numbers_in(toolset);
  if (!host.starts_with("host") || numbers.size() < 2 ||
      !to_lower(windows_paths.parent(folder, 4)).ends_with("\\vc\\tools\\msvc")) {
    return {};
  }
  return Msvc{windows_paths.parent(folder, 7), toolset, host.substr(4),
              to_lower(windows_paths.name(folder)), (100 * (numbers[0] + 5)) + numbers[1]};
}

// ROOT\VC\bin, ROOT\VC\bin\amd64 or ROOT\VC\bin\x86_amd64
std::optional<Msvc> in_2015_layout(const std::string& folder) {
  const auto name = to_lower(windows_paths.name(folder));
  const auto bin = name == "bin" ? folder : windows_paths.parent(folder);
  if (!to_lower(bin).ends_with("\\vc\\bin")) return {};
  const Strings architectures = name == "bin" ? Strings{"x86"} : split(name, "_");
  if (architectures.empty()) return {};
  const auto root = windows_paths.parent(bin, 2);
  int version = 1900;  // also for a folder that someone named otherwise
  for (const int major : {10, 11, 12}) {
    if (root.ends_with(formatted(" {}.0", major))) version = 100 * (major + 6);
  }
  return Msvc{root, "", modern_name(architectures.front()), modern_name(architectures.back()),
              version};
}

Strings ask_vswhere(const Prober& prober) {
  const auto& variables = prober.machine.environment();
  const auto vswhere =
      windows_paths.join(variables.find("ProgramFiles(x86)").value_or("C:\\Program Files (x86)"),
                         "Microsoft Visual Studio/Installer/vswhere.exe");
  if (!prober.machine.is_program(vswhere)) return {};
  // The installer keeps one folder there for each installation.
  const auto instances = windows_paths.join(variables.get("ProgramData"),
                                            "Microsoft/VisualStudio/Packages/_Instances");
  return prober.cache.get_or_run(
      {"vswhere"}, {vswhere, windows_paths.parent(vswhere), instances}, [&] {
        const ProbeOutput output = prober.run(
            {vswhere,
             {"-prerelease", "-products", "*", "-sort", "-property", "installationPath", "-utf8"},
             variables});
        const bool succeeded = output.exit.succeeded();
        return ProbeCache::Result{
            succeeded ? split(output.text, "\r\n") : Strings(), {}, succeeded};
      });
}

}  // namespace

std::string Msvc::architectures() const {
  return replace_all(host == target ? host : host + "_" + target, "x64", "amd64");
}

std::string Msvc::toolset_dir() const {
  return windows_paths.join(root, toolset.empty() ? "VC" : "VC/Tools/MSVC/" + toolset);
}

std::string Msvc::bin_dir() const {
  if (!toolset.empty()) return formatted("{}\\bin\\Host{}\\{}", toolset_dir(), host, target);
  const auto name = architectures();
  return windows_paths.join(toolset_dir(), name == "x86" ? "bin" : "bin/" + name);
}

std::string Msvc::vcvarsall() const {
  return windows_paths.join(
      root, toolset.empty() ? "VC/vcvarsall.bat" : "VC/Auxiliary/Build/vcvarsall.bat");
}

int visual_studio_year(int msc_version) {
  constexpr auto first_versions = std::to_array<std::pair<int, int>>({{1950, 2026},
                                                                      {1930, 2022},
                                                                      {1920, 2019},
                                                                      {1910, 2017},
                                                                      {1900, 2015},
                                                                      {1800, 2013},
                                                                      {1700, 2012}});
  for (const auto& [first, year] : first_versions) {
    if (msc_version >= first) return year;
  }
  return 2010;
}

int Msvc::year() const { return visual_studio_year(version); }

std::string Msvc::title() const {
  return toolset.empty() ? formatted("Visual Studio {} for {}", year(), target)
                         : formatted("MSVC {} for {}", toolset, target);
}

std::optional<Msvc> msvc_at(const Machine& machine, const std::string& place) {
  const bool names_program = equal_ignoring_case(windows_paths.stem(place), "cl");
  if (!names_program && !machine.is_directory(place)) return {};
  auto folder =
      machine.real_path(machine.absolute(names_program ? windows_paths.parent(place) : place));
  folder = windows_paths.join(windows_paths.parent(folder),
                              windows_paths.name(folder));  // without a trailing slash
  auto msvc = in_2017_layout(folder);
  if (!msvc) msvc = in_2015_layout(folder);
  return msvc && machine.is_program(msvc->program()) ? msvc : std::nullopt;
}

std::optional<Msvc> with_target(const Machine& machine, Msvc msvc, const std::string& target) {
  msvc.target = target;
  // A 32-bit host runs out of memory sooner.
  for (const auto* host : {"x64", "x86"}) {
    msvc.host = host;
    if (machine.is_program(msvc.program())) return msvc;
  }
  return {};
}

Strings visual_studio_roots(const Prober& prober) {
  Strings roots = ask_vswhere(prober);
  const auto tools = prober.machine.environment().find("VS140COMNTOOLS");
  const auto registered =
      prober.machine.registry_value(R"(HKLM\Software\Microsoft\VisualStudio\SxS\VS7)", "14.0");
  if (registered || tools)
    roots.push_back(registered ? *registered : windows_paths.parent(*tools, 2));
  return roots;
}

std::vector<Msvc> toolsets_in(const Machine& machine, const Strings& roots,
                              const std::string& target) {
  std::vector<Msvc> found;
  for (const auto& root : roots) {
    std::vector<std::optional<Msvc>> toolsets{in_2015_layout(windows_paths.join(root, "VC/bin"))};
    for (const auto& folder : machine.versions_in(windows_paths.join(root, "VC/Tools/MSVC"))) {
      toolsets.push_back(in_2017_layout(folder + R"(\bin\Hostx64\x64)"));
    }
    for (const auto& toolset : toolsets) {
      const auto msvc = toolset ? with_target(machine, *toolset, target) : std::nullopt;
      if (msvc) append_unique(found, *msvc);
    }
  }
  std::ranges::stable_sort(found, std::greater(), [](const Msvc& msvc) {
    return std::pair(msvc.version, numbers_in(msvc.toolset));
  });
  return found;
}

}  // namespace nvcc_shim
