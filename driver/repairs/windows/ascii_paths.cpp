#include "driver/repairs/windows/ascii_paths.hpp"

#include "driver/repairs/substitutes.hpp"

namespace nvcc_shim {
namespace {

constexpr std::size_t max_visited_files = 5000;
constexpr std::size_t largest_copied_file = 16 << 20;

bool is_source_or_header(const Paths& paths, const std::string& name) {
  return has(std::array{"", ".h", ".hh", ".hpp", ".hxx", ".cuh", ".cu", ".c", ".cpp", ".inc",
                        ".inl", ".ipp", ".tpp", ".def"},
             to_lower(paths.extension(name)));
}

// Nothing if the folder has too many files.
std::optional<PlannedFiles> copies_of_sources(const Machine& machine, const std::string& from,
                                              const std::string& to) {
  const auto paths = machine.paths();
  PlannedFiles copies{{to, {FileKind::directory}}};
  Strings pending{""};
  for (std::size_t visited = 0; visited < pending.size(); ++visited) {
    if (pending.size() > max_visited_files) return {};
    const auto relative = pending[visited];
    const auto source = paths.join(from, relative);
    const auto info = machine.file_info(source);
    if (info && info->kind == FileInfo::Kind::directory) {
      for (const auto& name : machine.list_directory(source)) {
        if (!name.starts_with('.')) pending.push_back(paths.join(relative, name));
      }
    } else if (info && info->size <= largest_copied_file && is_source_or_header(paths, relative)) {
      copies[paths.join(to, relative)] = {FileKind::copy, source};
    }
  }
  return copies;
}

// A probe, because the result depends on both volumes.
bool supports_junction_to(RepairContext& call, const std::string& folder) {
  const auto probe = call.context.temp_dir.file("probe-" + digest(folder));
  if (!attempt([&] { call.machine.make_link(folder, probe); })) return false;
  call.machine.remove_tree(probe);
  return true;
}

std::optional<std::string> respell(RepairContext& call, const std::string& path) {
  const auto known = std::ranges::find(call.plan.aliases, path, &Alias::original);
  if (known != call.plan.aliases.end()) return known->substitute;
  // Where there is no 8.3 name, Windows answers with the long one.
  auto shortened = call.machine.short_path(path);
  if (is_ascii(shortened) && !shortened.contains('%')) {
    add_alias(call, shortened, path);
    return shortened;
  }
  if (!call.machine.is_directory(path) || !supports_junction_to(call, path)) return {};
  return link_to(call, path);
}

}  // namespace

bool needs_ascii_spelling(std::string_view path) {
  return !is_ascii(path) || std::ranges::count(path, '%') >= 2;
}

// Only the start of the path is respelled. Windows resolves ".." in the text, so an #include of
// "../a.h" could not climb out of a junction at its end.
std::optional<std::string> ascii_spelling(RepairContext& call, const std::string& path) {
  auto full = call.machine.real_path(call.machine.absolute(path));
  if (!needs_ascii_spelling(full)) return full;
  auto start = full;
  while (is_ascii(call.paths.name(start)) && !call.paths.name(start).contains('%') &&
         call.paths.parent(start) != start) {
    start = call.paths.parent(start);
  }
  const auto respelled = respell(call, start);
  return respelled ? std::optional(*respelled + full.substr(start.size())) : std::nullopt;
}

std::optional<std::string> ascii_folder_to_read(RepairContext& call, const std::string& folder) {
  if (auto spelling = ascii_spelling(call, folder)) return spelling;
  const auto full = call.machine.real_path(call.machine.absolute(folder));
  auto copy = call.context.temp_dir.file("copy-" + digest(full));
  if (!call.plan.files.contains(copy)) {
    auto copies = copies_of_sources(call.machine, full, copy);
    if (!copies) return {};
    call.plan.files.merge(*copies);
  }
  // The trailing separator keeps it from being taken for a spelling that can be written to.
  add_alias(call, copy + '\\', full + '\\');
  return copy;
}

}  // namespace nvcc_shim
