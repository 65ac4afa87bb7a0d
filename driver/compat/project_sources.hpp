// The text of a call's sources, and of the project's headers that they include.
#pragma once

#include "env/os/machine.hpp"

namespace nvcc_shim {

struct Directive {
  std::string keyword;
  std::string operand;  // a header, or a macro with the start of its parameters
  std::string line;
  int number;
};

std::vector<Directive> directives_in(std::string_view text);

class ProjectSources {
 public:
  // Conditions are not evaluated, and the headers of the system and of libraries are not read.
  ProjectSources(const Machine& machine, const Strings& sources, const Strings& pre_includes,
                 const Strings& include_dirs);

  bool contains(std::string_view text) const;
  // Whether it has that identifier, and the scope's too if it has one.
  bool uses(std::string_view name) const;
  bool is_only_a_member(std::string_view name) const;
  // Those of std, thrust and cub that a using-directive names.
  const Strings& open_namespaces() const { return open_namespaces_; }

  // The #define lines that set up a library, to be repeated above a header that we add. Throws
  // Error for one that changes the program and may not be in force.
  std::string configuration() const;

 private:
  struct File {
    std::string path;
    std::string text;
  };

  std::vector<File> files_;
  Strings open_namespaces_{"std", "thrust", "cub"};
  bool has_one_source_;
};

// The statement that reaches that line, as far as a few lines show it.
std::string statement_at(const Machine& machine, const std::string& file, int line);

}  // namespace nvcc_shim
