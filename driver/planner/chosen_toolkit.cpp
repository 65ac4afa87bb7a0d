#include "driver/planner/chosen_toolkit.hpp"

#include "env/cuda/libraries.hpp"
#include "env/cuda/toolkit_search.hpp"

namespace nvcc_shim {
namespace {

// With include and lib64. `run` names a view where the toolkit lacks them.
std::string chosen_home(Context& context) {
  auto home = context.machine.environment().get("CUDA_HOME");
  const auto named = toolkit_at(context.prober, home);
  return named && named->root == context.toolkit().root ? home : context.toolkit().root;
}

// What to use for a path in another toolkit: the chosen one's like, and then the path itself if it
// is in a conda environment, which has other things too.
Strings in_chosen_toolkit(Context& context, const std::string& path) {
  const Machine& machine = context.machine;
  const Paths& paths = context.paths;
  std::string root = path;
  while (root.size() > 1 && !machine.exists(root + "/bin/nvcc.profile")) root = paths.parent(root);
  if (root.size() <= 1 || machine.is_same_file(root + "/bin/nvcc.profile",
                                               context.toolkit().root + "/bin/nvcc.profile")) {
    return {path};
  }
  Strings parts = split(path.substr(root.size()), "/");
  if (parts.size() > 2 && parts[0] == "bin" && parts[1] == "..")
    parts.erase(parts.begin(), parts.begin() + 2);
  const bool is_target = parts.size() > 2 && parts[0] == "targets";
  if (is_target) parts.erase(parts.begin(), parts.begin() + 2);
  if (parts.empty() || !is_listed("include lib lib64", parts[0])) return {path};
  if (parts[0] == "lib") parts[0] = "lib64";
  auto like = paths.join(chosen_home(context), join(parts, "/"));
  if (is_target || !machine.exists(root + "/conda-meta")) return {like};
  if (parts.size() == 1) return {like, path};
  return {library_named(library_name_of(path)) && machine.is_file(like) ? like : path};
}

// Paths stand after -I or -L, between commas, and so on.
std::string with_chosen_paths(Context& context, std::string text) {
  for (const auto& word : split(text, ",:= \"")) {
    const auto path = starts_with_any(word, {"-I", "-L"}) ? word.substr(2) : word;
    if (!path.starts_with('/')) continue;
    if (const Strings paths = in_chosen_toolkit(context, path); paths.size() == 1)
      text = replace_all(text, path, paths.front());
  }
  return text;
}

bool chooses_release(const Context& context) {
  return context.settings.cuda && !context.machine.is_windows();
}

}  // namespace

void use_chosen_toolkit(Context& context, Environment& environment, std::string_view variable) {
  if (!chooses_release(context)) return;
  Strings entries;
  for (const auto& entry : environment.get_list(variable))
    append(entries, in_chosen_toolkit(context, entry));
  if (entries != environment.get_list(variable)) environment.set_list(variable, entries);
}

void use_chosen_toolkit(Context& context, Plan& plan) {
  if (!chooses_release(context) || !plan.command_line) return;
  for (const auto* name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"})
    use_chosen_toolkit(context, plan.nvcc.environment, name);
  plan.command_line->rewrite([&](const Argument& argument) -> std::optional<Arguments> {
    if (argument.option && !argument.is_any({"-I", "-isystem", "-L", "-Xcompiler", "-Xlinker"}))
      return {};
    const bool is_folder =
        argument.is_any({"-I", "-isystem", "-L"}) && context.machine.is_directory(argument.value);
    const Strings values = is_folder ? in_chosen_toolkit(context, argument.value)
                                     : Strings{with_chosen_paths(context, argument.value)};
    if (values == Strings{argument.value}) return {};
    plan.decisions.push_back(formatted("cuda: {} for {}", values.front(), argument.value));
    return Arguments(std::from_range, std::views::transform(values, [&](const std::string& value) {
                       return argument.with_value(value);
                     }));
  });
}

}  // namespace nvcc_shim
