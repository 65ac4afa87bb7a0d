// Simply named substitutes for paths that nvcc would mishandle. Each is entered in the plan, so
// that the user sees only the original.
#pragma once

#include "driver/repairs/repairs.hpp"

namespace nvcc_shim {

// A file name with the same extension, which no other path of the call gets.
std::string plain_name_for(const Paths& paths, const std::string& path);

// A link in the temp directory.
std::string link_to(RepairContext& call, const std::string& target);

// A file in the temp directory that only includes `source`. Unlike a link or a copy, it keeps the
// source's neighbours, its __FILE__ and its debug information.
std::string including_file_for(RepairContext& call, const std::string& source);

// Has nvcc write `substitute`, to be renamed to `output` afterwards, with its dependency file.
void stage_output(RepairContext& call, const std::string& substitute, const std::string& output);

// Where -o is absent, nvcc names an output after its input.
void stage_default_output(RepairContext& call, const std::string& new_input,
                          const std::string& input);

// A list option's value is one path if that exists and not all of its pieces do.
Strings paths_in_list(const RepairContext& call, const std::string& value);

void add_alias(RepairContext& call, const std::string& substitute, const std::string& original);

[[noreturn]] void reject_path(const std::string& path, std::string_view reason);

}  // namespace nvcc_shim
