// nvcc runs cudafe++, then cicc, which reads the module id that cudafe++ chose, and last the host
// compiler, which reads cicc's stub and the fatbin. Here a step may start on a guess of the id or
// the stub. Every guess is compared with the real thing, and a wrong one starts the step again.
#include "driver/steps/pipeline.hpp"

#include <random>

#include "driver/steps/host_pass.hpp"
#include "env/base/content_hash.hpp"

namespace nvcc_shim {
namespace {

// Where a source defines nothing external, the id ends with the process's number or the seed.
bool ends_with_process_number(std::string_view id) {
  const Strings parts = split(id, "_");
  return parts.size() > 2 && parse_number(parts.back()) && parts.back().size() < 8 &&
         parts[parts.size() - 2].size() == 8;
}

class Pipeline {
 public:
  Pipeline(Context& context, const Compilation& compilation, Strings& log)
      : context_(context),
        compilation_(compilation),
        reuse_(context, graph_.environment),
        host_(context, compilation, reuse_),
        scheduler_(std::in_place, machine_, graph_.environment, compilation.threads, log) {
    // With one seed, both tools choose the same id for every source.
    if (compilation.threads > 1 && context.toolkit().has_option("--frandom-seed") &&
        !has(graph_.steps[graph_.front_end].words, "--frandom-seed")) {
      seed_ = {"--frandom-seed", std::to_string(std::random_device()() >> 1U)};
    }
    for (std::size_t index = 0; index < graph_.steps.size(); ++index)
      scheduler_->add(task_for(index));
    scheduler_->add(embedding_task());
    scheduler_->add(early_stub_task());
  }

  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;

  ~Pipeline() {
    scheduler_.reset();  // nothing may still write
    std::ignore = attempt([&] { host_.remove_placeholder(); });
    Strings files = graph_.temp_files;
    for (const Step& step : graph_.steps) {
      const bool is_users = step.kind == Step::Kind::host || step.kind == Step::Kind::dependencies;
      if (!is_users && !compilation_.keeps_files) append(files, step.outputs);
    }
    for (const auto& file : files) {
      if (machine_.is_file(file)) machine_.remove_tree(file);
    }
  }

  Exit run(const OutputSink& show) { return scheduler_->run(show); }

 private:
  // What we know of a device step or an assembler that has begun.
  struct Progress {
    std::string key{};
    std::optional<std::string> module_id{};  // that its outputs hold
  };

  std::size_t host_task() const { return graph_.steps.size() - 1; }
  std::size_t early_stub() const { return graph_.steps.size() + 1; }
  std::string own_file(std::size_t task, std::size_t number) {
    return context_.temp_dir.file(formatted("step-{}-{}.c", task, number));
  }
  std::string own_id_file(std::size_t task) {
    return context_.temp_dir.file(formatted("step-{}.module_id", task));
  }

  Task task_for(std::size_t index) {
    const Step& step = graph_.steps[index];
    Task task{step.name, step.needs, [&step](Task& /*task*/) { return step.words; }};
    // The host's compile is usually the longest, so what it waits for comes first.
    task.is_urgent = index == graph_.front_end || index == graph_.stub_source ||
                     index == host_task() || has(graph_.steps[graph_.front_end].needs, index) ||
                     has(graph_.steps[graph_.stub_source].needs, index);
    switch (step.kind) {
      case Step::Kind::preprocess:
        break;
      case Step::Kind::dependencies:
        task.begin = [this, &step](Task& /*task*/) { return write_dependencies(step); };
        break;
      case Step::Kind::front_end:
        task.begin = [this, &step](Task& /*task*/) { return with_seed(step.words); };
        task.end = [this](Task& /*task*/) { end_front_end(); };
        break;
      case Step::Kind::device:
      case Step::Kind::assemble:
        task.begin = std::bind_front(&Pipeline::begin_device_step, this, index);
        task.end = std::bind_front(&Pipeline::end_device_step, this, index);
        break;
      case Step::Kind::bundle:
        task.needs.push_back(graph_.front_end);
        task.begin = [this](Task& /*task*/) { return host_.bundle_command(); };
        break;
      case Step::Kind::host:
        if (host_.waits_for_fatbin()) task.needs.push_back(graph_.bundle());
        task.may_start = [this] { return stub_.has_value(); };
        task.begin = std::bind_front(&HostPass::begin_compile, &host_);
        task.end = std::bind_front(&HostPass::end_compile, &host_);
        break;
    }
    return task;
  }

  Task embedding_task() {
    return {"embed fatbin",
            {std::from_range, std::views::iota(std::size_t{0}, graph_.steps.size())},
            std::bind_front(&HostPass::begin_embedding, &host_),
            std::bind_front(&HostPass::end_embedding, &host_)};
  }

  // cicc has the stub ready before it optimises, but leaves its end in a buffer until it exits. On
  // a core that has nothing else to do, a second cicc stops at that point.
  Task early_stub_task() {
    const Step& step = graph_.steps[graph_.stub_source];
    const auto targets = std::ranges::count(graph_.steps, Step::Kind::device, &Step::kind);
    const bool is_useful = compilation_.threads >= targets + 2 && !host_.waits_for_fatbin() &&
                           context_.toolkit().has_option("--fdevice-syntax-only");
    Task task{.name = "early stub", .needs = step.needs, .is_optional = true};
    task.may_start = [this, is_useful] {
      return is_useful && !stub_ &&
             scheduler_->state_of(graph_.stub_source) == Task::State::running;
    };
    task.begin = [this, &step](Task& /*task*/) {
      Strings words = with_module_id(step, early_stub());
      for (std::size_t at = 0; at < step.outputs.size(); ++at)
        words = with_path_replaced(std::move(words), step.outputs[at], own_file(early_stub(), at));
      words.emplace_back("--device-syntax-only");
      return words;
    };
    task.end = [this](Task& /*task*/) { offer_stub(stub_written_by(early_stub())); };
    return task;
  }

