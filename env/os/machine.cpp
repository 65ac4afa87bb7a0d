#include "env/os/machine.hpp"

namespace nvcc_shim {
namespace {

void read_into(std::string& content, const Machine& machine, const std::string& path,
               std::size_t limit) {
  // read_pieces would take "-" for standard input.
  machine.read_pieces(path == "-" ? "./-" : path, [&](std::string_view piece) {
    content += piece.substr(0, limit - content.size());
    return content.size() < limit;
  });
}

}  // namespace

std::string Machine::absolute(const std::string& path) const {
  return paths().is_absolute(path) ? path : paths().join(working_directory(), path);
}

bool Machine::is_file(const std::string& path) const {
  const auto info = file_info(path);
  return info && info->kind == FileInfo::Kind::file;
}

bool Machine::is_directory(const std::string& path) const {
  const auto info = file_info(path);
  return info && info->kind == FileInfo::Kind::directory;
}

bool Machine::is_program(const std::string& path) const {
  const auto info = file_info(path);
  return info && info->is_program();
}

bool Machine::is_same_file(const std::string& a, const std::string& b) const {
  const auto first = file_info(a);
  const auto second = file_info(b);
  return first && second && first->identity == second->identity;
}

std::string Machine::stamp(const std::string& path) const {
  const auto info = file_info(path);
  return info ? std::to_string(info->stamp) : "absent";
}

Exit Machine::run(const Command& command, RunOptions options) {
  const auto child = start(command, std::move(options));
  wait_for_any(std::array{child.get()});
  return child->exit;
}

bool Machine::ensure_private_directory(const std::string& path) {
  return !path.empty() && (exists(path) || attempt([&] { make_private_directory(path); })) &&
         is_private_directory(path);
}

std::optional<std::string> Machine::read_file(const std::string& path, std::size_t limit) const {
  std::string content;
  if (!attempt([&] { read_into(content, *this, path, limit); })) return {};
  return content;
}

std::string Machine::read_whole_file(const std::string& path) const {
  std::string content;
  content.reserve(file_info(path).value_or(FileInfo()).size);
  read_into(content, *this, path, SIZE_MAX);
  return content;
}

void Machine::update_file(const std::string& path, std::string_view content, Access access) {
  if (read_file(path, content.size() + 1) != content) write_file(path, content, access);
}

std::unique_ptr<Lock> Machine::wait_for_lock(const std::string& path,
                                             std::chrono::seconds timeout) {
  using namespace std::chrono_literals;
  constexpr auto pause = 10ms;
  std::unique_ptr<Lock> lock;
  const auto retry = [&] { lock = try_lock(path); };
  for (auto waited = 0ms; waited < timeout && attempt(retry) && !lock; waited += pause)
    sleep(pause);
  return lock;
}

Strings Machine::versions_in(const std::string& directory, std::string_view prefix) const {
  Strings names = names_starting(directory, prefix);
  std::ranges::sort(names, std::greater(),
                    [](const std::string& name) { return std::pair(numbers_in(name), name); });
  for (auto& name : names) name = paths().join(directory, name);
  return names;
}

std::optional<std::string> Machine::find_command(const std::string& name,
                                                 const Environment& variables) const {
  Strings directories{""};
  if (!paths().has_directory(name)) {
    if (is_windows()) return find_program(name, variables);
    // An empty entry is the working directory.
    const auto path = variables.get("PATH");
    directories = std::ranges::to<Strings>(std::views::split(path, ':'));
  }
  return find_program(name, directories).transform([&](const std::string& path) {
    return absolute(path);
  });
}

Strings Machine::search_path(const Environment& variables) const {
  const auto is_absolute = std::bind_front(&Paths::is_absolute, paths());
  return {std::from_range, std::views::filter(variables.get_list("PATH"), is_absolute)};
}

std::optional<std::string> Machine::find_program(std::string_view name,
                                                 const Strings& directories) const {
  for (const auto& directory : directories) {
    auto path = paths().join(directory, paths().program(name));
    if (is_program(path)) return path;
  }
  return {};
}

}  // namespace nvcc_shim
