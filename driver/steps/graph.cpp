#include "driver/steps/graph.hpp"

#include "env/base/error.hpp"

namespace nvcc_shim {
namespace {

using Kind = Step::Kind;

[[noreturn]] void reject_step(std::string_view line) {
  throw Error(formatted("nvcc has an unknown step: {}", line.substr(0, 80)));
}

// Whether a shell does no more with the text than split it into words.
bool is_only_words(std::string_view text) {
  char quote = '\0';
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '$' || c == '`' || c == '\r') return false;
    if (c == '\\' && quote != '\'') {
      ++at;
    } else if (c == quote) {
      quote = '\0';
    } else if (quote == '\0' && (c == '"' || c == '\'')) {
      quote = c;
    } else if (quote == '\0' && CharacterSet(";&|<>()*?[{~#").has(c)) {
      return false;
    }
  }
  return quote == '\0' && !text.ends_with('\\');
}

Strings words_of_step(std::string_view line, const Environment& environment) {
  constexpr std::string_view cicc = "\"$CICC_PATH/cicc\"";
  const bool is_cicc = line.starts_with(cicc);
  const auto rest = line.substr(is_cicc ? cicc.size() : 0);
  Strings words = split_shell_words(rest);
  if (words.empty() || !is_only_words(rest)) reject_step(line);
  if (is_cicc) words.insert(words.begin(), environment.get("CICC_PATH") + "/cicc");
  return words;
}

Strings words_ending(const Step& step, std::string_view end) {
  Strings found = step.words;
  std::erase_if(found, [&](const std::string& word) { return !word.ends_with(end); });
  return found;
}

Strings values_of(const Step& step, Words options) {
  Strings values;
  for (const auto option : options) values.push_back(step.value_of(option));
  return values;
}

Step step_of(std::string_view line, const Environment& environment) {
  Step step{Kind::host, "", words_of_step(line, environment)};
  const auto tool = step.name = Paths{Os::posix}.name(step.words.front());
  const auto count = [&](const char* word) { return std::ranges::count(step.words, word); };
  const bool is_compiler = count("-E") + count("-c") == 1 && count("-o") == 1 && count("-x") == 1;
  step.outputs = {step.value_of("-o")};
  if (tool == "cudafe++") {
    step.kind = Kind::front_end;
    step.inputs = words_ending(step, ".cpp4.ii");
    step.outputs = values_of(step, {"--gen_c_file_name", "--module_id_file_name"});
  } else if (tool == "cicc") {
    step.kind = Kind::device;
    step.name += " " + step.value_of("-arch");
    step.inputs = words_ending(step, ".cpp1.ii");
    step.outputs =
        values_of(step, {"-o", "--stub_file_name", "--gen_c_file_name", "--gen_device_file_name"});
    if (count("-olto") > 0) step.outputs.push_back(step.value_of("-olto"));
  } else if (tool == "ptxas") {
    step.kind = Kind::assemble;
    step.name += " " + step.value_of("-arch");
    step.inputs = words_ending(step, ".ptx");
    if (count("-o") == 0 && step.name.contains("compute_")) step.outputs.clear();  // only a check
  } else if (tool == "fatbinary") {
    step.kind = Kind::bundle;
    for (const auto& word : step.words) {
      if (word.starts_with("--image3=")) step.inputs.emplace_back(between(word, ",file=", "\n"));
    }
    step.outputs = {step.value_of("--embedded-fatbin")};
  } else if (is_compiler && count("-E") == 1) {
    step.kind = Kind::preprocess;
    const auto target = step.value_of("-D__CUDA_ARCH__");
    step.name = "preprocess " + (target.empty() ? "host" : target);
  } else if (is_compiler) {
    step.name = "host compile";
    step.inputs = words_ending(step, ".cudafe1.cpp");
  } else {
    reject_step(line);
  }
  const bool lacks_input = step.inputs.empty() && step.kind != Kind::preprocess;
  if (lacks_input || has(step.outputs, "") || count("-o") > 1 ||
      (step.inputs.size() > 1 && step.kind != Kind::bundle))
    reject_step(line);
  return step;
}

