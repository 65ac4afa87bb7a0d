// On Linux nvcc pastes paths between double quotes into shell commands, escapes only some of what
// the shell expands there, and puts file names into comma-separated lists.

#include "driver/command/tokenizers.hpp"
#include "driver/repairs/substitutes.hpp"

namespace nvcc_shim {
namespace {

bool is_changed_in_quotes(std::string_view text) {
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char next = i + 1 < text.size() ? text[i + 1] : '"';
    const bool starts_expansion =
        is_letter(next) || is_digit(next) || has(std::string_view("_({[*@#?$!-"), next);
    if (text[i] == '`' || (text[i] == '$' && starts_expansion) ||
        (text[i] == '\\' && has(std::string_view("$`\"\\\n"), next))) {
      return true;
    }
  }
  return false;
}

// Whether fatbinary runs, which gets the names of temp files in comma-separated lists.
bool makes_fatbin(const Intent& intent) {
  return intent.links_device_code || (intent.compiles_cuda && (intent.phase >= Phase::fatbin ||
                                                               intent.phase == Phase::host_source));
}

// What the call's temp files cannot have in their paths, besides what the shell expands.
std::string_view unsafe_in_temp_files(const RepairContext& call) {
  if (makes_fatbin(call.intent)) return ",\"\n";
  return call.intent.phase == Phase::library || call.command_line.has("-cubin") ? "\"\n" : "";
}

// nvcc names temp files after each source, or with -objtemp after the object.
bool breaks_temp_names(const RepairContext& call, const std::string& input, InputKind kind) {
  const Phase phase = call.intent.phase;
  const bool is_cuda = kind == InputKind::cuda_source;
  if (phase == Phase::object && call.command_line.has("-objtemp") && call.command_line.has("-o"))
    return false;
  const auto name = call.paths.name(input);
  return (name.contains(',') && is_cuda && makes_fatbin(call.intent)) ||
         (contains_any_of(name, "\"\n") && phase > (is_cuda ? Phase::preprocess : Phase::object));
}

// Some builds already write `\$` to get around all this. Gives the path they mean.
std::optional<std::string> meant_by_escaped(const Machine& machine, const std::string& path) {
  auto meant = replace_all(replace_all(path, "\\$", "$"), "\\`", "`");
  const auto folder = machine.paths().parent(path);
  if (meant == path || with_backslash_before(meant, "$`") != path || machine.exists(path) ||
      (folder.contains('\\') && machine.exists(folder))) {
    return {};
  }
  return meant;
}

// nvcc escapes a double quote itself.
std::string escaped(RepairContext& call, const std::string& path) {
  if (!is_changed_in_quotes(path)) return path;
  auto result = with_backslash_before(path, "$`\\");
  add_alias(call, result, path);
  return result;
}

std::string linked_if_needed(RepairContext& call, const std::string& path, std::string_view also) {
  return is_changed_in_quotes(path) || contains_any_of(path, also) ? link_to(call, path) : path;
}

// Some steps escape a double quote in these and some do not.
std::string safe_linkable(RepairContext& call, const std::string& input) {
  if (!input.contains('"')) return escaped(call, input);
  if (call.paths.name(input).contains(".so")) {
    reject_path(input, "the linked program would record a temporary name for this shared library");
  }
  return link_to(call, input);
}

std::string safe_input(RepairContext& call, const std::string& input) {
  const InputKind kind = call.intent.kind_of(call.paths, input);
  if (input == "-" || meant_by_escaped(call.machine, input)) return input;
  if (kind == InputKind::linkable) return safe_linkable(call, input);

  bool is_unsafe = is_changed_in_quotes(input) || breaks_temp_names(call, input, kind);
  if (kind == InputKind::cuda_source) {
    // The front end is also told the real path. A plain $name in it is harmless.
    const auto real = call.machine.real_path(input);
    is_unsafe |= real.contains('`') || real.contains("$(") || real.contains("${") ||
                 real.contains("$[") || real.contains("\\\"");
  }
  if (kind == InputKind::device_code) is_unsafe |= contains_any_of(input, ",\"");
  if (!is_unsafe) return input;
  auto substitute =
      kind == InputKind::device_code ? link_to(call, input) : including_file_for(call, input);
  stage_default_output(call, substitute, input);
  return substitute;
}

std::string safe_output(RepairContext& call, std::string output) {
  const Paths& paths = call.paths;
  if (call.intent.phase == Phase::dependencies) return output;  // nvcc writes this one itself
  if (const auto meant = meant_by_escaped(call.machine, output)) {
    call.plan.intent.outputs = {*meant};
    return output;
  }
  const std::string original = output;
  if (call.command_line.has("-objtemp") && !paths.parent(output).empty()) {
    output = paths.join(linked_if_needed(call, paths.parent(output), unsafe_in_temp_files(call)),
                        paths.name(output));
  }
  const bool names_temp_files =
      call.intent.links_device_code ||
      (call.command_line.has("-objtemp") && call.intent.phase != Phase::library);
  const auto name = paths.name(output);
  if (names_temp_files && (contains_any_of(name, unsafe_in_temp_files(call)) ||
                           is_changed_in_quotes(name) || name.contains('$'))) {
    output = paths.join(paths.parent(output), plain_name_for(paths, original));
    call.plan.moves.push_back({output, original});
    add_alias(call, output, original);
  }
  return escaped(call, output);
}

// In lists nvcc escapes $, which is right, and the apostrophe, which is wrong.
bool is_unsafe_in_list(std::string_view path) {
  return contains_any_of(path, "'\"`") || path.contains("\\$") || path.contains("\\\\") ||
         path.ends_with('\\');
}

bool may_need_repair(const Argument& argument) {
  return contains_any_of(argument.value, ",'\"`\\");
}

// -Xcompiler takes any text exactly. Its flags come first, so all of a kind move together.
void repair_include_directories(RepairContext& call, OptionName option) {
  const auto is_unsafe = [&](const Argument& argument) {
    return argument.is(option) && may_need_repair(argument) &&
           std::ranges::any_of(paths_in_list(call, argument.value), is_unsafe_in_list);
  };
  if (std::ranges::none_of(call.command_line.arguments(), is_unsafe)) return;
  Strings flags;
  for (const auto& argument : call.command_line.arguments()) {
    if (!argument.is(option)) continue;
    for (const auto& path : paths_in_list(call, argument.value)) {
      flags.push_back(std::string(option.option->short_name) +
                      meant_by_escaped(call.machine, path).value_or(path));
    }
  }
  call.command_line.remove(option);
  for (const auto& flag : flags) {
    call.command_line.append(Argument::for_host_compiler(Os::posix, flag));
  }
  call.note(formatted("every {} is passed through -Xcompiler", option.option->short_name));
}

std::string safe_list(RepairContext& call, const Argument& argument) {
  Strings paths = paths_in_list(call, argument.value);
  bool is_changed = paths.size() != split_path_list(Os::posix, argument.value).size();
  if (is_changed) call.note(formatted("{} is passed as one path", argument.value));
  for (auto& path : paths) {
    if (is_unsafe_in_list(path) && !meant_by_escaped(call.machine, path)) {
      path = argument.is("-include") ? including_file_for(call, path) : link_to(call, path);
      is_changed = true;
    }
    path = formatted("\"{}\"", path);
  }
  return is_changed ? join(paths, ",") : argument.value;
}

std::string safe_program(RepairContext& call, const std::string& path) {
  if (!is_changed_in_quotes(path) || meant_by_escaped(call.machine, path)) return path;
  if (call.machine.is_directory(path)) return link_to(call, path);
  const auto name = call.paths.name(path);
  if (is_changed_in_quotes(name)) reject_path(path, "a compiler cannot be renamed");
  return call.paths.join(link_to(call, call.paths.parent(path)), name);
}

std::string safe_value(RepairContext& call, const Argument& argument) {
  const auto& value = argument.value;
  if (argument.is_operand()) return safe_input(call, value);
  if (argument.is("-o")) return safe_output(call, value);
  if (argument.is_any({"-I", "-isystem", "-L", "-include"}) && may_need_repair(argument)) {
    return safe_list(call, argument);
  }
  if (argument.is_any({"-ccbin", "-arbin"})) return safe_program(call, value);
  if (argument.is("-fdevice-time-trace")) return escaped(call, value);
  if (argument.is("-ldir")) return linked_if_needed(call, value, "");
  if (argument.is_any({"--keep-dir", "-odir"})) {
    const bool gets_temp_files =
        argument.is("-odir") ? call.command_line.has("-objtemp") && call.intent.links_device_code
                             : call.command_line.has_any({"--keep", "--save-temps"});
    return linked_if_needed(call, value, gets_temp_files ? unsafe_in_temp_files(call) : "");
  }
  return value;
}

}  // namespace

void repair_shell_paths(RepairContext& call) {
  if (!call.intent.builds()) return;
  repair_include_directories(call, "-I");
  repair_include_directories(call, "-isystem");
  bool follows_unknown = false;
  call.command_line.rewrite_values([&](const Argument& argument) {
    // It may be the value of an option from a later toolkit.
    const bool may_be_option_value = std::exchange(follows_unknown, argument.is_unknown_option()) &&
                                     argument.is_operand() && !call.machine.exists(argument.value);
    return may_be_option_value ? argument.value : safe_value(call, argument);
  });
  // nvcc writes the dependency file itself, and would name it after the substitute.
  const auto& files = call.intent.dependency_files;
  if (call.command_line.has("-o") && !call.command_line.has("-MF") && files.size() == 1 &&
      call.intent.phase != Phase::dependencies && !call.plan.aliases.empty()) {
    call.command_line.set("-MF", files.front());
  }
}

}  // namespace nvcc_shim
