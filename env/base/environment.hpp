#pragma once

#include "env/base/paths.hpp"

namespace nvcc_shim {

// Environment variables, in their original order. Names ignore letter case on Windows.
class Environment {
 public:
  // Each entry is "NAME=value".
  explicit Environment(Os os = Os::posix, Strings entries = {})
      : os_(os), entries_(std::move(entries)) {}

  std::optional<std::string> find(std::string_view name) const;
  std::string get(std::string_view name) const { return find(name).value_or(""); }
  Strings get_list(std::string_view name) const { return Paths{os_}.split_list(get(name)); }

  void set(std::string_view name, std::string_view value);
  // No values means unset: an empty list would stand for the working directory.
  void set_list(std::string_view name, const Strings& values);
  void unset(std::string_view name);

  const Strings& entries() const { return entries_; }
  Strings names(std::string_view prefix = {}) const;  // of any letter case

 private:
  bool is_named(std::string_view entry, std::string_view name) const;

  Os os_;
  Strings entries_;
};

}  // namespace nvcc_shim