void add_step(StepGraph& graph, Step step) {
  for (const auto& input : step.inputs) {
    const auto writer = std::ranges::find_if(
        graph.steps, [&](const Step& earlier) { return has(earlier.outputs, input); });
    if (writer == graph.steps.end()) throw Error(formatted("no step writes {}", input));
    step.needs.push_back(static_cast<std::size_t>(writer - graph.steps.begin()));
  }
  graph.steps.push_back(std::move(step));
}

void read_line(StepGraph& graph, std::string_view line) {
  constexpr std::string_view filter = "-- Filter Dependencies -- > ";
  const auto name = line.substr(0, line.find('='));
  if (name.size() < line.size() && std::ranges::all_of(name, is_identifier_character)) {
    graph.environment.set(name, line.substr(name.size() + 1));
  } else if (line.starts_with(filter)) {
    Step step{.kind = Kind::dependencies, .name = "dependencies"};
    for (const Step& earlier : graph.steps) append(step.inputs, earlier.outputs);
    step.outputs.emplace_back(line.substr(filter.size()));
    add_step(graph, std::move(step));
  } else if (line.starts_with("rm ") && !line.starts_with("rm -")) {
    graph.temp_files.emplace_back(line.substr(3));
  } else {
    add_step(graph, step_of(line, graph.environment));
  }
}

bool find_shape(StepGraph& graph) {
  const auto& steps = graph.steps;
  const auto count = [&](Kind kind) { return std::ranges::count(steps, kind, &Step::kind); };
  if (count(Kind::front_end) != 1 || count(Kind::bundle) != 1 || count(Kind::host) != 1 ||
      count(Kind::preprocess) != count(Kind::device) + 1 || graph.host().kind != Kind::host ||
      steps[graph.bundle()].kind != Kind::bundle) {
    return false;
  }
  graph.front_end = graph.host().needs.front();
  const Step& front_end = steps[graph.front_end];
  if (front_end.kind != Kind::front_end) return false;
  for (const auto& [index, step] : std::views::enumerate(steps)) {
    const auto reads = [&](Kind kind) {
      return std::ranges::all_of(step.needs, [&](auto need) { return steps[need].kind == kind; });
    };
    if (step.kind == Kind::dependencies && (step.needs.empty() || !reads(Kind::preprocess)))
      return false;
    if (step.kind != Kind::device) continue;
    if (std::cmp_less(index, graph.front_end) ||
        step.value_of("--module_id_file_name") != front_end.outputs[1]) {
      return false;
    }
    if (Paths{Os::posix}.name(step.outputs[1]) == front_end.value_of("--stub_file_name"))
      graph.stub_source = static_cast<std::size_t>(index);
  }
  return graph.stub_source != 0;
}

}  // namespace

std::string Step::value_of(std::string_view option) const {
  for (std::size_t at = words.size(); at-- > 1;) {
    if (words[at - 1] == option) return words[at];
    if (words[at].starts_with(option) && words[at][option.size()] == '=')
      return words[at].substr(option.size() + 1);
  }
  return {};
}

StepGraph parse_steps(std::string_view listing, Environment environment) {
  StepGraph graph{{}, std::move(environment)};
  while (listing.starts_with("nvcc warning"))
    graph.warnings += formatted("{}\n", take_line(listing));
  while (!listing.empty()) {
    const auto line = take_line(listing);
    if (!line.starts_with("#$ ")) reject_step(line);
    read_line(graph, line.substr(3));
  }
  if (!find_shape(graph)) throw Error("nvcc's steps are not those of one ordinary compile");
  return graph;
}

Strings with_path_replaced(Strings words, const std::string& from, const std::string& to) {
  for (auto& word : words) {
    if (word == from || (word.starts_with("--") && word.ends_with("=" + from)))
      word.replace(word.size() - from.size(), from.size(), to);
  }
  return words;
}

}  // namespace nvcc_shim
