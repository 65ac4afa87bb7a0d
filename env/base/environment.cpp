#include "env/base/environment.hpp"

namespace nvcc_shim {

bool Environment::is_named(std::string_view entry, std::string_view name) const {
  if (entry.size() <= name.size() || entry[name.size()] != '=') return false;
  return os_ == Os::windows ? equal_ignoring_case(entry.substr(0, name.size()), name)
                            : entry.starts_with(name);
}

std::optional<std::string> Environment::find(std::string_view name) const {
  for (const auto& entry : entries_) {
    if (is_named(entry, name)) return entry.substr(name.size() + 1);
  }
  return {};
}

void Environment::set(std::string_view name, std::string_view value) {
  unset(name);
  entries_.push_back(std::string(name).append("=").append(value));
}

void Environment::set_list(std::string_view name, const Strings& values) {
  values.empty() ? unset(name) : set(name, join(values, Paths{os_}.list_separator()));
}

void Environment::unset(std::string_view name) {
  std::erase_if(entries_, [&](const std::string& entry) { return is_named(entry, name); });
}

Strings Environment::names(std::string_view prefix) const {
  Strings names;
  // Windows keeps each drive's directory in a variable whose name starts with '='.
  for (const std::string_view entry : entries_) {
    if (equal_ignoring_case(entry.substr(0, prefix.size()), prefix)) {
      names.emplace_back(entry.substr(0, entry.find('=', 1)));
    }
  }
  return names;
}

}  // namespace nvcc_shim
