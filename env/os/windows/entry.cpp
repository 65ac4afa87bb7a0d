#include "env/os/entry.hpp"

#include <cstdio>

#include "env/os/command_shell.hpp"
#include "env/os/windows/windows_machine.hpp"

extern "C" int wmain(int count, wchar_t** wide_arguments) {
  using namespace nvcc_shim;
  try {
    Strings arguments;
    for (int i = 1; i < count; ++i) arguments.push_back(from_wide(wide_arguments[i]));
    WindowsMachine machine;
    if (const auto shell = as_command_shell(machine, from_wide(::GetCommandLineW()))) {
      return machine.run(*shell, {}).code;
    }
    return program_main(machine, arguments).code;
  } catch (const Cancelled&) {
    return static_cast<int>(STATUS_CONTROL_C_EXIT);
  } catch (const std::exception& error) {
    (void)std::fprintf(stderr, internal_error_format, error.what());
    return 1;
  }
}
