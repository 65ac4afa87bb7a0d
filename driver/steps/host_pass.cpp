#include "driver/steps/host_pass.hpp"

#include "driver/steps/host_tools.hpp"
#include "env/base/content_hash.hpp"
#include "env/binary/elf_object.hpp"

namespace nvcc_shim {
namespace {

bool asks_for_debug_info(const Strings& options) {
  const auto last = std::ranges::find_last_if(options, [](const std::string& word) {
    return word.starts_with("-g") && !word.starts_with("-gno-");
  });
  return !last.empty() && last.front() != "-g0";
}

}  // namespace

HostPass::HostPass(Context& context, const Compilation& compilation, Reuse& reuse)
    : context_(context),
      machine_(context.machine),
      compilation_(compilation),
      reuse_(reuse),
      step_(compilation.graph.host()),
      bundle_(compilation.graph.steps[compilation.graph.bundle()]),
      fatbin_path_(context.temp_dir.file("real.fatbin.c")),
      object_path_(context.temp_dir.file("host.o")),
      has_debug_info_(asks_for_debug_info(compilation.host_options)),
      // Other processors count .align in bits, and Clang's debug information can hold checksums.
      has_placeholder_(
          compilation.compiler.target.starts_with("x86_64") &&
          (!has_debug_info_ || compilation.compiler.family != Compiler::Family::clang)) {}

Strings HostPass::bundle_command() const {
  return with_path_replaced(bundle_.words, bundle_.outputs.front(), fatbin_path_);
}

std::string HostPass::empty_fatbin_source() {
  const Environment& environment = compilation_.graph.environment;
  Command command{machine_.find_command(bundle_.words.front(), environment).value_or(""),
                  {std::from_range, bundle_.words | std::views::drop(1)},
                  environment};
  std::erase_if(command.arguments, [](const std::string& word) {
    return starts_with_any(word, {"--image3=", "--embedded-fatbin=", "--create=", "--ident="});
  });
  const Strings key{"placeholder", pack(command.arguments)};
  const auto probe = [&]() -> ProbeCache::Result {
    const auto file = context_.temp_dir.file("empty.fatbin.c");
    command.arguments.push_back("--embedded-fatbin=" + file);
    if (!context_.prober.run(command).exit.succeeded()) throw Error("fatbinary needs an image");
    return {{machine_.read_whole_file(file)}};
  };
  return join(context_.cache.get_or_run(key, {command.program}, probe), "");
}

void HostPass::find_key() {
  const StepGraph& graph = compilation_.graph;
  const Paths& paths = context_.paths;
  const Strings texts{machine_.read_whole_file(step_.inputs.front()),
                      machine_.read_whole_file(graph.stub()), placeholder_.frame};
  text_ = read_host_text(texts, {paths.name(graph.stub()), paths.name(bundle_.outputs.front())});
  const auto tokens = std::exchange(text_.tokens, {});
  const auto tools = host_tools_hash(context_, compilation_, text_.directives);
  if (tools.empty() || may_read_files(tokens)) return;
  Strings inputs{content_hash(tokens), tools};
  const bool is_clang = compilation_.compiler.family == Compiler::Family::clang;
  if (has_debug_info_ || text_.may_read_position || (is_clang && clang_may_record_position(tokens)))
    inputs.push_back(text_.all_positions);
  inputs.push_back(formatted("{} {}", placeholder_.data.size(), placeholder_.line_count));
  if (texts[1].contains("_NV_ANON_NAMESPACE"))
    inputs.push_back(machine_.read_whole_file(graph.module_id_file()));
  key_ = reuse_.key(step_, inputs);
}

// An entry is the object, then the positions that it may hold.
bool HostPass::restore(Task& task) {
  Messages messages;
  auto stored = reuse_.load(key_, messages, text_.all_positions);
  if (!stored || stored->back() != text_.positions_in(stored->front())) return false;
  object_ = std::move(stored->front());
  task.messages = std::move(messages);
  return true;
}

std::optional<Strings> HostPass::begin_compile(Task& task) {
  key_.clear();
  object_.clear();
  if (!has_placeholder_) return {};
  const auto source =
      has_debug_info_ ? machine_.read_whole_file(fatbin_path_) : empty_fatbin_source();
  placeholder_ = parse_fatbin_source(source);
  if (reuse_.is_enabled()) find_key();
  task.is_reused = !key_.empty() && restore(task);
  if (task.is_reused) return {};
  is_placeholder_written_ = true;
  machine_.write_file(bundle_.outputs.front(), as_placeholder(source), Access::ordinary);
  return with_path_replaced(step_.words, step_.outputs.front(), object_path_);
}

void HostPass::end_compile(const Task& task) {
  object_ = machine_.read_whole_file(object_path_);
  // A wrapper may have asked for it in a way that we cannot see.
  if (!has_debug_info_ && object_.contains(std::string_view(".debug_info\0", 12))) object_.clear();
  if (key_.empty() || object_.empty()) return;
  reuse_.store(key_, {object_, text_.positions_in(object_)}, task.messages, text_.all_positions);
}

void HostPass::embed() {
  if (object_.empty()) throw Error("no placeholder suits this compiler");
  const FatbinSource real = parse_fatbin_source(machine_.read_whole_file(fatbin_path_));
  if (real.frame != placeholder_.frame) throw Error("the fatbin is not like its placeholder");
  const auto object = with_section_changed(
      {object_}, {real.section, placeholder_.data.size(), real.data, fatbin_alignment});
  // As an assembler does it: another name for the old file keeps the old content.
  const auto& output = step_.outputs.front();
  if (machine_.is_file(output)) machine_.remove_tree(output);
  if (machine_.exists(output)) throw Error("the old object cannot be removed");
  machine_.append_file(output, object);
}

std::optional<Strings> HostPass::begin_embedding(Task& task) {
  const auto embedded = attempt([&] { embed(); });
  if (!embedded || compilation_.keeps_files) remove_placeholder();
  if (embedded) return {};
  task.name = formatted("host compile with nvcc's command ({})", embedded.error().what());
  return step_.words;
}

void HostPass::end_embedding(Task& task) const {
  if (has_placeholder_) task.messages = {};  // the first half has shown them
}

void HostPass::remove_placeholder() {
  if (std::exchange(is_placeholder_written_, false)) machine_.remove_tree(bundle_.outputs.front());
  if (machine_.exists(fatbin_path_)) machine_.move_file(fatbin_path_, bundle_.outputs.front());
}

}  // namespace nvcc_shim
