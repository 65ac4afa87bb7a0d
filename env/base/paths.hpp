#pragma once

#include "env/base/text.hpp"

namespace nvcc_shim {

enum class Os { posix, windows };

// The spelling of paths on one operating system. Never looks at the disk.
struct Paths {
  Os os;

  std::string_view separators() const { return os == Os::windows ? "\\/" : "/"; }
  std::string_view list_separator() const { return os == Os::windows ? ";" : ":"; }

  bool is_absolute(std::string_view path) const;
  bool has_directory(std::string_view path) const { return contains_any_of(path, separators()); }

  // `tail` below `directory`, or `tail` alone if it is absolute. `tail` may use forward slashes.
  std::string join(std::string_view directory, std::string_view tail) const;

  // The parent of a bare name is empty; a root is its own parent.
  std::string parent(std::string_view path, int levels = 1) const;
  std::string name(std::string_view path) const;
  std::string extension(std::string_view path) const;  // with its dot
  std::string stem(std::string_view path) const;
  std::string without_extension(std::string_view path) const;

  // The file name of a program: "nvcc" or "nvcc.exe".
  std::string program(std::string_view name) const;

  // Equal but for trailing separators and, on Windows, letter case and the kind of slash.
  bool same(std::string_view a, std::string_view b) const;
  bool is_within(std::string_view path, std::string_view directory) const;

  // The non-empty entries of a list such as PATH, without the quotes that Windows allows.
  Strings split_list(std::string_view list) const;
};

}  // namespace nvcc_shim
