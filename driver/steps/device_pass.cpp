#include "driver/steps/device_pass.hpp"

#include <random>

#include "env/base/content_hash.hpp"

namespace nvcc_shim {
namespace {

// The id comes from the first external definition. Without one it ends with the seed, in eight
// digits, or else with a time stamp and the number of the process.
bool ends_with_process_number(std::string_view id) {
  const Strings parts = split(id, "_");
  return parts.size() > 2 && parse_number(parts.back()) && parts.back().size() < 8 &&
         parts[parts.size() - 2].size() == 8;
}

// For line information, ptxas records the time and size of each source that the PTX names.
std::string source_stamps(const Machine& machine, std::string_view ptx) {
  std::string stamps;
  while (!ptx.empty()) {
    const auto line = trim(take_line(ptx));
    if (!line.starts_with(".file")) continue;
    stamps += machine.stamp(std::string(between(line, "\"", "\""))) + ' ';
  }
  return stamps;
}

}  // namespace

DevicePass::DevicePass(Context& context, const Compilation& compilation, Reuse& reuse,
                       Scheduler& scheduler, std::size_t early_stub_task)
    : context_(context),
      machine_(context.machine),
      compilation_(compilation),
      graph_(compilation.graph),
      reuse_(reuse),
      scheduler_(scheduler),
      early_stub_task_(early_stub_task),
      progress_(graph_.steps.size()) {
  // One seed gives both tools the same id. A new one keeps two objects of one source apart.
  if (compilation.threads > 1 && context.toolkit().has_option("--frandom-seed") &&
      !has(graph_.steps[graph_.front_end].words, "--frandom-seed")) {
    seed_ = {"--frandom-seed", std::to_string(std::random_device()() >> 1U)};
  }
}

std::string DevicePass::own_file(std::size_t task, std::string_view name) const {
  return context_.temp_dir.file(formatted("step-{}.{}", task, name));
}

Strings DevicePass::with_seed(Strings words) const {
  // With an empty range, GCC 15's insert_range empties the later words.
  words.insert(words.begin() + 1, seed_.begin(), seed_.end());
  return words;
}

Strings DevicePass::front_end_command() const {
  return with_seed(graph_.steps[graph_.front_end].words);
}

void DevicePass::end_front_end() {
  module_id_ = machine_.read_whole_file(graph_.module_id_file());
  for (std::size_t index = 0; index < progress_.size(); ++index) {
    if (progress_[index].module_id && progress_[index].module_id != module_id_) restart(index);
  }
}

bool DevicePass::has_wrong_module_id(std::size_t index) const {
  if (!module_id_ || progress_[index].module_id) return false;
  const auto chosen = machine_.read_file(own_file(index, "module_id"), SIZE_MAX).value_or("");
  return chosen.empty() ? ends_with_process_number(*module_id_) : chosen != module_id_;
}

void DevicePass::restart(std::size_t index) {
  scheduler_.restart(index);
  progress_[index].module_id.reset();
}

Strings DevicePass::cicc_command(const Step& step, std::size_t task) {
  // The host compiler may be reading an earlier stub while this one is written.
  Strings words = with_path_replaced(step.words, graph_.stub(), own_file(task, "stub.c"));
  if (module_id_) return words;
  const auto own_id = own_file(task, "module_id");
  machine_.remove_tree(own_id);
  words.insert(words.begin() + 1, "--gen_module_id_file");
  return with_seed(with_path_replaced(std::move(words), graph_.module_id_file(), own_id));
}

Strings DevicePass::early_stub_command() {
  const Step& step = graph_.steps[graph_.stub_source];
  Strings words = cicc_command(step, early_stub_task_);
  for (const auto& output : step.outputs) {
    words = with_path_replaced(std::move(words), output,
                               own_file(early_stub_task_, context_.paths.name(output)));
  }
  words.emplace_back("--device-syntax-only");
  return words;
}

void DevicePass::end_early_stub() { offer_stub_of(early_stub_task_); }

// Without those that nothing reads, unless --keep asks for them.
Strings DevicePass::files_to_store(const Step& step) const {
  Strings files = step.outputs;
  std::erase_if(files, [&](const std::string& file) {
    return !compilation_.keeps_files && file != graph_.stub() &&
           (file.ends_with(".c") || file.ends_with(".gpu"));
  });
  return files;
}

std::optional<Strings> DevicePass::begin(std::size_t index, Task& task) {
  const Step& step = graph_.steps[index];
  if (reuse_.is_enabled()) {
    const auto libraries = graph_.environment.get("NVVMIR_LIBRARY_DIR");
    const auto input = machine_.read_whole_file(step.inputs.front());
    const auto sources = step.kind == Step::Kind::assemble ? source_stamps(machine_, input) : "";
    progress_[index].key = reuse_.key(
        step, {content_hash(input), sources, machine_.stamp(libraries + "/libdevice.10.bc"),
               machine_.stamp(libraries + "/../lib64/libnvvm.so")});
    task.is_reused = restore(index, task);
    if (task.is_reused) return {};
  }
  if (step.kind == Step::Kind::assemble) return step.words;
  progress_[index].module_id = module_id_;
  return cicc_command(step, index);
}

// An entry is the files, then the module id.
bool DevicePass::restore(std::size_t index, Task& task) {
  const Step& step = graph_.steps[index];
  const Strings files = files_to_store(step);
  Messages messages;
  const auto stored = reuse_.load(progress_[index].key, messages);
  if (!stored || stored->size() != files.size() + 1) return false;
  if (step.kind == Step::Kind::device) {
    if (module_id_ && stored->back() != module_id_) return false;
    progress_[index].module_id = stored->back();
  }
  for (const auto& [file, content] : std::views::zip(files, *stored)) {
    if (file == graph_.stub()) {
      offer_stub(content);
    } else {
      machine_.write_file(file, content, Access::ordinary);
    }
  }
  task.messages = std::move(messages);
  return true;
}

void DevicePass::end(std::size_t index, Task& task) {
  const Step& step = graph_.steps[index];
  Progress& progress = progress_[index];
  if (step.kind == Step::Kind::device && !progress.module_id) {
    progress.module_id = machine_.read_whole_file(own_file(index, "module_id"));
    if (module_id_ && progress.module_id != module_id_) {
      restart(index);
      return;
    }
  }
  if (index == graph_.stub_source) offer_stub_of(index);
  if (!reuse_.is_enabled()) return;
  Strings results;
  for (const auto& file : files_to_store(step)) results.push_back(machine_.read_whole_file(file));
  results.push_back(progress.module_id.value_or(""));
  reuse_.store(progress.key, std::move(results), task.messages);
}

// Its line markers name the file itself.
void DevicePass::offer_stub_of(std::size_t task) {
  const auto file = own_file(task, "stub.c");
  offer_stub(replace_all(machine_.read_whole_file(file), file, graph_.stub()));
}

void DevicePass::offer_stub(const std::string& text) {
  scheduler_.restart(early_stub_task_);  // which does not begin again, now that there is a stub
  if (stub_ == text) return;
  scheduler_.restart(graph_.host_index());
  stub_ = text;
  machine_.write_file(graph_.stub(), text, Access::ordinary);
}

}  // namespace nvcc_shim
