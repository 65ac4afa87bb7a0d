#pragma once

#include "driver/plan/context.hpp"
#include "driver/steps/graph.hpp"
#include "driver/steps/scheduler.hpp"
#include "env/state/step_cache.hpp"

namespace nvcc_shim {

// Stores a step's results with its messages, and finds them again.
class Reuse {
 public:
  Reuse(Context& context, const Environment& environment);

  bool is_enabled() const { return cache_.is_enabled(); }
  // Adds what every step depends on: its words, its program, the working directory and variables.
  std::string key(const Step& step, const Strings& inputs) const;

  // `positions` stands for the line numbers, if the key leaves them out. An entry with messages is
  // found only if they would read the same now.
  std::optional<Strings> load(const std::string& key, Messages& messages,
                              const std::string& positions = {}) const;
  void store(const std::string& key, Strings results, const Messages& messages,
             const std::string& positions = {});

 private:
  std::string message_inputs(const Messages& messages, const std::string& positions) const;

  Machine& machine_;
  const Environment& environment_;
  StepCache cache_;
};

// Those that compilers and their tools may read, as "NAME=value".
Strings tool_variables(const Environment& environment);

}  // namespace nvcc_shim
