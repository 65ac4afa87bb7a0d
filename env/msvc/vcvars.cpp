#include "env/msvc/vcvars.hpp"

#include "env/base/byte_order_mark.hpp"
#include "env/os/command_shell.hpp"
#include "env/os/user_directories.hpp"

namespace nvcc_shim {
namespace {

// Paths reach the batch file in variables, so it needs no quoting and no code page. A second
// cmd.exe lists the result, because /u would turn the script's own messages into UTF-16 too.
constexpr std::string_view capture_script =
    "@call \"%_NVCC_SHIM_SCRIPT%\" %_NVCC_SHIM_ARGUMENTS%\r\n"
    "@\"%_NVCC_SHIM_LISTER%\" /d /u /c set >\"%~dp0vcvars.txt\"\r\n";

std::string arguments_for(const Machine& machine, const Msvc& msvc) {
  auto arguments = msvc.architectures();
  // Early Visual Studio 2017 has one toolset and does not know the switch.
  if (!msvc.toolset.empty() &&
      machine.list_directory(windows_paths.parent(msvc.toolset_dir())).size() > 1) {
    arguments += " -vcvars_ver=" + msvc.toolset;
  }
  return arguments;
}

Environment clean_environment(const Machine& machine) {
  Environment clean(Os::windows);
  for (const auto* name :
       {"ALLUSERSPROFILE", "APPDATA", "CommonProgramFiles", "CommonProgramFiles(x86)",
        "LOCALAPPDATA", "OS", "PATHEXT", "PROCESSOR_ARCHITECTURE", "ProgramData", "ProgramFiles",
        "ProgramFiles(x86)", "ProgramW6432", "SystemDrive", "SystemRoot", "USERPROFILE",
        "windir"}) {
    if (const auto value = machine.environment().find(name)) clean.set(name, *value);
  }
  clean.set_list("PATH", system_path(machine));
  clean.set("COMSPEC", find_cmd(machine));
  // The script's `for /f` loops start shells of their own.
  if (find_autorun(machine)) bypass_autorun(machine, clean, machine.short_path(machine.own_path()));
  clean.set("VSCMD_SKIP_SENDTELEMETRY", "1");
  return clean;
}

Environment changes_between(const Machine& machine, const Environment& before,
                            const Environment& after) {
  Environment changes(Os::windows);
  for (const auto& name : after.names()) {
    const bool is_shell_variable = name.starts_with('_') || name.starts_with('=') ||
                                   has(std::array{"prompt", "temp", "tmp"}, to_lower(name));
    if (!is_shell_variable && before.find(name) != after.find(name))
      changes.set(name, after.get(name));
  }
  Strings added = after.get_list("PATH");
  const Strings system = system_path(machine);
  std::erase_if(added, [&](const std::string& entry) { return has(system, entry); });
  changes.set_list("PATH", added);
  return changes;
}

// The status says nothing: it is 0 after most errors, and 1 after any extension has failed.
std::string problem_in(const Machine& machine, const Msvc& msvc, const Environment& changes) {
  const Strings includes = changes.get_list("INCLUDE");
  if (std::ranges::none_of(includes, [&](const std::string& directory) {
        return machine.is_same_file(directory, msvc.include_dir());
      })) {
    return "did not add the toolset's headers to INCLUDE";
  }
  return has_c_headers(machine, changes) ? "" : "found no Windows SDK";
}

// Fields: the failure, then the changed variables.
ProbeCache::Result run_script(const Prober& prober, const Msvc& msvc,
                              const std::string& arguments) {
  Machine& machine = prober.machine;
  const auto batch = prober.temp_dir.file("vcvars.bat");
  machine.write_file(batch, capture_script, Access::ordinary);
  Command command{find_cmd(machine), {"/d", "/c", batch}, clean_environment(machine)};
  // `call` expands its line twice.
  command.environment.set("_NVCC_SHIM_SCRIPT", replace_all(msvc.vcvarsall(), "%", "%%"));
  command.environment.set("_NVCC_SHIM_ARGUMENTS", arguments);
  command.environment.set("_NVCC_SHIM_LISTER", command.program);
  const ProbeOutput output = prober.run(command, std::chrono::seconds(120));

  const auto listing = machine.read_file(prober.temp_dir.file("vcvars.txt"), 1 << 20).value_or("");
  const Environment after(Os::windows,
                          split(without_byte_order_mark("\xFF\xFE" + listing), "\r\n"));
  const Environment changes = changes_between(machine, command.environment, after);
  auto problem = problem_in(machine, msvc, changes);
  if (output.exit.timed_out) problem = "did not finish";
  if (!problem.empty()) {
    const auto words =
        join(split(machine.decode(output.text.substr(0, 2000), CodePage::console), "\r\n"), " | ");
    return {.fields = {formatted("\"{}\" {} {}, and printed {}", msvc.vcvarsall(), arguments,
                                 problem, words.empty() ? "nothing" : words)},
            .is_cacheable = false};
  }

  Strings fields{""};
  append(fields, changes.entries());
  // A new SDK is a new folder below Include.
  Strings sources{windows_paths.join(changes.get("WindowsSdkDir"), "Include")};
  append(sources, changes.get_list("INCLUDE"));
  return {fields, sources};
}

}  // namespace

Strings system_path(const Machine& machine) {
  const auto windows = windows_directory(machine);
  return {windows + "\\System32", windows, windows + "\\System32\\Wbem",
          windows + R"(\System32\WindowsPowerShell\v1.0)"};
}

bool has_c_headers(const Machine& machine, const Environment& environment) {
  return std::ranges::any_of(environment.get_list("INCLUDE"), [&](const std::string& directory) {
    return machine.exists(windows_paths.join(directory, "stdio.h"));
  });
}

bool is_of_a_toolset(std::string_view directory) {
  const auto path = replace_all(to_lower(directory), "/", "\\");
  return contains_any(path,
                      {R"(\vc\tools\msvc\)", R"(\vc\include)", R"(\vc\lib)", R"(\vc\atlmfc)"});
}

std::expected<Environment, std::string> load_vcvars(const Prober& prober, const Msvc& msvc) {
  Strings fields{msvc.vcvarsall() + " is missing"};
  if (prober.machine.exists(msvc.vcvarsall())) {
    const auto arguments = arguments_for(prober.machine, msvc);
    fields = prober.cache.get_or_run({"vcvars", arguments}, {msvc.vcvarsall(), msvc.program()},
                                     [&] { return run_script(prober, msvc, arguments); });
  }
  if (fields.front().empty()) return Environment(Os::windows, {fields.begin() + 1, fields.end()});
  return std::unexpected("Visual Studio's environment cannot be loaded: " + fields.front());
}

void add_vcvars(const Machine& machine, const Environment& vcvars, Environment& environment) {
  for (const auto& name : vcvars.names()) {
    const auto upper = to_upper(name);
    if (upper == "PATH") continue;
    if (!has(std::array{"INCLUDE", "EXTERNAL_INCLUDE", "LIB", "LIBPATH"}, upper)) {
      environment.set(name, vcvars.get(name));
      continue;
    }
    Strings entries = vcvars.get_list(name);
    for (const auto& own : environment.get_list(name)) {
      if (!is_of_a_toolset(machine.real_path(own))) append_unique(entries, own);
    }
    environment.set_list(name, entries);
  }
}

}  // namespace nvcc_shim
