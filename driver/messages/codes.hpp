#pragma once

#include <span>
#include <string>
#include <string_view>

namespace nvcc_shim {

// The numbers are public and never change.
enum class Code {
  // The shim's own setup
  internal_error = 1000,
  nvcc_not_found = 1001,
  shim_loop = 1002,
  bad_setting = 1003,
  cannot_start = 1004,
  options_file_limit = 1005,
  bad_command_line = 1006,
  unsupported_path = 1007,
  cannot_move_output = 1008,
  log_unwritable = 1009,
  command_failed = 1010,
  view_outdated = 1011,
  stale_objects = 1012,
  cache_above = 1013,
  tree_bypasses_shim = 1014,
  // GPU targets
  targets_changed = 2001,
  gpu_unsupported = 2002,
  target_too_new = 2003,
  target_removed = 2004,
  invalid_target = 2005,
  one_target_only = 2006,
  target_lacks_feature = 2007,
  no_kernel_image = 2008,
  // Host compilers
  compiler_changed = 3001,
  compiler_unsupported = 3002,
  msvc_unsupported = 3003,
  compiler_missing = 3004,
  no_cpp_compiler = 3005,
  headers_unparsable = 3006,
  glibc_too_new = 3007,
  older_libstdcxx = 3008,
  c_driver_links = 3009,
  c_header_not_found = 3010,
  host_lto = 3011,
  // Windows
  vcvars_failed = 4001,
  path_not_ascii = 4002,
  autorun = 4003,
  not_64_bit = 4004,
  cl_not_found = 4005,
  cl_mismatch = 4006,
  no_integration = 4007,
  traditional_preprocessor = 4008,
  // Toolkits
  toolkit_too_old = 5001,
  nvcc_not_reached = 5002,
  toolkit_incomplete = 5003,
  toolkits_mixed = 5004,
  empty_archive = 5005,
  api_removed = 5006,
  needs_newer_cpp = 5007,
  driver_too_old = 5008,
  // Command lines
  bare_host_flag = 6001,
  unexpected_argument = 6002,
  option_repeated = 6003,
  flag_split = 6004,
  command_too_long = 6005,
  shell_text = 6006,
  // Resources
  temp_directory = 7001,
  disk_full = 7002,
  out_of_memory = 7003,
  stage_crashed = 7004,
  // When no rule knows more
  tool_failed = 9001,
  source_error = 9002,
  silent_failure = 9003,
  output_missing = 9004,
};

struct CodeMeaning {
  Code code;
  std::string_view meaning;
};

// docs/messages.md repeats this, and a test keeps the two alike.
std::span<const CodeMeaning> all_codes();

// "NVS2001"
std::string code_name(Code code);

}  // namespace nvcc_shim
