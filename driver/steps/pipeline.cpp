#include "driver/steps/pipeline.hpp"

#include "driver/steps/device_pass.hpp"
#include "driver/steps/host_pass.hpp"

namespace nvcc_shim {
namespace {

// Has a task for each step, then one that embeds the fatbin and one for the early stub.
class Pipeline {
 public:
  Pipeline(Context& context, const Compilation& compilation, Strings& log)
      : machine_(context.machine),
        compilation_(compilation),
        graph_(compilation.graph),
        reuse_(context, graph_.environment),
        scheduler_(machine_, graph_.environment, compilation.threads, log),
        host_(context, compilation, reuse_),
        device_(context, compilation, reuse_, scheduler_, graph_.steps.size() + 1) {
    const auto all = std::views::iota(std::size_t{0}, graph_.steps.size());
    for (const auto index : all) scheduler_.add(task_for(index));
    scheduler_.add({"embed fatbin",
                    {std::from_range, all},
                    std::bind_front(&HostPass::begin_embedding, &host_),
                    std::bind_front(&HostPass::end_embedding, &host_)});
    scheduler_.add(early_stub_task(context.toolkit()));
  }

  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;

  ~Pipeline() {
    scheduler_.stop_all();
    std::ignore = attempt([&] { host_.remove_placeholder(); });
    for (const auto& file : temp_files_) {
      if (machine_.is_file(file)) machine_.remove_tree(file);
    }
  }

  Exit run(const OutputSink& show) { return scheduler_.run(show); }

 private:
  Task task_for(std::size_t index) {
    const Step& step = graph_.steps[index];
    Task task{step.name, step.needs, [&step](Task& /*task*/) { return step.words; }};
    // The host's compile is usually the longest, so what it waits for comes first.
    task.is_urgent = step.kind == Step::Kind::host;
    for (const auto source : {graph_.front_end, graph_.stub_source})
      task.is_urgent |= index == source || has(graph_.steps[source].needs, index);
    if (!compilation_.keeps_files && !step.writes_users_file()) append(temp_files_, step.outputs);
    switch (step.kind) {
      case Step::Kind::preprocess:
        break;
      case Step::Kind::dependencies:
        task.begin = [this, &step](Task& /*task*/) { return write_dependencies(step); };
        break;
      case Step::Kind::front_end:
        task.begin = [this](Task& /*task*/) { return device_.front_end_command(); };
        task.end = [this](Task& /*task*/) { device_.end_front_end(); };
        break;
      case Step::Kind::device:
        task.is_obsolete = [this, index] { return device_.has_wrong_module_id(index); };
        [[fallthrough]];
      case Step::Kind::assemble:
        task.begin = std::bind_front(&DevicePass::begin, &device_, index);
        task.end = std::bind_front(&DevicePass::end, &device_, index);
        break;
      case Step::Kind::bundle:
        task.needs.push_back(graph_.front_end);
        task.begin = [this](Task& /*task*/) { return host_.bundle_command(); };
        break;
      case Step::Kind::host:
        if (host_.waits_for_fatbin()) task.needs.push_back(graph_.bundle());
        task.may_start = [this] { return device_.has_stub(); };
        task.begin = std::bind_front(&HostPass::begin_compile, &host_);
        task.end = std::bind_front(&HostPass::end_compile, &host_);
        break;
    }
    return task;
  }

  Task early_stub_task(const Toolkit& toolkit) {
    const auto targets = std::ranges::count(graph_.steps, Step::Kind::device, &Step::kind);
    // It repeats work, so it gets only a thread that no other step could use.
    const bool is_useful = compilation_.threads >= targets + 2 && !host_.waits_for_fatbin() &&
                           toolkit.has_option("--fdevice-syntax-only");
    return {.name = "early stub",
            .begin = [this](Task& /*task*/) { return device_.early_stub_command(); },
            .end = [this](Task& /*task*/) { device_.end_early_stub(); },
            .may_start =
                [this, is_useful] {
                  return is_useful && !device_.has_stub() &&
                         scheduler_.state_of(graph_.stub_source) == Task::State::running;
                },
            .is_optional = true};
  }

  std::optional<Strings> write_dependencies(const Step& step) {
    const RuleFormat& format = compilation_.rules;
    Strings files;
    for (const auto& input : step.inputs)
      add_included_files(files, machine_.read_whole_file(input), format.has_system_headers);
    machine_.write_file(step.outputs.front(), dependency_rules(format, files), Access::ordinary);
    return {};
  }

  Machine& machine_;
  const Compilation& compilation_;
  const StepGraph& graph_;
  Strings temp_files_ = graph_.temp_files;
  Reuse reuse_;
  Scheduler scheduler_;
  HostPass host_;
  DevicePass device_;
};

}  // namespace

Exit run_steps(Context& context, const Compilation& compilation, const OutputSink& show,
               Strings& log) {
  show(Stream::err, compilation.graph.warnings);
  const Exit exit = Pipeline(context, compilation, log).run(show);
  const bool fails_in_parallel = compilation.users_threads > 1 && !exit.succeeded();
  return fails_in_parallel ? Exit{.code = parallel_failure_status} : exit;
}

}  // namespace nvcc_shim
