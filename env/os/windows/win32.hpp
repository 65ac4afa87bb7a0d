// What every file that calls Win32 needs: handles, UTF-16 and error texts.
#pragma once

#include <windows.h>

#include <memory>

#include "env/base/text.hpp"

namespace nvcc_shim {

// Owns a handle. Both of Win32's "no handle" values become null.
struct Handle : std::unique_ptr<void, decltype(&::CloseHandle)> {
  explicit Handle(HANDLE handle = nullptr)
      : unique_ptr(handle == INVALID_HANDLE_VALUE ? nullptr : handle, ::CloseHandle) {}
};

inline constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
inline constexpr DWORD longest_path = 32768;

std::wstring to_wide(std::string_view text);
std::string from_wide(std::wstring_view text);

// Opens files and directories alike.
Handle open_file(const std::string& path, DWORD access, DWORD sharing = share_all,
                 DWORD disposition = OPEN_EXISTING, DWORD flags = 0);
bool write_all(HANDLE file, std::string_view bytes);

[[noreturn]] void throw_last_error(std::string_view action, std::string_view object);

// The text from a function that fills (buffer, size) and returns the length. Empty on failure.
template <class Fill>
std::string text_from(Fill fill) {
  std::wstring buffer(longest_path, L'\0');
  const DWORD length = fill(buffer.data(), longest_path);
  return from_wide({buffer.data(), length < longest_path ? length : 0});
}

}  // namespace nvcc_shim
