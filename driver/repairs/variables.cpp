// Variables that reach nvcc's sub-commands by accident.
#include "driver/repairs/repairs.hpp"

namespace nvcc_shim {
namespace {

// nvcc pastes these into its commands as shell text. A deliberate value starts with an option or,
// for a link, with a file.
bool is_stray(const Machine& machine, std::string_view name, const std::string& value) {
  const Strings words = split_shell_words(value);
  if (words.empty() || words.front().empty()) return false;
  const auto& first = words.front();
  return !has(std::string_view(machine.is_windows() ? "-@%/" : "-@$`"), first.front()) &&
         (name != "LIBRARIES" || !(machine.is_file(first) || contains_any_of(value, "*?[~$\\")));
}

void drop_stray_flags(RepairContext& call) {
  const bool has_sources = std::ranges::any_of(call.intent.inputs, [&](const std::string& input) {
    return call.intent.kind_of(call.paths, input) <= InputKind::host_source;
  });
  // A device link that ends in a host object compiles a stub, unless nvcc leaves it out.
  const bool compiles_stub = call.intent.links_device_code && call.intent.phase >= Phase::library &&
                             !call.command_line.has("-nodlink") &&
                             call.command_line.value_of("-cudart") != "none";
  for (const std::string_view name : {"INCLUDES", "SYSTEM_INCLUDES", "LIBRARIES"}) {
    const bool is_read =
        name == "LIBRARIES" ? call.intent.links_device_code : has_sources || compiles_stub;
    if (!is_read || !is_stray(call.machine, name, call.environment.get(name))) continue;
    call.environment.unset(name);
    call.note(
        formatted("{} does not contain options, and nvcc would pass its words on as files", name));
  }
}

// Moving a folder that holds the user's headers too would change which of those are found.
bool holds_only_other_toolkit(const RepairContext& call, const std::string& directory) {
  const auto& own = call.toolkit.include_dir;
  return holds_other_toolkits_headers(call.machine, call.toolkit, directory) &&
         std::ranges::all_of(call.machine.list_directory(directory), [&](const std::string& name) {
           return is_cuda_header(name) || call.machine.exists(call.paths.join(own, name));
         });
}

// CPATH comes before the toolkit's own CCCL where that is a system folder. At the end of the system
// path, the other toolkit can still supply what this one lacks, such as cuDNN.
void demote_foreign_toolkits(RepairContext& call) {
  if (call.environment.get("CPATH").empty()) return;
  if (!call.remedy() && !call.machine.exists(call.toolkit.include_dir + "/cccl")) return;
  // An empty entry is the working directory.
  auto kept = std::ranges::to<Strings>(std::views::split(call.environment.get("CPATH"), ':'));
  Strings demoted;
  for (const auto& directory : kept) {
    if (directory.empty() || !holds_only_other_toolkit(call, directory)) continue;
    call.note(formatted("{} in CPATH belongs to another toolkit", directory));
    demoted.push_back(directory);
  }
  if (demoted.empty()) return;
  std::erase_if(kept, [&](const std::string& directory) { return has(demoted, directory); });
  std::ranges::replace(kept, "", ".");
  call.environment.set_list("CPATH", kept);
  for (const auto* name : {"CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH"}) {
    const auto before = call.environment.get(name);
    call.environment.set(name, (before.empty() ? "" : before + ":") + join(demoted, ":"));
  }
}

// nvcc puts "toolkit/lib:" before it, and the empty entry makes its tools load libraries from the
// working directory. Links find libraries that way too, so it stays unless a tool has failed to
// load.
void fill_library_path(RepairContext& call) {
  if (!call.remedy() || !contains_any(call.remedy()->evidence, {"while loading", "(required by"}) ||
      call.intent.runs_program || !call.environment.get("LD_LIBRARY_PATH").empty()) {
    return;
  }
  call.environment.set("LD_LIBRARY_PATH", "/dev/null");
  call.note("nvcc's tools load no library from the working directory");
}

}  // namespace

void repair_variables(RepairContext& call) {
  if (call.intent.phase == Phase::query) return;
  if (call.environment.find(ccbin_variable) == "" && !call.command_line.has("-ccbin") &&
      requested_compiler(call.context, call.plan)) {
    call.environment.unset(ccbin_variable);
    call.note("NVCC_CCBIN is set but empty");
  }
  drop_stray_flags(call);
  if (call.machine.is_windows()) {
    // Under Visual Studio it sends cl.exe's messages past us, straight to the IDE.
    call.environment.unset("VS_UNICODE_OUTPUT");
    return;
  }
  if (call.environment.get("PATH").empty() &&
      (call.remedy() || !find_host_compiler(call.context, call.plan))) {
    // After the working directory, which is what nvcc makes of an empty PATH.
    call.environment.set("PATH", ":/usr/local/bin:/usr/bin:/bin");
    call.note("PATH is empty");
  }
  demote_foreign_toolkits(call);
  fill_library_path(call);
}

}  // namespace nvcc_shim
