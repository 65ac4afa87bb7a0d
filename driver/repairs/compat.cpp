// Gives old code what a newer toolkit or compiler has taken away.
#include "driver/command/tokenizers.hpp"
#include "driver/compat/restoration.hpp"
#include "driver/repairs/repairs.hpp"
#include "driver/scan/log_line.hpp"

namespace nvcc_shim {
namespace {

std::string add_restoration(RepairContext& call, const HeaderTexts& texts) {
  PlannedFiles files;
  for (const auto& [name, text] : texts) files[name] = {FileKind::text, text};
  // Dependency rules name them.
  return call.plan.add_folder(call.context, compat_topic, files, true);
}

Argument path_option(const RepairContext& call, OptionName name, const std::string& path) {
  return Argument::of(name, call.machine.is_windows() ? formatted("\"{}\"", path) : path);
}

MaybeName standard_demand(std::string_view line) {
  const auto error = located_error(line);
  return error && error->message.contains("requires at least C++") &&
                 contains_any(error->message, {"Thrust", "CUB", "libcu++", "CCCL"})
             ? MaybeName(error->message)
             : std::nullopt;
}

std::string with_cpp17(std::string flags) {
  for (const auto* dialect : {"std=c++", "std=gnu++", "std:c++"}) {
    for (const auto* year : {"98", "03", "0x", "11", "1y", "14"})
      flags = replace_all(flags, formatted("{}{}", dialect, year), formatted("{}17", dialect));
  }
  return flags;
}

// A compiler's default may be too low too, which only its refusal shows.
void raise_standard(RepairContext& call, bool is_refused) {
  CommandLine& command_line = call.command_line;
  const Strings before = command_line.words();
  bool is_given = false;
  command_line.rewrite_values([&](const Argument& argument) {
    if (!argument.is("-std") && !argument.is_for_host_compiler()) return argument.value;
    is_given |= argument.is("-std") || (call.plan.is_host_call && argument.value.contains("-std="));
    return argument.is("-std") ? with_cpp17("std=" + argument.value).substr(4)
                               : with_cpp17(argument.value);
  });
  if (is_refused && !is_given) {
    Argument standard = Argument::of("-std", "c++17");
    standard.separator = Argument::Separator::equals;
    command_line.append(std::move(standard));
  }
  if (command_line.words() == before) return;
  call.warn(Code::flag_added,
            formatted("the Thrust, CUB and libcu++ of {} require C++17, so -std was raised to that",
                      call.toolkit.title()),
            "Pass -std=c++17; in CMake, set CMAKE_CUDA_STANDARD and CMAKE_CXX_STANDARD to 17.");
}

// nvcc knows of the move, but a host compiler has only the build's -I.
bool add_moved_cccl(RepairContext& call) {
  const auto folder = call.paths.join(call.toolkit.include_dir, "cccl");
  const auto is_there = [&](const std::string& header) {
    return call.machine.is_file(call.paths.join(folder, header));
  };
  if (!call.plan.is_host_call || call.toolkit.include_dir.empty() ||
      std::ranges::none_of(names_in_evidence(call, missing_header), is_there)) {
    return false;
  }
  const auto real = call.machine.real_path(folder);
  call.command_line.append(Argument::of("-isystem", real));
  call.warn(Code::toolkit_part_added,
            formatted("CUDA 13 moved Thrust, CUB and libcu++, so {} was added", real),
            "Add it to the include folders of host code.");
  return true;
}

ProjectSources sources_of(const RepairContext& call) {
  const auto paths_of = [&](OptionNames names) {
    Strings paths;
    for (const Argument& argument : call.command_line.arguments()) {
      if (argument.is_any(names)) append(paths, split_path_list(call.paths.os, argument.value));
    }
    return paths;
  };
  Strings sources = call.intent.inputs;
  std::erase_if(sources, [&](const std::string& input) {
    return call.intent.kind_of(call.paths, input) > InputKind::host_source ||
           !call.machine.is_file(input);
  });
  return {call.machine, sources, paths_of({"-include"}), paths_of({"-I", "-isystem"})};
}

void warn_of_restored(RepairContext& call, const Missing& missing) {
  Strings names;
  Strings advice;
  for (const RemovedUse& use : missing.apis) {
    append_unique(names, use.title());
    append_unique(advice, formatted("For {}, use {}.", use.title(), use.api->replacement));
  }
  for (const auto& header : missing.includes) {
    names.push_back(formatted("<{}>", header));
    advice.push_back(formatted("Add #include <{}>.", header));
  }
  if (names.empty()) return;
  call.warn(Code::names_restored,
            "restored what an older toolkit or compiler had: " + join(names, ", "),
            join(advice, " "));
}

void restore_names(RepairContext& call, bool uses_cccl) {
  const ProjectSources sources = sources_of(call);
  Missing missing{.uses_cccl = uses_cccl};
  missing.read(call.machine, sources, call.toolkit.release, call.remedy()->evidence);
  if (!uses_cccl && missing.apis.empty() && missing.includes.empty()) return;
  const HeaderTexts texts = restoring_headers(call.machine, call.toolkit, sources, missing);
  if (texts.empty()) return;
  const auto folder = add_restoration(call, texts);
  const auto option = [&](OptionName name, std::string_view part) {
    return path_option(call, name, call.paths.join(folder, part));
  };
  call.command_line.prepend(option("-include", compat_header));
  call.command_line.prepend(option("-I", first_folder));
  call.command_line.append(option("-isystem", last_folder));
  warn_of_restored(call, missing);
}

// Before GCC 14, C could call a function without its declaration.
void restore_symbols(RepairContext& call) {
  Missing missing;
  for (const auto& symbol : names_in_evidence(call, undefined_symbol))
    missing.add_symbol(symbol, call.toolkit.release);
  if (missing.apis.empty() || call.machine.is_windows() || !call.intent.language.empty()) return;
  const auto source =
      call.paths.join(add_restoration(call, restoring_source(missing)), compat_source);
  // First, so that the libraries supply what it calls.
  if (call.plan.is_host_call) call.command_line.prepend(Argument::of("-x", "none"));
  call.command_line.prepend({.value = source});
  if (call.plan.is_host_call) call.command_line.prepend(Argument::of("-x", "c"));
  call.command_line.append(Argument::of("-isystem", call.toolkit.include_dir));
  warn_of_restored(call, missing);
}

// The restored <nvToolsExt.h> needs no library.
void drop_nvtx_library(RepairContext& call) {
  const std::string name = "nvToolsExt";
  if (call.toolkit.release < removed_in("nvtx-2") ||
      !has(names_in_evidence(call, missing_library), name) ||
      !has(call.command_line.items_of("-l"), name)) {
    return;
  }
  call.command_line.rewrite([&](const Argument& argument) -> std::optional<Arguments> {
    Strings libraries = argument.is("-l") ? split(argument.value, ",") : Strings();
    if (std::erase(libraries, name) == 0) return {};
    return libraries.empty() ? Arguments() : Arguments{argument.with_value(join(libraries, ","))};
  });
  call.warn(Code::names_restored, "NVTX no longer has a library, so -lnvToolsExt was left out",
            "Remove it, and include <nvtx3/nvToolsExt.h>.");
}

}  // namespace

void repair_compat(RepairContext& call) {
  if (!call.may_add_to_command()) return;
  const bool is_moved = add_moved_cccl(call);
  const bool is_refused = !names_in_evidence(call, standard_demand).empty();
  if (is_moved || is_refused) raise_standard(call, is_refused);
  restore_names(call, is_moved || is_refused);
  restore_symbols(call);
  drop_nvtx_library(call);
}

}  // namespace nvcc_shim
