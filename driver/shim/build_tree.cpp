#include "driver/shim/build_tree.hpp"

#include <set>

namespace nvcc_shim {
namespace {

constexpr std::size_t largest_record = 1 << 20;

// Someone who types a command knows what they compiled before.
bool is_part_of_a_build(const Machine& machine, const Intent& intent) {
  const auto& variables = machine.environment();
  return !intent.dependency_files.empty() || variables.find("MAKELEVEL") ||
         variables.find("MSBuildLoadMicrosoftTargetsReadOnly");
}

// Newest first. A record has a line for each compile, oldest first: the object's stamp, a tab, its
// path.
Strings unchanged_objects(const Machine& machine, const std::string& record) {
  Strings objects;
  const Strings lines = split(machine.read_file(record, 2 * largest_record).value_or(""), "\n");
  std::set<std::string_view> seen;
  for (const auto& line : std::views::reverse(lines)) {
    const auto path = between(line, "\t", "\n");
    if (!seen.insert(path).second) continue;
    const std::string object(path);
    if (line.starts_with(machine.stamp(object) + '\t') && machine.exists(object)) {
      objects.push_back(object);
    }
  }
  return objects;
}

std::string lines_for(const Machine& machine, const Strings& objects) {
  std::string lines;
  for (const auto& object : objects) {
    lines += machine.stamp(object).append("\t").append(object).append("\n");
  }
  return lines;
}

// To half the limit at most, so that this stays rare however many objects there are.
void shorten(Machine& machine, const std::string& record) {
  Strings objects = unchanged_objects(machine, record);
  std::ranges::reverse(objects);
  auto lines = lines_for(machine, objects);
  if (lines.size() > largest_record / 2)
    lines.erase(0, lines.find('\n', lines.size() - (largest_record / 2)) + 1);
  machine.write_file(record, lines, Access::ordinary);
}

std::string targets_text(const CommandLine& command_line) {
  std::string text;
  for (const Argument& argument : command_line.arguments()) {
    if (argument.is_any({"-gencode", "-arch", "-code"})) text += argument.value + ' ';
  }
  return text;
}

}  // namespace

std::string tree_record_for(Context& context, const Plan& original, const Plan& repaired) {
  const Intent& intent = repaired.intent;
  if (intent.phase != Phase::object || !intent.compiles_cuda || intent.is_dry_run ||
      !original.command_line || !repaired.command_line ||
      !is_part_of_a_build(context.machine, intent)) {
    return {};
  }
  const auto state = context.cache.directory();
  if (!state) return {};
  const auto tree =
      digest(pack({context.machine.working_directory(), targets_text(*original.command_line)}));
  const auto result =
      digest(pack({context.toolkit().version, targets_text(*repaired.command_line)}));
  return context.paths.join(*state, "tree-" + tree + "/" + result);
}

Findings BuildTree::check() const {
  if (record.empty()) return {};
  const auto tree = machine.paths().parent(record);
  for (const auto& name : machine.list_directory(tree)) {
    if (record.ends_with(name) || name.starts_with('.')) continue;
    const auto other = machine.paths().join(tree, name);
    Strings stale = unchanged_objects(machine, other);
    if (stale.empty()) machine.remove_tree(other);
    std::erase_if(stale, [&](const std::string& object) { return has(outputs, object); });
    if (stale.empty()) continue;
    return {
        {Code::stale_objects,
         formatted(
             "{} in this tree, such as {}, came from other nvcc-shim settings or another toolkit",
             stale.size() == 1 ? "1 object" : formatted("{} objects", stale.size()), stale.front()),
         "Do a clean rebuild.", Severity::warning}};
  }
  return {};
}

void BuildTree::record_outputs() const {
  if (record.empty()) return;
  // A failure only loses a later warning.
  std::ignore = attempt([&] {
    const auto info = machine.file_info(record);
    if (!info) machine.make_directories(machine.paths().parent(record));
    if (info && info->size > largest_record) shorten(machine, record);
    machine.append_file(record, lines_for(machine, outputs));
  });
}

}  // namespace nvcc_shim
