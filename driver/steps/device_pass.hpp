// cicc reads the module id that cudafe++ chooses, and the host compiler reads cicc's stub. Here
// each may start on a guess. Every guess is compared with the real thing, and a wrong one starts
// the step again.
#pragma once

#include "driver/steps/compilation.hpp"
#include "driver/steps/reuse.hpp"

namespace nvcc_shim {

// The tasks of cudafe++, cicc and ptxas. A step's task has the step's index.
class DevicePass {
 public:
  DevicePass(Context& context, const Compilation& compilation, Reuse& reuse, Scheduler& scheduler,
             std::size_t early_stub_task);

  Strings front_end_command() const;
  void end_front_end();

  // For cicc and ptxas.
  std::optional<Strings> begin(std::size_t index, Task& task);
  void end(std::size_t index, Task& task);
  bool has_wrong_module_id(std::size_t index) const;

  // cicc has the stub ready before it optimises, but leaves its end in a buffer until it exits. A
  // second cicc, which stops at that point, gives it sooner.
  Strings early_stub_command();
  void end_early_stub();
  bool has_stub() const { return stub_.has_value(); }

 private:
  struct Progress {
    std::string key{};
    std::optional<std::string> module_id{};  // that its outputs hold; nothing while cicc chooses
  };

  std::string own_file(std::size_t task, std::string_view name) const;
  Strings with_seed(Strings words) const;
  Strings cicc_command(const Step& step, std::size_t task);
  Strings files_to_store(const Step& step) const;
  bool restore(std::size_t index, Task& task);
  void restart(std::size_t index);
  void offer_stub(const std::string& text);
  void offer_stub_of(std::size_t task);

  Context& context_;
  Machine& machine_;
  const Compilation& compilation_;
  const StepGraph& graph_;
  Reuse& reuse_;
  Scheduler& scheduler_;
  std::size_t early_stub_task_;
  Strings seed_;
  std::vector<Progress> progress_;
  std::optional<std::string> module_id_;  // cudafe++'s
  std::optional<std::string> stub_;       // as the host compiler gets it
};

}  // namespace nvcc_shim
