#include "driver/settings/settings.hpp"

#include "driver/settings/assignment.hpp"
#include "env/cuda/view_marker.hpp"
#include "env/os/interception.hpp"
#include "env/os/user_directories.hpp"

namespace nvcc_shim {
namespace {

// An assignment, read as one kind of value or another.
struct Value {
  const Machine& machine;
  const Assignment& assignment;

  bool is(std::string_view word) const { return equal_ignoring_case(assignment.value, word); }
  Strings items() const { return split(to_lower(assignment.value), ",; "); }

  [[noreturn]] void reject(std::string_view given, const std::string& remedy) const {
    assignment.reject(
        formatted("'{}' is not a valid value of {}", given, to_lower(assignment.name)), remedy);
  }

  std::size_t position_in(const Strings& words, const std::string& given) const {
    const auto found = std::ranges::find(words, to_lower(given));
    if (found == words.end()) {
      reject(given, formatted("Did you mean '{}'? The values are {}.", nearest_word(given, words),
                              join(words, ", ")));
    }
    return static_cast<std::size_t>(found - words.begin());
  }

  std::size_t choice(const Strings& words) const { return position_in(words, assignment.value); }

  std::string path() const {
    // cmd.exe keeps the quotes of `set NAME="value"`.
    const std::string given(trim(assignment.value, "\""));
    const auto home = machine.environment().get(machine.is_windows() ? "USERPROFILE" : "HOME");
    return machine.absolute(given.starts_with("~/")
                                ? machine.paths().join(home, given.substr(2))
                                : machine.paths().join(assignment.directory, given));
  }

  std::optional<std::vector<int>> gpus() const {
    if (is("auto")) return {};
    std::vector<int> numbers;
    for (const auto& item : is("none") ? Strings() : items()) {
      const auto target =
          Target::parse(item.starts_with("sm_") ? item : "sm_" + replace_all(item, ".", ""));
      if (!target || !is_plausible_gpu(target->number)) {
        reject(item, "List compute capabilities, as in 86,90, or write 'none' or 'auto'.");
      }
      append_unique(numbers, target->number);
    }
    std::ranges::sort(numbers);
    return numbers;
  }

  Release release() const {
    const Strings parts = split(assignment.value, ".");
    const auto is_number = [](const std::string& part) {
      return parse_number(part).value_or(100) < 100;
    };
    if (parts.empty() || parts.size() > 2 || !std::ranges::all_of(parts, is_number)) {
      reject(assignment.value, "Write a release, as in 12.4, or 12 for the newest 12.x.");
    }
    return {std::stoi(parts[0]), parts.size() == 2 ? std::stoi(parts[1]) : -1};
  }

  std::optional<int> threads() const {
    constexpr int most = 1024;
    if (const auto count = parse_number(assignment.value); count && *count >= 1 && *count <= most) {
      return static_cast<int>(*count);
    }
    if (is("auto")) return {};
    if (is("off")) return 1;
    reject(assignment.value, formatted("Did you mean '{}'? The values are auto, off, and 1 to {}.",
                                       nearest_word(assignment.value, {"auto", "off"}), most));
  }

  std::uint64_t megabytes() const {
    constexpr std::int64_t most = 1'000'000;
    const auto count = is("off") ? 0 : parse_number(assignment.value).value_or(most + 1);
    if (count > most)
      reject(assignment.value, formatted("Write off, or up to {} megabytes.", most));
    return static_cast<std::uint64_t>(count) << 20;
  }

  std::string launcher() const {
    if (machine.paths().has_directory(assignment.value)) return path();
    const Strings names{"none", "ccache", "sccache"};
    const auto chosen = choice(names);
    return chosen == 0 ? "" : names[chosen];
  }

