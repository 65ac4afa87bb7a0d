#include <bit>

#include "env/os/windows/windows_machine.hpp"

namespace nvcc_shim {

std::optional<FileInfo> WindowsMachine::file_info(const std::string& path) const {
  const Handle file = open_file(path, FILE_READ_ATTRIBUTES);
  if (!file) return {};
  BY_HANDLE_FILE_INFORMATION facts{};
  if (::GetFileType(file.get()) != FILE_TYPE_DISK ||
      ::GetFileInformationByHandle(file.get(), &facts) == 0) {
    return FileInfo{.kind = FileInfo::Kind::pipe, .identity = {0, hash_of_text(path)}};
  }
  FileInfo info;
  if ((facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0) {
    info.kind = FileInfo::Kind::directory;
  }
  info.is_executable = true;
  info.size = (std::uint64_t{facts.nFileSizeHigh} << 32) | facts.nFileSizeLow;
  info.identity = {facts.dwVolumeSerialNumber,
                   (std::uint64_t{facts.nFileIndexHigh} << 32) | facts.nFileIndexLow};
  const auto ticks = std::bit_cast<std::uint64_t>(facts.ftLastWriteTime);
  info.stamp = hash_of(std::array{info.identity.second, info.size, ticks});
  using Ticks = std::chrono::duration<std::int64_t, std::ratio<1, 10'000'000>>;
  info.modified += Ticks(ticks) - std::chrono::seconds(11'644'473'600);  // from 1601 to 1970
  return info;
}

// The system does the filtering, which matters for a TEMP that is never cleaned.
Strings WindowsMachine::names_starting(const std::string& directory,
                                       std::string_view prefix) const {
  Strings names;
  if (directory.empty()) return names;
  WIN32_FIND_DATAW entry{};
  HANDLE search =
      ::FindFirstFileW(to_wide(paths().join(directory, std::string(prefix) + "*")).c_str(), &entry);
  if (search == INVALID_HANDLE_VALUE) return names;
  for (bool has_entry = true; has_entry; has_entry = ::FindNextFileW(search, &entry) != 0) {
    auto name = from_wide(entry.cFileName);
    if (name.starts_with(prefix) && name != "." && name != "..") names.push_back(std::move(name));
  }
  ::FindClose(search);
  return names;
}

// Links stay unresolved: their targets may be network paths, which cmd.exe cannot run from.
std::string WindowsMachine::real_path(const std::string& path) const {
  const auto full = text_from([&](wchar_t* buffer, DWORD size) {
    return ::GetFullPathNameW(to_wide(path).c_str(), size, buffer, nullptr);
  });
  const auto spelled_out = text_from([&](wchar_t* buffer, DWORD size) {
    return ::GetLongPathNameW(to_wide(full).c_str(), buffer, size);
  });
  return spelled_out.empty() ? path : spelled_out;
}

std::string WindowsMachine::short_path(const std::string& path) const {
  const auto shortened = text_from([&](wchar_t* buffer, DWORD size) {
    return ::GetShortPathNameW(to_wide(path).c_str(), buffer, size);
  });
  return shortened.empty() ? path : shortened;
}

void WindowsMachine::read_pieces(const std::string& path,
                                 const std::function<bool(std::string_view)>& take) const {
  const Handle file = path == "-" ? Handle() : open_file(path, GENERIC_READ);
  if (!file && path != "-") throw_last_error("read", path);
  HANDLE source = file ? file.get() : ::GetStdHandle(STD_INPUT_HANDLE);
  std::array<char, 65536> buffer;
  DWORD count = 0;
  while (::ReadFile(source, buffer.data(), DWORD{buffer.size()}, &count, nullptr) != 0) {
    if (count == 0 || !take({buffer.data(), count})) return;
  }
  if (::GetLastError() != ERROR_BROKEN_PIPE) throw_last_error("read", path);
}

void WindowsMachine::append_file(const std::string& path, std::string_view content) {
  const Handle file = open_file(path, FILE_APPEND_DATA, share_all, OPEN_ALWAYS);
  if (!file || !write_all(file.get(), content)) throw_last_error("write", path);
}

}  // namespace nvcc_shim
