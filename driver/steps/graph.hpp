// The commands that nvcc runs to compile one CUDA source to an object.
#pragma once

#include "env/os/process.hpp"

namespace nvcc_shim {

struct Step {
  enum class Kind {
    preprocess,    // the host compiler's -E, for the host or for one target
    dependencies,  // nvcc's own, which writes -MD's file; it has no words
    front_end,     // cudafe++: the host's source
    device,        // cicc: one target's PTX, and the stub that registers its kernels
    assemble,      // ptxas
    bundle,        // fatbinary: the device code, as C
    host,          // compiles the host's source, which includes one stub and the fatbin
  };

  Kind kind;
  std::string name;  // "cicc compute_90"
  Strings words{};
  Strings inputs{};                  // that other steps write
  Strings outputs{};                 // the main one first
  std::vector<std::size_t> needs{};  // the steps that write the inputs

  bool writes_users_file() const { return kind == Kind::host || kind == Kind::dependencies; }
  // What follows the option, as the next word or after `=`. Empty without it.
  std::string value_of(std::string_view option) const;
};

struct StepGraph {
  std::vector<Step> steps;  // in nvcc's order, which ends with the bundle and the host's compile
  Environment environment;
  std::string warnings{};  // nvcc's own
  Strings temp_files{};    // that nvcc removes by name
  std::size_t front_end = 0;
  std::size_t stub_source = 0;  // the device step whose stub the host's source includes

  std::size_t bundle() const { return host_index() - 1; }
  std::size_t host_index() const { return steps.size() - 1; }
  const Step& host() const { return steps.back(); }
  const std::string& module_id_file() const { return steps[front_end].outputs[1]; }
  const std::string& stub() const { return steps[stub_source].outputs[1]; }
};

// Reads what --dryrun printed for a call with that environment. Throws Error unless every line is
// understood and the steps have the usual shape.
StepGraph parse_steps(std::string_view listing, Environment environment);

// The words with another path in the place of one, which may follow `=`.
Strings with_path_replaced(Strings words, const std::string& from, const std::string& to);

}  // namespace nvcc_shim
