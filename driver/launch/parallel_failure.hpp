// With threads, nvcc repeats an error for every target and exits with 255 whatever the cause.
#pragma once

#include <optional>
#include <string>

namespace nvcc_shim {

// Cuts the output after the first step that failed, where nvcc stops without threads. Gives that
// step's usual status, unless that is 255 too.
std::optional<int> cut_after_first_failure(std::string& output);

}  // namespace nvcc_shim
