#include "driver/repairs/substitutes.hpp"

#include "driver/command/tokenizers.hpp"

namespace nvcc_shim {

std::string plain_name_for(const Paths& paths, const std::string& path) {
  const auto extension = paths.extension(path);
  const bool keeps_extension = is_ascii(extension) && is_plain_path(paths.os, extension);
  return "nvs" + digest(path) + (keeps_extension ? extension : "");
}

void add_alias(RepairContext& call, const std::string& substitute, const std::string& original) {
  auto& aliases = call.plan.aliases;
  if (has(aliases, substitute, &Alias::substitute)) return;
  // The original may be a substitute itself.
  const auto earlier = std::ranges::find(aliases, original, &Alias::substitute);
  aliases.push_back({substitute, earlier == aliases.end() ? original : earlier->original});
  call.note(formatted("{} is passed as {}", original, substitute));
}

std::string link_to(RepairContext& call, const std::string& target) {
  auto link = call.context.temp_dir.file("to-" + plain_name_for(call.paths, target));
  call.plan.files[link] = {FileKind::link, call.machine.absolute(target)};
  add_alias(call, link, target);
  return link;
}

std::string including_file_for(RepairContext& call, const std::string& source) {
  const auto path = call.machine.absolute(source);
  const bool has_quote = path.contains('"');
  if (contains_any_of(path, "\r\n") || (has_quote && path.contains('>'))) {
    reject_path(source, "it cannot be written in an #include line");
  }
  if (has_quote && call.command_line.has_any({"-lineinfo", "-G"})) {
    reject_path(source, "the line information in PTX cannot hold a double quote");
  }
  auto file = call.context.temp_dir.file(plain_name_for(call.paths, source));
  call.plan.files[file] = {FileKind::text, has_quote ? formatted("#include <{}>\n", path)
                                                     : formatted("#include \"{}\"\n", path)};
  add_alias(call, file, source);
  return file;
}

void stage_output(RepairContext& call, const std::string& substitute, const std::string& output) {
  call.plan.moves.push_back({substitute, output});
  add_alias(call, substitute, output);
  if (call.command_line.has_any({"-MD", "-MMD"}) && !call.command_line.has("-MF")) {
    call.plan.moves.push_back({call.paths.without_extension(substitute) + ".d",
                               call.paths.without_extension(output) + ".d"});
  }
}

void stage_default_output(RepairContext& call, const std::string& new_input,
                          const std::string& input) {
  const Paths& paths = call.paths;
  const auto stem = paths.stem(new_input);
  call.plan.aliases.push_back({stem, paths.stem(input)});  // as the target of a dependency rule
  if (call.command_line.has("-o")) return;
  if (call.intent.phase == Phase::host_source)
    reject_path(input, "-cuda requires -o for such a file");
  for (const auto& output : call.intent.outputs) {
    if (paths.stem(output) != paths.stem(input)) continue;
    const auto directory = call.command_line.value_of("-odir");
    stage_output(call, paths.join(directory, stem + paths.extension(output)), output);
  }
}

Strings paths_in_list(const RepairContext& call, const std::string& value) {
  Strings items = split_path_list(call.paths.os, value);
  if (items.size() == 1 && items.front() == value) return items;
  const auto will_exist = [&](const std::string& path) {
    const auto is_inside = [&](const std::string& file) {
      return call.paths.is_within(file, path);
    };
    return call.machine.exists(path) ||
           std::ranges::any_of(std::views::keys(call.plan.files), is_inside);
  };
  return !std::ranges::all_of(items, will_exist) && will_exist(value) ? Strings{value} : items;
}

void reject_path(const std::string& path, std::string_view reason) {
  throw FatalError({Code::unsupported_path,
                    formatted("nvcc cannot handle the path {}, and {}", path, reason),
                    "Rename or move it."});
}

}  // namespace nvcc_shim
