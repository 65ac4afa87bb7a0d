// NVIDIA's wheels keep libraries in lib, while the nvcc.profile of older ones names lib64, and they
// lack the unversioned names that -l looks for.
#include "driver/repairs/repairs.hpp"

namespace nvcc_shim {

void repair_toolkit_layout(RepairContext& call) {
  const Toolkit& toolkit = call.toolkit;
  if (!call.remedy() || !call.intent.links_device_code ||
      toolkit.include_dir != toolkit.root + "/include")
    return;
  const auto libraries = toolkit.root + "/lib";
  if (call.machine.exists(toolkit.root + "/lib64") ||
      !call.machine.exists(libraries + "/libcudadevrt.a")) {
    return;
  }
  const auto profile = call.machine.read_file(toolkit.root + "/bin/nvcc.profile", 1 << 16);
  if (!profile.value_or("").contains("\"-L$(TOP)/lib\"")) {
    call.command_line.append(Argument::of("-L", formatted("\"{}\"", libraries)));
    call.note(formatted("the toolkit's libraries are in {}", libraries));
  }

  Strings names = call.command_line.items_of("-l");
  for (const auto& word : call.command_line.items_of("-Xlinker")) {
    if (word.starts_with("-l")) names.push_back(word.substr(2));
  }
  if (call.command_line.value_of("-cudart") == "shared") {
    append_unique(names, std::string("cudart"));
  }
  bool has_links = false;
  for (const auto& name : names) {
    const auto file = formatted("lib{}.so", name);
    const Strings versions = call.machine.versions_in(libraries, file + ".");
    const auto link = call.context.temp_dir.file(file);
    if (versions.empty() || call.machine.exists(call.paths.join(libraries, file)) ||
        call.plan.files.contains(link)) {
      continue;
    }
    // The program records the library's own versioned name, not this link.
    call.plan.files[link] = {FileKind::link, versions.front()};
    call.note(formatted("-l{} finds {}", name, versions.front()));
    has_links = true;
  }
  // Not as -L, which nvlink records in its output.
  if (has_links)
    call.command_line.append(Argument::of("-Xlinker", "-L" + call.context.temp_dir.path()));
}

}  // namespace nvcc_shim
