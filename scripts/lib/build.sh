# shellcheck shell=bash disable=SC2154  # common.sh sets the variables
# What building the two executables needs, and the build itself.

# Debian 12's unversioned Boost is 1.74, which is too old; later releases have no 1.81.
boost=
if grep -qs bookworm /etc/os-release; then boost=1.81; fi

libraries=("libboost$boost-dev" "libboost-filesystem$boost-dev" libspdlog-dev libfmt-dev
  libutfcpp-dev libtomlplusplus-dev nlohmann-json3-dev libcli11-dev libxxhash-dev)
linux_packages=(g++ ninja-build python3-venv "${libraries[@]}")
cross_packages=(mingw-w64-common dpkg-dev xz-utils)

# private_apt FOLDER SED_SCRIPT APT_GET_ARGUMENT...: runs apt-get in FOLDER, without root, on an
# edited copy of the system's Debian sources.
private_apt() {
  local folder=$1 edit=$2 list
  shift 2
  mkdir -p "$folder"/apt/{lists/partial,sources}
  for list in /etc/apt/sources.list /etc/apt/sources.list.d/{debian,ubuntu}.sources; do
    if [[ -f $list ]]; then sed -E "$edit" "$list" >"$folder/apt/sources/${list##*/}"; fi
  done
  local apt=(apt-get -qq -o Dir::Etc::SourceList=/dev/null -o "APT::Sandbox::User=$(id -un)"
    -o "Dir::Etc::SourceParts=$folder/apt/sources" -o "Dir::State::Lists=$folder/apt/lists"
    -o "Dir::Cache=$folder/apt")
  (cd "$folder" && "${apt[@]}" update && "${apt[@]}" "$@")
  rm -rf "$folder/apt"
}

package_of() { dpkg-query -S "$1" | cut -d: -f1; }

# For the cross builds. The libraries' headers are portable, and Boost.Filesystem is compiled from
# Debian's source package.
cross_libraries() {
  local folder=${*: -1} name
  mkdir -p "$folder"/{include,share/cmake}
  ln -s /usr/share/cmake/CLI11 "$folder/share/cmake/"
  for name in "${@:1:$#-1}"; do
    if [[ -e /usr/include/$name ]]; then ln -s "/usr/include/$name" "$folder/include/"; fi
  done
  private_apt "$folder" 's/^(Types: )?deb( |$)/\1deb-src\2/' \
    source --download-only "$(package_of /usr/include/boost/version.hpp)"
  tar -xf "$folder"/boost*.orig.tar.* -C "$folder" --strip-components=3 \
    --wildcards '*/libs/filesystem/src/*'
  rm "$folder"/boost*
}

# is_at_least VERSION COMMAND...: whether the first version that the command prints is that new.
is_at_least() {
  local found
  found=$("${@:2}" 2>/dev/null | grep -oE '[0-9]+(\.[0-9]+)*' | head -n 1) || return
  printf '%s\n' "$1" "$found" | sort --version-sort --check=quiet
}

need_cmake() {
  is_at_least 4.4 cmake --version && return
  once cmake-4.4 conda_folder cmake=4.4
  PATH=$cache/cmake-4.4/bin:$PATH
}

need_gcc_16() {
  local processor
  processor=$(uname -m)
  once gcc-16 conda_folder "gxx_impl_linux-${processor/x86_64/64}=16.2.0"
}

# Sets cxx and cxx_flags.
choose_compiler() {
  cxx=${CXX:-c++} cxx_flags=${CXXFLAGS:-}
  is_at_least 16 "$cxx" -dumpversion && return
  need_gcc_16
  cxx=$cache/gcc-16/bin/$(uname -m)-conda-linux-gnu-g++
  cxx_flags+=" --sysroot=/" # for Debian's libraries
}

need_compiler() {
  need_packages "${linux_packages[@]}"
  need_cmake
  choose_compiler
}

mingw=$cache/mingw-15/bin/x86_64-w64-mingw32-g++

need_cross_libraries() {
  need_packages "${cross_packages[@]}"
  once cross-libraries cross_libraries boost CLI fmt nlohmann spdlog toml++ utf8 utf8.h utf8cpp xxhash.h
  export CROSS_LIBRARIES=$cache/cross-libraries
}

need_mingw() {
  need_cross_libraries
  once mingw-15 conda_folder gxx_impl_win-64=15.2.0
}

# cmake_for PRESET CMAKE_ARGUMENT...: runs CMake with the tools that the preset needs.
cmake_for() {
  need_compiler
  local compiler=$cxx flags=$cxx_flags fresh=()
  if [[ $1 == windows ]]; then
    need_mingw
    compiler=$mingw flags=
  elif [[ $1 == aarch64 ]]; then
    need_cross_libraries
    once arm-15 conda_folder gxx_impl_linux-aarch64=15.2.0 sysroot_linux-aarch64=2.28
    compiler=$cache/arm-15/bin/aarch64-conda-linux-gnu-g++ flags=
  elif [[ $1 == fuzz ]]; then
    flags+=" --gcc-install-dir=$(dirname "$("$compiler" -print-libgcc-file-name)")"
  fi
  # CMake keeps the compiler and the libraries of a folder's first run.
  local tools="$compiler $flags"
  if [[ $compiler != "$cxx" ]]; then tools+=$CROSS_LIBRARIES; fi
  mkdir -p "build/$1"
  grep -qsxF "$tools" "build/$1/compiler" || fresh=(--fresh)
  echo "$tools" >"build/$1/compiler"
  CXX=$compiler CXXFLAGS=$flags cmake "${@:2}" --preset "$1" "${fresh[@]}"
}

run_workflow() {
  say "Building build/$1"
  cmake_for "$1" --workflow
}
