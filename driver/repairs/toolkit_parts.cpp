// A header folder or a library of NVIDIA's that the command lacks. It goes last, where it can only
// supply what nothing else does.
#include "driver/repairs/repairs.hpp"
#include "driver/scan/missing_names.hpp"
#include "env/cuda/libraries.hpp"

namespace nvcc_shim {
namespace {

void add_header_folder(RepairContext& call, const std::string& folder) {
  if (call.machine.is_windows()) {
    Strings folders = call.environment.get_list("INCLUDE");
    append_unique(folders, folder);
    call.environment.set_list("INCLUDE", folders);
  } else if (call.plan.is_host_call) {
    call.command_line.append({.value = "-idirafter" + folder});
  } else {
    call.command_line.append(Argument::for_host_compiler(Os::posix, "-idirafter" + folder));
  }
}

// Gives whether nvcc looks there by itself.
bool add_library_folder(RepairContext& call, const std::string& file) {
  const auto folder = call.paths.parent(file);
  const bool is_versioned = file.contains(".so.");
  if (!is_versioned &&
      call.machine.exists(call.paths.join(
          folder, call.machine.is_windows() ? "cudadevrt.lib" : "libcudadevrt.a"))) {
    return true;
  }
  if (call.machine.is_windows()) {
    call.command_line.append(Argument::of("-L", formatted("\"{}\"", folder)));
  } else {
    offer_library(call, file);
  }
  return false;
}

// NVIDIA's libraries that the linker was asked for and did not find.
Strings missing_library_files(const RepairContext& call, const CudaFolders& folders) {
  Strings files;
  for (const auto& missing : names_in_evidence(call, missing_library)) {
    const auto name = library_name_of(missing);
    const auto file =
        library_named(name) ? find_library(call.machine, folders, name) : std::nullopt;
    if (file) append_unique(files, *file);
  }
  return files;
}

// From CUDA 13 the code that launches a kernel needs the C++ library.
void add_cpp_library(RepairContext& call) {
  const auto is_in_cpp_library = [](const std::string& symbol) {
    return starts_with_any(symbol,
                           {"__cxa_", "__gxx_", "std::", "operator new", "operator delete"});
  };
  if (call.paths.name(call.plan.nvcc.name).contains("++") ||
      std::ranges::none_of(names_in_evidence(call, undefined_symbol), is_in_cpp_library)) {
    return;
  }
  call.command_line.append({.value = "-lstdc++"});
  call.warn(Code::flag_added, "a C compiler links C++ or CUDA objects, so -lstdc++ was added",
            "Add that flag after the objects, or link with g++.");
}

}  // namespace

Strings names_in_evidence(const RepairContext& call, MaybeName (*read)(std::string_view)) {
  Strings names;
  if (!call.may_add_to_command()) return names;
  for (const auto& line : split(call.remedy()->evidence, "\n")) {
    if (const auto name = read(line)) append_unique(names, *name);
  }
  return names;
}

void offer_library(RepairContext& call, const std::string& file) {
  const auto name = call.paths.name(file);
  // The program records the library's own versioned name, not this link.
  const auto link = call.context.temp_dir.file(name.substr(0, name.find(".so.")) +
                                               (name.contains(".so.") ? ".so" : ""));
  call.plan.files[link] = {FileKind::link, file};
  // Not as -L, which nvlink records in its output.
  const auto flag = "-L" + call.context.temp_dir.path();
  if (!has(call.command_line.items_of("-Xlinker"), flag))
    call.command_line.append(Argument::of("-Xlinker", flag));
}

void repair_header_folders(RepairContext& call) {
  // Only a host file that already has a toolkit's headers says which toolkit it is for.
  const auto has_runtime = [&](const Argument& argument) {
    return argument.is_any({"-I", "-isystem"}) &&
           call.machine.is_file(argument.value + "/cuda_runtime.h");
  };
  if (call.plan.is_host_call && std::ranges::none_of(call.command_line.arguments(), has_runtime))
    return;
  for (const auto& header : names_in_evidence(call, missing_header)) {
    const CudaFolders folders = usable_folders(call.machine, call.toolkit);
    const auto folder =
        library_with_header(header) ? find_header(call.machine, folders, header) : std::nullopt;
    // For a host file, `compat` adds that folder, with what else old Thrust code needs.
    if (!folder || (call.plan.is_host_call && folder->ends_with("cccl"))) continue;
    // All of them, since these headers include each other.
    for (const auto& each : folders.headers) {
      if (each != "/usr/include") add_header_folder(call, each);
    }
    call.warn(Code::toolkit_part_added,
              formatted("{} was not on the include path, so {} was added", header, *folder),
              formatted("Add -I{} to the build.", *folder));
    return;
  }
}

void repair_libraries(RepairContext& call) {
  if (call.intent.phase != Phase::link || !call.may_add_to_command()) return;
  const CudaFolders folders = usable_folders(call.machine, call.toolkit);
  Strings files = missing_library_files(call, folders);
  for (const auto& symbol : names_in_evidence(call, undefined_symbol)) {
    // nvcc links the runtime itself, so whoever lacks a part of it has chosen another, or none.
    const auto file =
        symbol.contains("cuda") ? std::nullopt : find_symbol(call.machine, folders, symbol);
    if (file) append_unique(files, *file);
  }
  Strings flags;
  for (const auto& file : files) {
    const auto name = library_name_of(file);
    if (!add_library_folder(call, file)) append_unique(flags, "-L" + call.paths.parent(file));
    if (has(call.command_line.items_of("-l"), name) && !file.contains(".so.")) continue;
    call.command_line.append(Argument::of("-l", name));
    flags.push_back(file.contains(".so.") ? "-l:" + call.paths.name(file) : "-l" + name);
  }
  if (flags.empty()) return;
  call.warn(Code::toolkit_part_added,
            formatted("the link lacked a CUDA library, so {} was added", join(flags, " ")),
            "Add that to the build, after the objects.");
}

void repair_host_libraries(RepairContext& call) {
  add_cpp_library(call);
  for (const auto& file : missing_library_files(call, usable_folders(call.machine, call.toolkit))) {
    const auto folder = call.paths.parent(file);
    if (file.contains(".so.")) {
      offer_library(call, file);
    } else {
      call.command_line.append({.value = "-L" + folder});
    }
    call.warn(Code::toolkit_part_added,
              formatted("the link did not find {}, so {} was added", call.paths.name(file), folder),
              "Add that folder to the build's library path.");
  }
}

}  // namespace nvcc_shim
