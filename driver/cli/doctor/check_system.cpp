#include "driver/cli/doctor/checks.hpp"
#include "env/os/command_shell.hpp"

namespace nvcc_shim {

Section check_system(DoctorContext& doctor) {
  Context& context = doctor.context;
  const Machine& machine = context.machine;
  Section section{"system", "System"};
  section.rows.push_back({"temp", context.temp_dir.inherited()});
  try {
    if (const auto problem = context.temp_dir.why_moved()) {
      section.warn(
          Code::temp_directory, "the temp directory " + *problem,
          formatted("The shim uses {} instead; bare nvcc may fail.", context.temp_dir.base()));
    }
  } catch (const Error& error) {
    section.findings.push_back(
        {Code::temp_directory, error.what(), "Free some space, or set TMPDIR (TEMP on Windows)."});
  }
  section.rows.push_back(
      {"state", context.cache.directory().value_or(
                    "no private, writable directory, so probe results are not cached")});
  for (const auto& file : context.settings.files) section.rows.push_back({"settings", file});
  if (!machine.is_windows()) return section;

  const auto autorun = find_autorun(machine);
  section.rows.push_back({"AutoRun", autorun ? autorun->command : "none"});
  if (autorun) {
    section.warn(Code::autorun, formatted("cmd.exe has an AutoRun value in {}", autorun->key),
                 "The shim bypasses it for nvcc. If MSBuild fails before nvcc starts, correct or "
                 "delete it.");
  }
  return section;
}

}  // namespace nvcc_shim
