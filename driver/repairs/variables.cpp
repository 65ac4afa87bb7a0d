// Variables that reach nvcc's sub-commands by accident.
#include "driver/repairs/repairs.hpp"

namespace nvcc_shim {
namespace {

// nvcc pastes these into its commands. A deliberate value is made of options and their files.
bool holds_options(const Machine& machine, std::string_view name, const std::string& value) {
  bool follows_option = false;
  for (const auto& word : split(replace_all(value, "\"", ""), " \t")) {
    const bool is_option = word.starts_with('-') || (machine.is_windows() && word.starts_with('/'));
    const bool is_library = name == "LIBRARIES" && machine.is_file(word);
    // Also the rest of a quoted path with spaces.
    if (!is_option && !is_library && !follows_option) return false;
    follows_option = value.contains('"') ||
                     has(std::array{"-I", "-L", "-D", "-isystem", "-include", "-Xlinker"}, word);
  }
  return true;
}

void drop_stray_flags(RepairContext& call) {
  for (const auto* name : {"INCLUDES", "SYSTEM_INCLUDES", "LIBRARIES"}) {
    if (holds_options(call.machine, name, call.environment.get(name))) continue;
    call.environment.unset(name);
    call.note(
        formatted("{} does not contain options, and nvcc would pass its words on as files", name));
  }
}

// CPATH comes before the toolkit's own CCCL. At the end of the system path, the other toolkit can
// still supply what this one lacks, such as cuDNN. The C library's folder is there already.
void demote_foreign_toolkits(RepairContext& call) {
  Strings kept;
  Strings demoted;
  for (const auto& directory : call.environment.get_list("CPATH")) {
    if (!holds_other_toolkits_headers(call.machine, call.toolkit, directory)) {
      kept.push_back(directory);
      continue;
    }
    call.note(formatted("{} in CPATH belongs to another toolkit", directory));
    demoted.push_back(directory);
  }
  if (demoted.empty()) return;
  call.environment.set_list("CPATH", kept);
  std::erase(demoted, "/usr/include");
  for (const auto* name : {"CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH"}) {
    Strings directories = call.environment.get_list(name);
    append(directories, demoted);
    call.environment.set_list(name, directories);
  }
}

// nvcc puts "toolkit/lib:" before it, and an empty entry makes the tools load libraries from the
// working directory. A program under -run may count on that.
void fill_library_path(RepairContext& call) {
  if (!call.environment.get("LD_LIBRARY_PATH").empty()) return;
  if (call.intent.runs_program || call.intent.is_dry_run) return;
  call.environment.set("LD_LIBRARY_PATH", "/dev/null");
}

}  // namespace

void repair_variables(RepairContext& call) {
  if (call.intent.phase == Phase::query) return;
  if (call.environment.find(ccbin_variable) == "") {
    call.environment.unset(ccbin_variable);
    call.note("NVCC_CCBIN is set but empty");
  }
  drop_stray_flags(call);
  if (call.machine.is_windows()) {
    // Under Visual Studio it sends cl.exe's messages past us, straight to the IDE.
    call.environment.unset("VS_UNICODE_OUTPUT");
    return;
  }
  if (call.environment.get("PATH").empty()) {
    call.environment.set("PATH", "/usr/local/bin:/usr/bin:/bin");
    call.note("PATH is empty");
  }
  demote_foreign_toolkits(call);
  fill_library_path(call);
}

}  // namespace nvcc_shim
