#include "driver/targets/spelling.hpp"

namespace nvcc_shim {
namespace {

using Kind = Target::Kind;

// "arch=compute_80,code=[sm_80,compute_80]", with quotes or brackets around any list.
Strings split_keywords(std::string_view text) {
  Strings pieces(1);
  bool in_quotes = false;
  bool in_brackets = false;
  for (const char c : text) {
    if (c == '"') {
      in_quotes = !in_quotes;
    } else if (c == '[' || c == ']') {
      in_brackets = c == '[';
    } else if (c == ',' && !in_quotes && !in_brackets) {
      pieces.emplace_back();
    } else {
      pieces.back() += c;
    }
  }
  std::erase(pieces, "");
  return in_quotes || in_brackets ? Strings() : pieces;
}

std::optional<Gencode> make_gencode(std::string_view arch_name, const Strings& code_names) {
  const auto arch = Target::parse(arch_name);
  if (!arch || arch->kind == Kind::cubin || code_names.empty()) return {};
  Gencode gencode{*arch, {}};
  for (const auto& name : code_names) {
    const auto code = Target::parse(name);
    if (!code) return {};
    append_unique(gencode.codes, *code);
  }
  return gencode;
}

std::optional<Gencode> read_gencode(std::string_view value) {
  const Strings keywords = split_keywords(value);
  if (keywords.size() != 2) return {};
  std::string arch;
  std::string codes;
  for (const auto& keyword : keywords) {
    const auto text = trim(keyword);
    if (text.starts_with("arch=")) arch = text.substr(5);
    if (text.starts_with("code=")) codes = text.substr(5);
  }
  return make_gencode(arch, split(codes, ","));
}

// What -arch builds without -code. sm_90a brings generic PTX along, which only the driver needs to
// know, so that part is left out.
Gencode shorthand(const Target& target) {
  if (target.kind != Kind::cubin) return {target.as(Kind::ptx), {target}};
  return {target.as(Kind::ptx), {target, target.as(Kind::ptx)}};
}

Argument gencode_for(const Gencode& gencode, const Argument* like) {
  Strings names;
  for (const Target& code : gencode.codes) names.push_back(code.name());
  const auto codes = names.size() == 1 ? names.front() : "[" + join(names, ",") + "]";
  const auto value = formatted("arch={},code={}", gencode.arch.name(), codes);
  return like && like->is("-gencode") ? like->with_value(value) : Argument::of("-gencode", value);
}

// -dlto accepts -arch but not -gencode, so one gencode keeps or takes the short form where it can.
Arguments spell(const Gencodes& gencodes, const Argument* like, bool may_use_arch,
                bool wants_cubin) {
  Arguments arguments;
  for (Gencode gencode : gencodes) {
    const Target first = gencode.codes.front();
    if (may_use_arch && gencodes.size() == 1 && gencode == shorthand(first)) {
      return {like ? like->with_value(first.name()) : Argument::of("-arch", first.name())};
    }
    if (wants_cubin && gencode == shorthand(first)) gencode.codes.resize(1);
    arguments.push_back(gencode_for(gencode, like));
  }
  return arguments;
}

}  // namespace

std::optional<SpelledTargets> read_targets(const CommandLine& command_line) {
  SpelledTargets spelled;
  const Argument* const arch = command_line.last("-arch");
  const Strings codes = command_line.items_of("-code");
  if (!arch && !codes.empty()) return {};
  for (const Argument& argument : command_line.arguments()) {
    std::optional<Gencode> gencode;
    if (argument.is("-gencode")) {
      gencode = read_gencode(argument.value);
    } else if (&argument != arch) {
      continue;
    } else if (!codes.empty()) {
      gencode = make_gencode(arch->value, codes);
    } else if (const auto target = Target::parse(arch->value)) {
      gencode = shorthand(*target);
    } else if (has(std::array{"all", "all-major", "native"}, arch->value)) {
      spelled.request.keyword =
          arch->value == "native" ? TargetRequest::Keyword::native : TargetRequest::Keyword::all;
      continue;
    }
    if (!gencode) return {};
    spelled.request.gencodes.push_back(*gencode);
    spelled.sources.push_back(&argument);
  }
  return spelled;
}

void write_targets(CommandLine& command_line, const SpelledTargets& spelled,
                   const TargetMapping& mapping) {
  const bool wants_cubin = command_line.has("-cubin");
  const Argument* const arch = command_line.last("-arch");
  const auto is_changed = [&](std::size_t place) {
    return mapping.replacements[place] != Gencodes{spelled.request.gencodes[place]};
  };
  const auto arch_place =
      static_cast<std::size_t>(std::ranges::find(spelled.sources, arch) - spelled.sources.begin());
  const bool arch_changes =
      arch_place < spelled.sources.size() ? is_changed(arch_place) : mapping.replaces_keyword;

  std::size_t place = 0;
  command_line.rewrite([&](const Argument& argument) -> std::optional<Arguments> {
    if (place < spelled.sources.size() && &argument == spelled.sources[place]) {
      const std::size_t own = place++;
      if (!is_changed(own)) return {};
      return spell(mapping.replacements[own], &argument, &argument == arch, wants_cubin);
    }
    // An overridden -arch would come back to life.
    if (arch_changes && argument.is_any({"-arch", "-code"})) return Arguments();
    return {};
  });
  for (auto& argument : spell(mapping.additions, nullptr, !command_line.has("-arch"), false)) {
    command_line.append(std::move(argument));
  }
}

}  // namespace nvcc_shim
