#include "driver/cli/commands.hpp"
#include "driver/cli/doctor/checks.hpp"
#include "env/os/user_directories.hpp"

namespace nvcc_shim {

Exit doctor_command(Machine& machine, bool as_json) {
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
  Context context(machine, std::move(settings));
  DoctorContext doctor{context, [&](std::string_view activity) {
                         if (!as_json) report.show_progress(activity);
                       }};
  for (const auto check :
       {check_toolkits, machine.is_windows() ? check_visual_studio : check_compilers, check_gpus,
        check_system, check_build}) {
    add(check(doctor));
  }

  const bool can_build = sections.back().severity() != Severity::error;
  const bool is_healthy = !has(sections, Severity::error, &Section::severity);
  if (as_json) {
    machine.print(Stream::out, json_report(sections, can_build));
  } else {
    report.conclude(can_build, is_healthy);
  }
  return {.code = is_healthy ? 0 : 1};
}

}  // namespace nvcc_shim
