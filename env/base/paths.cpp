#include "env/base/paths.hpp"

namespace nvcc_shim {
namespace {

bool has_drive(const Paths& paths, std::string_view path) {
  return paths.os == Os::windows && path.size() >= 2 && is_letter(path[0]) && path[1] == ':';
}

std::size_t root_length(const Paths& paths, std::string_view path) {
  const std::size_t drive = has_drive(paths, path) ? 2 : 0;
  return drive + (path.size() > drive && has(paths.separators(), path[drive]) ? 1 : 0);
}

std::string_view without_trailing_separators(const Paths& paths, std::string_view path) {
  while (path.size() > root_length(paths, path) && has(paths.separators(), path.back())) {
    path.remove_suffix(1);
  }
  return path;
}

// npos + 1 is 0, so a bare name starts at its beginning.
std::size_t name_start(const Paths& paths, std::string_view path) {
  return std::max(path.find_last_of(paths.separators()) + 1, root_length(paths, path));
}

std::string comparable(const Paths& paths, std::string_view path) {
  path = without_trailing_separators(paths, path);
  return paths.os == Os::windows ? replace_all(to_lower(path), "\\", "/") : std::string(path);
}

}  // namespace

bool Paths::is_absolute(std::string_view path) const {
  if (os == Os::posix) return path.starts_with('/');
  const bool is_network = path.starts_with("\\\\") || path.starts_with("//");
  return is_network || root_length(*this, path) == 3;
}

std::string Paths::join(std::string_view directory, std::string_view tail) const {
  if (is_absolute(tail) || has_drive(*this, tail)) directory = {};
  const bool is_rooted = root_length(*this, tail) > 0;
  if (is_rooted) directory = directory.substr(0, has_drive(*this, directory) ? 2 : 0);
  std::string result;
  result.reserve(directory.size() + 1 + tail.size());
  result = directory;
  if (!is_rooted && !result.empty() && !has(separators(), result.back())) {
    result += separators().front();
  }
  for (const char c : tail) result += c == '/' ? separators().front() : c;
  return result;
}

std::string Paths::parent(std::string_view path, int levels) const {
  for (; levels > 0; --levels) {
    path = without_trailing_separators(*this, path);
    path = without_trailing_separators(*this, path.substr(0, name_start(*this, path)));
  }
  return std::string(path);
}

std::string Paths::name(std::string_view path) const {
  path = without_trailing_separators(*this, path);
  return std::string(path.substr(name_start(*this, path)));
}

std::string Paths::extension(std::string_view path) const {
  const auto dot = path.rfind('.');
  if (dot == std::string_view::npos || dot < name_start(*this, path)) return {};
  return std::string(path.substr(dot));
}

std::string Paths::stem(std::string_view path) const { return without_extension(name(path)); }

std::string Paths::without_extension(std::string_view path) const {
  return std::string(path.substr(0, path.size() - extension(path).size()));
}

std::string Paths::program(std::string_view name) const {
  return std::string(name) + (os == Os::windows ? ".exe" : "");
}

bool Paths::same(std::string_view a, std::string_view b) const {
  return comparable(*this, a) == comparable(*this, b);
}

bool Paths::is_within(std::string_view path, std::string_view directory) const {
  std::string prefix = comparable(*this, directory);
  if (prefix.empty()) return false;
  if (!prefix.ends_with('/')) prefix += '/';
  return (comparable(*this, path) + '/').starts_with(prefix);
}

Strings Paths::split_list(std::string_view list) const {
  return split(os == Os::windows ? replace_all(list, "\"", "") : list, list_separator());
}

}  // namespace nvcc_shim
