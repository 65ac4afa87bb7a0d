#include "driver/cli/commands.hpp"
#include "driver/cli/doctor/checks.hpp"
#include "env/os/user_directories.hpp"

namespace nvcc_shim {

Exit doctor_command(Machine& machine, const std::string& release, const std::string& file,
                    bool as_json) {
  TextReport report(machine);
  std::vector<Section> sections;
  const auto add = [&](Section section) {
    if (!as_json) report.show(section);
    sections.push_back(std::move(section));
  };

  Settings settings{.state_dir = user_cache_directory(machine)};
  try {
    settings = load_settings(machine);
  } catch (const FatalError& fatal) {
    add({"settings", "Settings", {}, {fatal.finding}});
  }
  choose_release(machine, settings, release);
  Context context(machine, std::move(settings));
  DoctorContext doctor{context, [&](std::string_view activity) {
                         if (!as_json) report.show_progress(activity);
                       }};
  if (file.empty()) {
    for (const auto check :
         {check_toolkits, machine.is_windows() ? check_visual_studio : check_compilers, check_gpus,
          check_system, check_build}) {
      add(check(doctor));
    }
  } else {
    const Section checked = check_file(doctor, file);
    add(check_gpus(doctor));
    add(checked);
  }

  const bool is_able = sections.back().severity() != Severity::error;
  const bool is_healthy = !has(sections, Severity::error, &Section::severity);
  if (as_json) {
    machine.print(Stream::out,
                  json_report(sections, file.empty() ? "can_build" : "can_run", is_able));
  } else if (!file.empty()) {
    report.conclude(is_able, is_able ? "It can run here." : "It cannot run here.");
  } else if (is_healthy) {
    report.conclude(true, "CUDA code can be built here.");
  } else {
    report.conclude(false, is_able ? "A simple kernel builds, but the errors above need mending."
                                   : "CUDA code cannot be built here.");
  }
  return {.code = is_healthy ? 0 : 1};
}

}  // namespace nvcc_shim
