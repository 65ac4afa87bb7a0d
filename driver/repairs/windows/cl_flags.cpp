// Flags for cl.exe that nvcc.exe would take for input files or reject.
#include "driver/repairs/repairs.hpp"

namespace nvcc_shim {
namespace {

bool is_cl_flag(std::string_view word) {
  if (word.size() < 2 || (word.front() != '/' && word.front() != '-')) return false;
  word.remove_prefix(1);
  constexpr std::string_view whole =
      "bigobj nologo utf-8 permissive permissive- sdl sdl- FS FC GR GR- GS GS- Gd Gy Gy- Gw Gm- GF "
      "JMC MD MDd MT MTd Od O1 O2 Ox Oi Ot Os Oy Oy- Ob0 Ob1 Ob2 Ob3 W0 W1 W2 W3 W4 WX WX- Wall Z7 "
      "Zi ZI Zo Zf EHsc EHs EHa EHsc- RTC1 RTCs RTCu openmp showIncludes Brepro";
  const bool is_warning_number =
      word.size() == 6 && word.front() == 'w' && parse_number(word.substr(2));
  return is_listed(whole, word) || is_warning_number ||
         (word.starts_with("MP") && !word.ends_with(".cu")) ||
         starts_with_any(word, {"Zc:", "Zp", "Zm", "Fd", "fp:", "arch:", "guard:", "external:",
                                "diagnostics:", "openmp:", "errorReport:", "source-charset:",
                                "execution-charset:", "Qspectre", "volatile:", "favor:"});
}

std::optional<Arguments> translate(const Argument& argument) {
  const std::string& word = argument.value;
  if (is_cl_flag(word)) {
    return Arguments{Argument::for_host_compiler(Os::windows, word)};
  }
  if (word == "-O") return Arguments{Argument::of("-O", "1")};  // what it means to gcc
  if (word.starts_with("/std:c++") && parse_number(word.substr(8))) {
    return Arguments{Argument::of("-std", word.substr(5))};
  }
  if (word.size() > 2 && word.starts_with("/D")) {
    return Arguments{Argument::of("-D", word.substr(2))};
  }
  if (word.size() > 2 && word.starts_with("/I")) {
    return Arguments{Argument::of("-I", word.substr(2))};
  }
  return {};
}

// MSBuild writes -Xcompiler "/EHsc /Fd"a b\vc.pdb" /FS". The inner quotes end the outer ones, so
// the path's spaces split it into several arguments.
void rejoin_pdb_path(RepairContext& call) {
  const auto& arguments = call.command_line.arguments();
  const auto start = std::ranges::find_if(arguments, [](const Argument& argument) {
    return argument.is("-Xcompiler") && argument.value.contains("/Fd") &&
           !to_lower(argument.value).contains(".pdb") && !argument.value.contains('"');
  });
  if (start == arguments.end()) return;
  std::string whole = start->value;
  auto last = start;
  while (!to_lower(whole).contains(".pdb")) {
    ++last;
    if (last == arguments.end() || last->option || call.machine.is_file(last->value)) return;
    whole += ' ' + last->value;
  }
  whole.insert(to_lower(whole).find(".pdb") + 4, "\"");
  whole.insert(whole.find("/Fd") + 3, "\"");
  call.note("rejoined " + whole);
  call.command_line.rewrite([&](const Argument& argument) -> std::optional<Arguments> {
    if (&argument < &*start || &argument > &*last) return {};
    return &argument == &*start ? Arguments{argument.with_value(whole)} : Arguments();
  });
}

// Such as -Od, which nvcc takes for its own -O.
void pass_on_optimization_flags(RepairContext& call) {
  call.command_line.rewrite([&](const Argument& argument) -> std::optional<Arguments> {
    if (!argument.is("-O") || parse_number(argument.value) || !is_cl_flag("-O" + argument.value))
      return {};
    call.note(formatted("-O{} is passed to cl.exe", argument.value));
    return Arguments{Argument::for_host_compiler(Os::windows, "-O" + argument.value)};
  });
}

// CCCL refuses cl.exe's traditional preprocessor. Whoever asks for that one by name keeps it.
void use_conforming_preprocessor(RepairContext& call) {
  if (!call.remedy() || join(call.command_line.items_of("-Xcompiler"), " ").contains("Zc:prepro"))
    return;
  call.command_line.append(Argument::for_host_compiler(Os::windows, "/Zc:preprocessor"));
  call.warn(Code::flag_added, "CCCL requires /Zc:preprocessor, so it was added",
            "Add -Xcompiler /Zc:preprocessor to the CUDA flags.");
}

}  // namespace

void repair_cl_flags(RepairContext& call) {
  if (call.intent.phase == Phase::query) return;
  const auto decisions_before = call.plan.decisions.size();
  rejoin_pdb_path(call);
  pass_on_optimization_flags(call);
  use_conforming_preprocessor(call);
  const bool forwards_dashes = call.command_line.forwards_unknown_options();
  const bool forwards_slashes = call.command_line.has("-forward-slash-prefix-opts");
  call.command_line.rewrite([&](const Argument& argument) -> std::optional<Arguments> {
    const bool is_stray = argument.is_unknown_option()
                              ? argument.value == "-O" ||
                                    (!forwards_dashes && !call.toolkit.has_option(argument.value))
                              : !argument.option && !forwards_slashes &&
                                    argument.value.starts_with('/') &&
                                    !call.machine.exists(argument.value);
    auto result = is_stray ? translate(argument) : std::nullopt;
    if (result) call.note(argument.value + " is passed to cl.exe");
    return result;
  });
  if (call.plan.decisions.size() != decisions_before) {
    call.plan.intent = intent_of(call.paths, call.command_line);
  }
}

}  // namespace nvcc_shim
