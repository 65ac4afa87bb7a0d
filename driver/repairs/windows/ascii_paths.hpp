// Spellings of Windows paths that survive nvcc.exe, which uses the ANSI code page, and cmd.exe,
// which expands %NAME%.
#pragma once

#include "driver/repairs/repairs.hpp"

namespace nvcc_shim {

bool needs_ascii_spelling(std::string_view path);

// Through a verified 8.3 name, or else a junction in the temp directory. The path need not exist
// beyond its last troublesome part.
std::optional<std::string> ascii_spelling(RepairContext& call, const std::string& path);

// The same for a folder that is only read. Where neither works, as on a network drive, its sources
// and headers are copied.
std::optional<std::string> ascii_folder_to_read(RepairContext& call, const std::string& folder);

}  // namespace nvcc_shim
