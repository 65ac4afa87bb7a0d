#include "driver/command/command_line.hpp"

#include <map>

#include "driver/command/tokenizers.hpp"

namespace nvcc_shim {
namespace {

std::size_t index_of(const Option* option) {
  return static_cast<std::size_t>(option - option_table.data());
}

}  // namespace

Argument Argument::of(OptionName name, std::string value) {
  return {name.option, std::move(value), name.option->short_name.empty()};
}

Argument Argument::for_host_compiler(Os os, std::string_view word) {
  return of("-Xcompiler", host_compiler_value(os, word));
}

Argument Argument::with_value(std::string new_value) const {
  Argument changed = *this;
  changed.value = std::move(new_value);
  return changed;
}

bool Argument::is_any(OptionNames names) const {
  return std::ranges::any_of(names, [&](OptionName name) { return is(name); });
}

void Argument::append_words(Strings& words) const {
  if (!option) {
    words.push_back(value);
    return;
  }
  words.emplace_back(uses_long_name ? option->long_name : option->short_name);
  if (option->arity == Arity::flag) return;
  if (separator == Separator::separate) words.emplace_back();
  words.back().append(separator == Separator::equals ? "=" : "").append(value);
}

CommandLine::CommandLine(Arguments arguments)
    : arguments_(std::make_shared<Arguments>(std::move(arguments))) {
  for (const Argument& argument : *arguments_) note(argument);
}

void CommandLine::note(const Argument& argument) {
  if (argument.option && argument.option != &newer_option)
    ever_given_.set(index_of(argument.option));
}

Arguments& CommandLine::own_arguments() {
  if (arguments_.use_count() > 1) arguments_ = std::make_shared<Arguments>(*arguments_);
  return *arguments_;
}

bool CommandLine::has_any(OptionNames names) const {
  return std::ranges::any_of(names, [&](OptionName name) { return has(name); });
}

const Argument* CommandLine::last(OptionName name) const {
  if (!ever_given_.test(index_of(name.option))) return nullptr;
  const auto found = std::ranges::find_last(arguments(), name.option, &Argument::option);
  return found.empty() ? nullptr : &found.front();
}

std::string CommandLine::value_of(OptionName name) const {
  const Argument* argument = last(name);
  return argument ? argument->value : "";
}

Strings CommandLine::items_of(OptionName name) const {
  Strings items;
  if (!has(name)) return items;
  for (const auto& argument : arguments()) {
    if (argument.is(name)) nvcc_shim::append(items, split_list_value(argument.value));
  }
  return items;
}

void CommandLine::rewrite(const std::function<std::optional<Arguments>(const Argument&)>& change) {
  // Gathered first, so that `change` sees the command as it was and a healthy one is never copied.
  const Arguments& old = arguments();
  std::map<const Argument*, Arguments> changes;
  for (const Argument& argument : old) {
    if (auto replacement = change(argument)) changes[&argument] = std::move(*replacement);
  }
  if (changes.empty()) return;

  Arguments rewritten;
  rewritten.reserve(old.size() + changes.size());
  for (const Argument& argument : old) {
    const auto changed = changes.find(&argument);
    if (changed == changes.end()) {
      rewritten.push_back(argument);
      continue;
    }
    if (argument.origin != Argument::Origin::argv) flatten();
    for (Argument& replacement : changed->second) {
      replacement.origin = Argument::Origin::argv;
      note(replacement);
      rewritten.push_back(std::move(replacement));
    }
  }
  arguments_ = std::make_shared<Arguments>(std::move(rewritten));
}

void CommandLine::rewrite_values(const std::function<std::string(const Argument&)>& new_value) {
  rewrite([&](const Argument& argument) -> std::optional<Arguments> {
    auto value = new_value(argument);
    if (value == argument.value) return {};
    return Arguments{argument.with_value(std::move(value))};
  });
}

void CommandLine::prepend(Argument argument) {
  note(argument);
  Arguments& all = own_arguments();
  all.insert(all.begin(), std::move(argument));
}

void CommandLine::append(Argument argument) {
  note(argument);
  own_arguments().push_back(std::move(argument));
}

void CommandLine::set(OptionName name, const std::string& value) {
  const Argument* const kept = last(name);
  rewrite([&](const Argument& argument) -> std::optional<Arguments> {
    if (!argument.is(name)) return {};
    return &argument == kept ? Arguments{argument.with_value(value)} : Arguments();
  });
  if (!kept) append(Argument::of(name, value));
}

void CommandLine::remove(OptionName name) {
  rewrite([&](const Argument& argument) {
    return argument.is(name) ? std::optional(Arguments()) : std::nullopt;
  });
}

Strings CommandLine::words() const {
  Strings words;
  for (const auto& argument : arguments()) {
    if (is_flat_ ? !argument.is("--options-file") : argument.origin == Argument::Origin::argv) {
      argument.append_words(words);
    }
  }
  return words;
}

}  // namespace nvcc_shim
