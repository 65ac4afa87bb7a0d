// The headers that give a failed compile what it lacks.
#pragma once

#include "driver/compat/error_causes.hpp"
#include "driver/compat/header_texts.hpp"
#include "driver/compat/project_sources.hpp"
#include "env/cuda/toolkit.hpp"

namespace nvcc_shim {

// What the errors of a compile say is missing.
struct Missing {
  std::vector<RemovedUse> apis{};
  Strings includes{};
  // The compile stopped at one of CCCL's headers, before any name was looked up.
  bool uses_cccl = false;

  // Adds what can be restored of the errors in that output.
  void read(const Machine& machine, const ProjectSources& sources, Release release,
            std::string_view output);
  // Adds one that a link misses, if it can be restored.
  void add_symbol(const std::string& symbol, Release release);
};

// One attempt shows only some errors, so these also have what else the sources seem to use, where a
// project's own fallback would win.
HeaderTexts restoring_headers(const Machine& machine, const Toolkit& toolkit,
                              const ProjectSources& sources, const Missing& missing);

// For a link: a C file that defines the missing symbols, with its headers.
HeaderTexts restoring_source(const Missing& missing);

}  // namespace nvcc_shim