  Strings repairs() const {
    Strings names{"none", "all"};
    for (const auto name : repair_names) names.emplace_back(name);
    for (const auto& item : items()) position_in(names, item);
    return items();
  }
};

struct Setting {
  std::string_view name;
  void (*apply)(Settings&, const Value&);
};

constexpr auto setting_table = std::to_array<Setting>({
    {"nvcc",
     [](Settings& to, const Value& value) {
       to.nvcc = value.path();
       to.cuda.reset();
       to.nvcc_source = value.assignment.place;
     }},
    {"cuda",
     [](Settings& to, const Value& value) {
       to.cuda = value.release();
       to.nvcc.clear();
       to.nvcc_source = value.assignment.place;
     }},
    {"gpus", [](Settings& to, const Value& value) { to.gpus = value.gpus(); }},
    {"deprecated",
     [](Settings& to, const Value& value) {
       to.targets.deprecated =
           static_cast<TargetPolicy::Deprecated>(value.choice({"auto", "drop", "keep"}));
     }},
    {"targets",
     [](Settings& to, const Value& value) {
       to.targets.local_only = value.choice({"requested", "local"}) == 1;
     }},
    {"too_new",
     [](Settings& to, const Value& value) {
       to.targets.too_new_as_ptx = value.choice({"fail", "ptx"}) == 1;
     }},
    {"threads", [](Settings& to, const Value& value) { to.threads = value.threads(); }},
    {"reuse", [](Settings& to, const Value& value) { to.reuse_bytes = value.megabytes(); }},
    {"launcher", [](Settings& to, const Value& value) { to.launcher = value.launcher(); }},
    {"disable", [](Settings& to, const Value& value) { to.disable = value.repairs(); }},
    {"log",
     [](Settings& to, const Value& value) { to.log = value.is("none") ? "" : value.path(); }},
    {"state_dir", [](Settings& to, const Value& value) { to.state_dir = value.path(); }},
});

void assign(const Machine& machine, Settings& settings, const Assignment& assignment) {
  const auto name = to_lower(assignment.name);
  const auto row = std::ranges::find(setting_table, name, &Setting::name);
  if (row == setting_table.end()) {
    const auto nearest = nearest_word(
        name, std::ranges::to<Strings>(std::views::transform(setting_table, &Setting::name)));
    const bool is_variable = assignment.directory.empty();
    assignment.reject(
        formatted("'{}' is not a setting", assignment.name),
        formatted("Did you mean '{}'?",
                  is_variable ? std::string(setting_prefix) + to_upper(nearest) : nearest));
  }
  if (!assignment.value.empty()) row->apply(settings, {machine, assignment});
}

// Someone else's file could choose the programs we run. Whoever owns the shim can do that anyway.
bool is_trusted_file(const Machine& machine, const std::string& path, const std::string& shim) {
  const auto file = machine.file_info(path);
  if (!file || file->kind != FileInfo::Kind::file) return false;
  const auto folder = file->is_ours ? file : machine.file_info(machine.paths().parent(shim));
  return folder && folder->owner == file->owner;
}

// Where a view's top folder would be if the shim is its bin/nvcc.
std::string enclosing_view(const Machine& machine, const std::string& shim) {
  const auto paths = machine.paths();
  auto folder = paths.parent(shim);
  if (paths.name(folder).starts_with('.')) folder = machine.real_path(folder);  // as in ./nvcc
  return paths.parent(folder);
}

}  // namespace

void choose_release(const Machine& machine, Settings& settings, const std::string& release) {
  assign(machine, settings, {"cuda", release, "--cuda"});
}

Settings load_settings(const Machine& machine) {
  return load_settings(machine,
                       intercepted_nvcc(machine)
                           .or_else([&] { return machine.environment().find(view_nvcc_variable); })
                           .value_or(machine.own_path()));
}

Settings load_settings(const Machine& machine, const std::string& shim) {
  const auto paths = machine.paths();
  Settings settings{.state_dir = user_cache_directory(machine)};
  const auto read_file_in = [&](const std::string& directory) {
    const auto path = paths.join(directory, settings_file_name);
    if (directory.empty() || !is_trusted_file(machine, path, shim)) return false;
    for (const auto& assignment : read_settings_file(machine, path)) {
      assign(machine, settings, assignment);
    }
    settings.files.push_back(path);
    return true;
  };
  read_file_in(user_settings_directory(machine));
  if (const auto view = enclosing_view(machine, shim); read_file_in(view)) {
    settings.view = view;
  } else if (machine.link_target(shim)) {
    const auto real_view = paths.parent(machine.real_path(shim), 2);
    if (read_file_in(real_view)) settings.view = real_view;
  }

  // In this order `nvcc` wins over `cuda`, whichever was set first.
  Strings variables = machine.environment().names(setting_prefix);
  std::ranges::sort(variables);
  for (const auto& variable : variables) {
    assign(machine, settings,
           {variable.substr(setting_prefix.size()),
            std::string(trim(machine.environment().get(variable))), variable});
  }
  return settings;
}

}  // namespace nvcc_shim
