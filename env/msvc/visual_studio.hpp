#pragma once

#include "env/cuda/toolkit.hpp"

namespace nvcc_shim {

inline constexpr Paths windows_paths{Os::windows};

// One cl.exe of one Visual Studio or Build Tools installation.
struct Msvc {
  std::string root;     // of the installation
  std::string toolset;  // "14.39.33519"; empty up to Visual Studio 2015
  std::string host;     // "x86", "x64" or "arm64"
  std::string target;
  int version = 0;  // _MSC_VER

  // "amd64" or "x86_amd64", as vcvarsall.bat and the folders of 2015 name the host and the target.
  std::string architectures() const;
  std::string toolset_dir() const;
  std::string bin_dir() const;
  std::string program() const { return bin_dir() + "\\cl.exe"; }
  std::string include_dir() const { return toolset_dir() + "\\include"; }
  std::string vcvarsall() const;
  int year() const;
  // "MSVC 14.39.33519 for x64"
  std::string title() const;

  bool operator==(const Msvc&) const = default;
};

// The Visual Studio release that brought a _MSC_VER.
int visual_studio_year(int msc_version);

// The compiler at `place`, a cl.exe or its folder in any spelling. Nothing if it is in no
// installation that we know the layout of.
std::optional<Msvc> msvc_at(const Machine& machine, const std::string& place);

// The same toolset's compiler for another target, if it is installed.
std::optional<Msvc> with_target(const Machine& machine, Msvc msvc, const std::string& target);

// From vswhere and, for 2015, the registry. Newest first.
Strings visual_studio_roots(const Prober& prober);

// One compiler for `target` from each toolset in those installations, newest first.
std::vector<Msvc> toolsets_in(const Machine& machine, const Strings& roots,
                              const std::string& target);

}  // namespace nvcc_shim