  std::optional<Strings> write_dependencies(const Step& step) {
    Strings files;
    for (const auto& input : step.inputs)
      add_included_files(files, machine_.read_whole_file(input),
                         compilation_.rules.has_system_headers);
    machine_.write_file(step.outputs.front(), dependency_rules(compilation_.rules, files),
                        Access::ordinary);
    return {};
  }

  Strings with_seed(Strings words) const {
    words.insert_range(words.begin() + 1, seed_);
    return words;
  }

  // Until cudafe++ has chosen the id, cicc chooses one by the same rule.
  Strings with_module_id(const Step& step, std::size_t task) {
    machine_.remove_tree(own_id_file(task));
    if (module_id_) return step.words;
    Strings words = with_path_replaced(step.words, graph_.steps[graph_.front_end].outputs[1],
                                       own_id_file(task));
    words.insert(words.begin() + 1, "--gen_module_id_file");
    return with_seed(std::move(words));
  }

  void end_front_end() {
    module_id_ = machine_.read_whole_file(graph_.steps[graph_.front_end].outputs[1]);
    const bool is_unguessable = ends_with_process_number(*module_id_);
    for (std::size_t index = 0; index < graph_.steps.size(); ++index) {
      if (graph_.steps[index].kind != Step::Kind::device) continue;
      auto used = progress_[index].module_id;
      if (scheduler_->state_of(index) == Task::State::running) {
        used = machine_.read_file(own_id_file(index), SIZE_MAX).value_or("");
        if (used->empty() && !is_unguessable) continue;
      }
      if (used && used != module_id_) restart_device_step(index);
    }
  }

  void restart_device_step(std::size_t index) {
    scheduler_->restart(index);
    progress_[index].module_id.reset();
    if (index != graph_.stub_source) return;
    stub_.reset();
    scheduler_->restart(early_stub());
  }

  // The PTX, the stub and the rest; of those that nothing reads, only what --keep asks for.
  Strings files_to_store(std::size_t index) const {
    const Step& step = graph_.steps[index];
    Strings files = step.outputs;
    std::erase_if(files, [&](const std::string& file) {
      return !compilation_.keeps_files && file != graph_.stub() && file.contains(".cudafe1.") &&
             file != step.outputs.front();
    });
    return files;
  }

  std::optional<Strings> begin_device_step(std::size_t index, Task& task) {
    const Step& step = graph_.steps[index];
    Progress& progress = progress_[index];
    if (reuse_.is_enabled()) {
      const auto libraries = graph_.environment.get("NVVMIR_LIBRARY_DIR");
      progress.key = reuse_.key(step, {content_hash(machine_.read_whole_file(step.inputs.front())),
                                       machine_.stamp(libraries + "/libdevice.10.bc"),
                                       machine_.stamp(libraries + "/../lib64/libnvvm.so")});
      if (restore(index, task)) return {};
    }
    if (step.kind == Step::Kind::assemble) return step.words;
    progress.module_id = module_id_;
    Strings words = with_module_id(step, index);
    // The host compiler may be reading the early stub while this one is written.
    return with_path_replaced(std::move(words), graph_.stub(), own_file(index, 1));
  }

  // An entry is the files, then the module id.
  bool restore(std::size_t index, Task& task) {
    const Strings files = files_to_store(index);
    Messages messages;
    const auto stored = reuse_.load(progress_[index].key, messages);
    if (!stored || stored->size() != files.size() + 1) return false;
    if (graph_.steps[index].kind == Step::Kind::device) {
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
    return task.is_reused = true;
  }

  void end_device_step(std::size_t index, Task& task) {
    Progress& progress = progress_[index];
    if (graph_.steps[index].kind == Step::Kind::device && !progress.module_id) {
      progress.module_id = machine_.read_whole_file(own_id_file(index));
      if (module_id_ && progress.module_id != module_id_) {
        restart_device_step(index);
        return;
      }
    }
    if (index == graph_.stub_source) {
      scheduler_->restart(early_stub());
      offer_stub(stub_written_by(index));
    }
    if (!reuse_.is_enabled()) return;
    Strings results;
    for (const auto& file : files_to_store(index))
      results.push_back(machine_.read_whole_file(file));
    results.push_back(progress.module_id.value_or(""));
    reuse_.store(progress.key, std::move(results), task.messages);
  }

  // Its line markers name the file itself.
  std::string stub_written_by(std::size_t task) {
    const auto file = own_file(task, 1);
    return replace_all(machine_.read_whole_file(file), file, graph_.stub());
  }

  void offer_stub(const std::string& text) {
    if (stub_ == text) return;
    scheduler_->restart(host_task());
    stub_ = text;
    machine_.write_file(graph_.stub(), text, Access::ordinary);
  }

  Context& context_;
  Machine& machine_ = context_.machine;
  const Compilation& compilation_;
  const StepGraph& graph_ = compilation_.graph;
  Reuse reuse_;
  HostPass host_;
  std::optional<Scheduler> scheduler_;
  Strings seed_;
  std::vector<Progress> progress_{graph_.steps.size()};
  std::optional<std::string> module_id_;  // cudafe++'s
  std::optional<std::string> stub_;       // as the host compiler gets it
};

}  // namespace

Exit run_steps(Context& context, const Compilation& compilation, const OutputSink& show,
               Strings& log) {
  show(Stream::err, compilation.graph.warnings);
  const Exit exit = Pipeline(context, compilation, log).run(show);
  return compilation.has_users_threads && !exit.succeeded() ? Exit{.code = parallel_failure_status}
                                                            : exit;
}

}  // namespace nvcc_shim
