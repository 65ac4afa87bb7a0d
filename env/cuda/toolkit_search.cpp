#include "env/cuda/toolkit_search.hpp"

#include "env/cuda/view_marker.hpp"
#include "env/os/python_packages.hpp"

namespace nvcc_shim {
namespace {

bool is_cache_link(const Machine& machine, const std::string& nvcc) {
  constexpr std::array<std::string_view, 5> caches{"ccache", "sccache", "buildcache", "distcc",
                                                   "icecc"};
  return machine.link_target(nvcc) && has(caches, machine.paths().stem(machine.real_path(nvcc)));
}

std::optional<Toolkit> toolkit_of(const Prober& prober, const std::string& nvcc) {
  const Machine& machine = prober.machine;
  if (!machine.is_program(nvcc) || is_cache_link(machine, nvcc)) return {};
  if (!machine.is_same_file(nvcc, machine.own_path())) {
    if (auto toolkit = describe_toolkit(prober, nvcc)) return toolkit;
  }
  const auto view = read_marker(machine, machine.paths().parent(nvcc, 2));
  return view && machine.is_program(view->nvcc) ? describe_toolkit(prober, view->nvcc)
                                                : std::nullopt;
}

std::optional<Toolkit> toolkit_in(const Prober& prober, const std::string& directory) {
  const auto paths = prober.machine.paths();
  return toolkit_of(prober, paths.join(directory, paths.program("nvcc")));
}

Strings system_roots(const Machine& machine) {
  const auto& variables = machine.environment();
  if (machine.is_windows()) {
    Strings roots = machine.versions_in(
        machine.paths().join(variables.get("ProgramFiles"), "NVIDIA GPU Computing Toolkit/CUDA"));
    for (const auto& name : variables.names("CUDA_PATH_V")) roots.push_back(variables.get(name));
    return roots;
  }
  Strings roots{"/usr/local/cuda", "/usr/lib/nvidia-cuda-toolkit"};
  append(roots, machine.versions_in("/usr/local", "cuda-"));
  append(roots, machine.versions_in("/opt", "cuda"));
  for (const auto& platform : machine.versions_in("/opt/nvidia/hpc_sdk")) {
    for (const auto& sdk : machine.versions_in(platform)) {
      append(roots, machine.versions_in(sdk + "/cuda"));
    }
  }
  return roots;
}

Strings usual_roots(const Machine& machine, const std::string& program) {
  const auto paths = machine.paths();
  const auto& variables = machine.environment();
  const auto conda = variables.get("CONDA_PREFIX");
  Strings roots = system_roots(machine);
  append(roots, {conda, paths.join(conda, "Library")});
  // NVIDIA's wheels install below site-packages, which is on nobody's PATH.
  for (const auto& packages : package_folders(machine, program))
    append(roots, machine.versions_in(paths.join(packages, "nvidia"), "cu1"));
  std::erase_if(roots, [&](const std::string& root) { return !paths.is_absolute(root); });
  return roots;
}

std::vector<Toolkit> newest_first(const Prober& prober, const Strings& places) {
  std::vector<Toolkit> toolkits;
  for (const auto& place : places) {
    auto toolkit = toolkit_at(prober, place);
    if (toolkit && std::ranges::none_of(toolkits, [&](const Toolkit& other) {
          return prober.machine.is_same_file(other.root, toolkit->root);
        })) {
      toolkits.push_back(std::move(*toolkit));
    }
  }
  std::ranges::stable_sort(toolkits, std::greater(), &Toolkit::release);
  return toolkits;
}

}  // namespace

std::optional<Toolkit> toolkit_at(const Prober& prober, const std::string& place) {
  const auto paths = prober.machine.paths();
  if (!paths.is_absolute(place)) return {};
  if (!prober.machine.is_directory(place)) return toolkit_of(prober, place);
  auto toolkit = toolkit_in(prober, paths.join(place, "bin"));
  return toolkit ? toolkit : toolkit_in(prober, place);
}

std::optional<Toolkit> toolkit_on_path(const Prober& prober) {
  for (const auto& directory : prober.machine.search_path(prober.machine.environment())) {
    if (auto toolkit = toolkit_in(prober, directory)) return toolkit;
  }
  return {};
}

std::string ccache_on_path(const Machine& machine) {
  for (const auto& directory : machine.search_path(machine.environment())) {
    const auto nvcc = machine.paths().join(directory, "nvcc");
    if (!machine.is_program(nvcc) || machine.is_same_file(nvcc, machine.own_path())) continue;
    const auto program = is_cache_link(machine, nvcc) ? machine.real_path(nvcc) : "";
    return program.ends_with("/ccache") ? program : "";
  }
  return {};
}

std::optional<Toolkit> find_toolkit(const Prober& prober, const std::string& program) {
  if (auto toolkit = toolkit_on_path(prober)) return toolkit;
  for (const auto* name : home_variables) {
    if (auto toolkit = toolkit_at(prober, prober.machine.environment().get(name))) return toolkit;
  }
  const auto toolkits = newest_first(prober, usual_roots(prober.machine, program));
  if (toolkits.empty()) return {};
  if (toolkits.size() == 1) return toolkits.front();  // spares each call the search for PyTorch
  return pytorch_release(prober.machine, program)
      .and_then(std::bind_front(toolkit_for_pytorch, std::cref(toolkits)))
      .value_or(toolkits.front());
}

std::vector<Toolkit> installed_toolkits(const Prober& prober, const std::string& program) {
  const Machine& machine = prober.machine;
  Strings places = machine.search_path(machine.environment());
  for (const auto* name : home_variables) places.push_back(machine.environment().get(name));
  append(places, usual_roots(machine, program));
  return newest_first(prober, places);
}

std::optional<Release> pytorch_release(const Machine& machine, const std::string& program) {
  // As in: cuda: Optional[str] = '13.0'
  const auto text = read_pytorch_file(machine, program, "version.py");
  const Release release = Release::parse(between(text, "\ncuda", "\n"));
  return release.major == 0 ? std::nullopt : std::optional(release);
}

std::optional<Toolkit> toolkit_for_pytorch(const std::vector<Toolkit>& toolkits, Release release) {
  auto found = std::ranges::find(toolkits, release, &Toolkit::release);
  if (found == toolkits.end()) {
    found = std::ranges::find(toolkits, release.major,
                              [](const Toolkit& toolkit) { return toolkit.release.major; });
  }
  return found == toolkits.end() ? std::nullopt : std::optional(*found);
}

std::string searched_places(const Machine& machine) {
  Strings places{"PATH"};
  for (const auto* name : home_variables) {
    places.push_back(
        formatted("{} ({})", name, machine.environment().find(name).value_or("unset")));
  }
  places.emplace_back(machine.is_windows()
                          ? "Program Files\\NVIDIA GPU Computing Toolkit"
                          : "/usr/local/cuda*, /opt/cuda*, /usr/lib/nvidia-cuda-toolkit");
  return join(places, ", ") + ", and the active conda and Python environments";
}

}  // namespace nvcc_shim
