#include "env/os/windows/interruption.hpp"

#include "env/base/error.hpp"

namespace nvcc_shim::interruption {
namespace {

BOOL WINAPI on_console_event(DWORD kind) {
  ::SetEvent(event());
  // When the window closes, Windows ends the process as soon as this returns.
  if (kind != CTRL_C_EVENT && kind != CTRL_BREAK_EVENT) ::Sleep(4000);
  return TRUE;
}

}  // namespace

HANDLE event() {
  static HANDLE raised = [] {
    ::SetConsoleCtrlHandler(on_console_event, TRUE);
    return ::CreateEventW(nullptr, TRUE, FALSE, nullptr);
  }();
  return raised;
}

void throw_if_raised() {
  if (::WaitForSingleObject(event(), 0) == WAIT_OBJECT_0) throw Cancelled();
}

}  // namespace nvcc_shim::interruption
