#include "driver/cli/doctor/checks.hpp"
#include "env/cuda/host_limits.hpp"
#include "env/gcc/compile_test.hpp"
#include "env/gcc/compiler_search.hpp"
#include "env/msvc/version_checks.hpp"

namespace nvcc_shim {
namespace {

template <class Works>
Section::Row pairing_row(const DoctorContext& doctor, const std::string& title,
                         const std::string& program, Works works) {
  Strings good;
  Strings bad;
  for (const Toolkit& toolkit : doctor.toolkits) {
    if (toolkit.include_dir.empty()) continue;
    doctor.show_progress(formatted("Trying {} with {}", title, toolkit.title()));
    append_unique(works(toolkit) ? good : bad, toolkit.release.text());
  }
  Strings results;
  if (!good.empty()) results.push_back("works with CUDA " + join(good, ", "));
  if (!bad.empty()) {
    results.push_back((good.empty() ? "not with CUDA " : "not with ") + join(bad, ", "));
  }
  return {title,
          program + (results.empty() ? "" : formatted(" ({})", join(results, "; "))),
          {{"works_with", good}, {"fails_with", bad}},
          {{"program", program}}};
}

Strings cuda_integrations(const Machine& machine, const std::string& root) {
  const auto paths = machine.paths();
  Strings folders = machine.versions_in(paths.join(root, "MSBuild/Microsoft/VC"));
  folders.push_back(paths.join(root, "Common7/IDE/VC/VCTargets"));  // 2017
  folders.push_back(paths.join(machine.environment().get("ProgramFiles(x86)"),
                               "MSBuild/Microsoft.Cpp/v4.0/V140"));
  if (machine.exists(paths.join(root, "VC/Tools"))) folders.pop_back();  // that one is 2015's
  Strings releases;
  for (const auto& folder : folders) {
    for (const auto& file :
         machine.versions_in(paths.join(folder, "BuildCustomizations"), "CUDA ")) {
      if (file.ends_with(".targets")) {
        append_unique(releases, Release::parse(paths.name(file)).text());
      }
    }
  }
  return releases;
}

}  // namespace

Section check_compilers(DoctorContext& doctor) {
  const Prober& prober = doctor.context.prober;
  const Environment& environment = prober.machine.environment();
  doctor.show_progress("Looking for host compilers");
  Section section{"compilers", "Host compilers"};
  for (const Compiler& compiler : installed_compilers(prober, environment)) {
    section.rows.push_back(
        pairing_row(doctor, compiler.title(), compiler.program, [&](const Toolkit& toolkit) {
          return compiler.is_within(host_limits(prober, toolkit)) &&
                 run_compile_test(prober, {toolkit, environment}, compiler) ==
                     CompileTestResult::works;
        }));
  }
  if (section.rows.empty()) {
    section.findings.push_back(
        {Code::compiler_missing, "no C++ compiler was found", "Install g++."});
  }
  return section;
}

Section check_visual_studio(DoctorContext& doctor) {
  const Prober& prober = doctor.context.prober;
  doctor.show_progress("Looking for Visual Studio");
  Section section{"compilers", "Visual Studio"};
  for (const auto& root : visual_studio_roots(prober)) {
    const auto toolsets = toolsets_in(prober.machine, {root}, "x64");
    if (toolsets.empty()) continue;
    const Strings integrations = cuda_integrations(prober.machine, root);
    section.rows.push_back({formatted("VS {}", toolsets.front().year()),
                            formatted("{} (CUDA integration: {})", root,
                                      integrations.empty() ? "none" : join(integrations, ", ")),
                            {{"cuda_integration", integrations}},
                            {{"root", root}}});
    for (const Msvc& msvc : toolsets) {
      auto row = pairing_row(doctor, "  cl.exe", msvc.title(), [&](const Toolkit& toolkit) {
        return MsvcVersionChecks(prober, toolkit).incompatibility(msvc).empty();
      });
      row.facts = {{"program", msvc.program()}};
      section.rows.push_back(std::move(row));
    }
    if (doctor.in_use && !has(integrations, doctor.in_use->release.text())) {
      section.warn(Code::no_integration,
                   formatted("{} has no integration for {}, which only MSBuild projects need", root,
                             doctor.in_use->title()),
                   "The CUDA installer adds it.");
    }
  }
  if (section.rows.empty()) {
    section.findings.push_back({Code::cl_not_found, "no Visual Studio with C++ tools was found",
                                "Install the Build Tools with \"Desktop development with C++\"."});
  }
  return section;
}

}  // namespace nvcc_shim
