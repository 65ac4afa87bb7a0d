#pragma once

#include <bitset>
#include <functional>
#include <memory>

#include "driver/command/options.hpp"
#include "env/base/paths.hpp"

namespace nvcc_shim {

inline constexpr std::array<const char*, 2> flag_variables{"NVCC_PREPEND_FLAGS",
                                                           "NVCC_APPEND_FLAGS"};

using OptionNames = std::initializer_list<OptionName>;

// One option with its value, or one word that is no option of the table.
struct Argument {
  enum class Separator : char { separate, equals, attached };
  enum class Origin : char { argv, environment, options_file };

  const Option* option = nullptr;
  std::string value{};  // without an option: the whole word
  bool uses_long_name = false;
  Separator separator = Separator::separate;
  Origin origin = Origin::argv;

  static Argument of(OptionName name, std::string value = {});
  // The -Xcompiler that passes `word` on as exactly one argument.
  static Argument for_host_compiler(Os os, std::string_view word);
  Argument with_value(std::string new_value) const;

  bool is(OptionName name) const { return option == name.option; }
  bool is_any(OptionNames names) const;
  bool is_unknown_option() const { return !option && value.size() > 1 && value.front() == '-'; }
  // Its own, or one that nvcc may forward.
  bool is_for_host_compiler() const { return is("-Xcompiler") || is_unknown_option(); }
  bool is_operand() const { return !option && !is_unknown_option(); }

  // As it was spelled.
  void append_words(Strings& words) const;
};

using Arguments = std::vector<Argument>;

// Everything nvcc reads as its command line, in its order: NVCC_PREPEND_FLAGS, argv,
// NVCC_APPEND_FLAGS. What an options file holds follows the option that names it.
class CommandLine {
 public:
  explicit CommandLine(Arguments arguments = {});

  const Arguments& arguments() const { return *arguments_; }
  bool has(OptionName name) const { return last(name) != nullptr; }
  bool has_any(OptionNames names) const;
  bool forwards_unknown_options() const {
    return has_any({"-forward-unknown-to-host-compiler", "-forward-unknown-opts"});
  }
  const Argument* last(OptionName name) const;
  // Empty if the option is absent.
  std::string value_of(OptionName name) const;
  // Of every use of a list option.
  Strings items_of(OptionName name) const;

  // Puts what `change` returns in the place of each argument; nothing keeps the argument.
  void rewrite(const std::function<std::optional<Arguments>(const Argument&)>& change);
  void rewrite_values(const std::function<std::string(const Argument&)>& new_value);
  void prepend(Argument argument);
  void append(Argument argument);
  // Leaves exactly one use of a single-valued option.
  void set(OptionName name, const std::string& value);
  void remove(OptionName name);

  // A flat command has everything in argv, so the flag variables must be unset for it. Changing an
  // argument that did not come from argv flattens it.
  void flatten() { is_flat_ = true; }
  bool is_flat() const { return is_flat_; }

  // The argv for nvcc: the original one, if nothing was changed.
  Strings words() const;

 private:
  void note(const Argument& argument);
  Arguments& own_arguments();

  // Shared between copies until one changes, since every repair gets a copy of the plan.
  std::shared_ptr<Arguments> arguments_;
  // Most questions are about an absent option, and a command can have 250,000 arguments.
  std::bitset<option_table.size()> ever_given_;
  bool is_flat_ = false;
};

}  // namespace nvcc_shim
