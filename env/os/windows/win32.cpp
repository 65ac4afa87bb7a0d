#include "env/os/windows/win32.hpp"

#include <utf8.h>

#include "env/base/error.hpp"

namespace nvcc_shim {

std::wstring to_wide(std::string_view text) {
  std::string valid;
  utf8::replace_invalid(text.begin(), text.end(), std::back_inserter(valid));
  std::wstring wide;
  utf8::utf8to16(valid.begin(), valid.end(), std::back_inserter(wide));
  return wide;
}

std::string from_wide(std::wstring_view text) {
  std::string narrow;
  utf8::utf16to8(text.begin(), text.end(), std::back_inserter(narrow));
  return narrow;
}

Handle open_file(const std::string& path, DWORD access, DWORD sharing, DWORD disposition,
                 DWORD flags) {
  return Handle(::CreateFileW(to_wide(path).c_str(), access, sharing, nullptr, disposition,
                              flags | FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

bool write_all(HANDLE file, std::string_view bytes) {
  for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
    if (::WriteFile(file, bytes.data(), static_cast<DWORD>(bytes.size()), &written, nullptr) == 0) {
      return false;
    }
  }
  return true;
}

void throw_last_error(std::string_view action, std::string_view object) {
  const DWORD error = ::GetLastError();
  const auto reason = text_from([&](wchar_t* buffer, DWORD size) {
    return ::FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, nullptr,
                            error, 0, buffer, size - 1, nullptr);
  });
  throw Error(formatted("cannot {} {}: {}", action, object, trim(reason, ". \r\n")));
}

}  // namespace nvcc_shim
