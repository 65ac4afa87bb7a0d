#include "env/os/windows/windows_machine.hpp"

#include "env/os/windows/interruption.hpp"

namespace nvcc_shim {
namespace {

Environment inherited_environment() {
  Strings entries;
  wchar_t* const block = ::GetEnvironmentStringsW();
  for (std::wstring_view entry = block; !entry.empty();
       entry = &*entry.begin() + entry.size() + 1) {
    entries.push_back(from_wide(entry));
  }
  ::FreeEnvironmentStringsW(block);
  return Environment(Os::windows, std::move(entries));
}

}  // namespace

WindowsMachine::WindowsMachine() : NativeMachine(inherited_environment()) {}

std::string WindowsMachine::own_path() const {
  return text_from(
      [](wchar_t* buffer, DWORD size) { return ::GetModuleFileNameW(nullptr, buffer, size); });
}

std::string WindowsMachine::boot_id() const {
  using namespace std::chrono;
  const auto booted = system_clock::now() - milliseconds(::GetTickCount64());
  // Coarse, because the two clocks drift apart.
  return std::to_string(duration_cast<minutes>(booted.time_since_epoch()).count());
}

std::optional<std::string> WindowsMachine::registry_value(const std::string& key,
                                                          const std::string& name) const {
  HKEY root = key.starts_with("HKLM\\") ? HKEY_LOCAL_MACHINE : HKEY_CURRENT_USER;
  const auto below = to_wide(key.substr(key.find('\\') + 1));
  constexpr DWORD view_64_bit = 0x10000;
  constexpr DWORD view_32_bit = 0x20000;
  for (const DWORD view : {view_64_bit, view_32_bit}) {
    std::wstring value(longest_path, L'\0');
    DWORD size = longest_path;
    if (::RegGetValueW(root, below.c_str(), to_wide(name).c_str(), RRF_RT_REG_SZ | view, nullptr,
                       value.data(), &size) == ERROR_SUCCESS) {
      return from_wide(value.substr(0, value.find(L'\0')));
    }
  }
  return {};
}

void WindowsMachine::sleep(std::chrono::milliseconds duration) {
  ::WaitForSingleObject(interruption::event(), static_cast<DWORD>(duration.count()));
  interruption::throw_if_raised();
}

}  // namespace nvcc_shim
