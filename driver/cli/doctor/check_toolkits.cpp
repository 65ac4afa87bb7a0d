#include "driver/cli/cmake_cache.hpp"
#include "driver/cli/doctor/checks.hpp"
#include "driver/view/view.hpp"
#include "env/cuda/toolkit_search.hpp"

namespace nvcc_shim {
namespace {

struct Choice {
  std::string chooser;
  Toolkit toolkit;
};

// pip installs the compiler and the headers as packages that need not agree.
void check_headers(const Machine& machine, const Toolkit& toolkit, Section& section) {
  const auto header =
      machine.read_file(machine.paths().join(toolkit.include_dir, "cuda_runtime_api.h"), 1 << 16)
          .value_or("");
  const auto number = numbers_in(between(header, "#define CUDART_VERSION", "\n"));
  if (number.empty() || !toolkit.is_known()) return;
  const Release headers{number.front() / 1000, number.front() % 1000 / 10};
  if (headers == toolkit.release) return;
  section.findings.push_back(
      {Code::toolkits_mixed,
       formatted("nvcc is from {}, but the headers in {} are from CUDA {}", toolkit.title(),
                 toolkit.include_dir, headers.text()),
       formatted("Install all parts from one release (pip: nvidia-cuda-runtime=={}.*).",
                 toolkit.release.text())});
}

std::vector<Choice> find_choices(Context& context, Section& section) {
  const Machine& machine = context.machine;
  std::vector<Choice> choices;
  if (auto toolkit = toolkit_on_path(context.prober)) choices.push_back({"PATH", *toolkit});
  for (const auto* name : home_variables) {
    const auto value = machine.environment().get(name);
    if (value.empty()) continue;
    if (auto toolkit = toolkit_at(context.prober, value)) {
      choices.push_back({name, *toolkit});
    } else {
      section.warn(Code::nvcc_not_reached,
                   formatted("{} is '{}', which contains no nvcc", name, value),
                   "Set it to one toolkit's folder, without quotes or list separators.");
    }
  }
  CMakeCache cache(machine, ".");
  if (!cache.exists()) cache = CMakeCache(machine, "build");
  const auto compiler = cache.nvcc();
  if (auto toolkit = toolkit_at(context.prober, compiler)) {
    choices.push_back({"CMakeCache.txt", *toolkit});
  }
  for (const auto& place : {compiler, machine.environment().get("CUDA_HOME")}) {
    const auto view = view_around(machine, place);
    if (const auto finding = view ? check_view(machine, *view, true) : std::nullopt) {
      append_unique(section.findings, *finding);
    }
  }
  return choices;
}

void compare_choices(const std::vector<Choice>& choices, const Toolkit& in_use,
                     const Toolkit& newest, Section& section) {
  for (const auto& [chooser, toolkit] : choices) {
    if (toolkit.release == in_use.release) continue;
    section.warn(Code::toolkits_mixed,
                 formatted("{} chooses {}, while the shim uses {}", chooser, toolkit.title(),
                           in_use.title()),
                 chooser == "CMakeCache.txt"
                     ? "CMake keeps its first choice: configure again with --fresh."
                     : "Make them name the same toolkit.");
  }
  const auto on_path = std::ranges::find(choices, "PATH", &Choice::chooser);
  if (in_use.release.major < newest.release.major && on_path != choices.end() &&
      on_path->toolkit.release == in_use.release) {
    section.warn(
        Code::toolkit_too_old, formatted("{} on PATH hides {}", in_use.title(), newest.title()),
        formatted("If you meant the newer one, put the folder of {} first on PATH.", newest.nvcc));
  }
}

}  // namespace

Section check_toolkits(DoctorContext& doctor) {
  Context& context = doctor.context;
  doctor.show_progress("Looking for CUDA toolkits");
  Section section{"toolkits", "CUDA toolkits"};
  auto& toolkits = doctor.toolkits;
  toolkits = installed_toolkits(context.prober);
  auto choices = find_choices(context, section);
  try {
    const Toolkit& in_use = doctor.in_use.emplace(context.toolkit());
    compare_choices(choices, in_use, toolkits.empty() ? in_use : toolkits.front(), section);
    check_headers(context.machine, in_use, section);
    choices.insert(choices.begin(), {"nvcc-shim", in_use});
  } catch (const FatalError& fatal) {
    section.findings.push_back(fatal.finding);
  }

  const auto is_same = [&](const Toolkit& a, const Toolkit& b) {
    return context.machine.is_same_file(a.root, b.root);
  };
  for (const Choice& choice : choices) {
    if (std::ranges::none_of(
            toolkits, [&](const Toolkit& other) { return is_same(other, choice.toolkit); })) {
      toolkits.push_back(choice.toolkit);
    }
  }
  std::ranges::stable_sort(toolkits, std::greater(), &Toolkit::release);
  for (const Toolkit& toolkit : toolkits) {
    Strings choosers;
    for (const Choice& choice : choices) {
      if (is_same(choice.toolkit, toolkit)) choosers.push_back(choice.chooser);
    }
    section.rows.push_back(
        {toolkit.is_known() ? toolkit.title() : "unknown",
         toolkit.root +
             (choosers.empty() ? "" : formatted(" (chosen by {})", join(choosers, ", "))),
         {{"chosen_by", choosers}},
         {{"version", toolkit.version}, {"root", toolkit.root}, {"nvcc", toolkit.nvcc}}});
  }
  return section;
}

}  // namespace nvcc_shim
