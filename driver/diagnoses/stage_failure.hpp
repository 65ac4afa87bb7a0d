// Stages of nvcc that were killed or crashed.
#pragma once

#include "driver/diagnoses/failure.hpp"

namespace nvcc_shim {

// `stage` is empty where the shell did not name it.
Finding out_of_memory(const Failure& failure, const std::string& stage);
Finding crashed_stage(const std::string& stage, std::optional<bool> on_empty_file_too);

}  // namespace nvcc_shim
