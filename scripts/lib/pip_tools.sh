#!/usr/bin/env bash
# pip_tools.sh FOLDER: puts the compiler and the libraries that this system lacks into FOLDER, and
# installs nothing. FOLDER/chosen gets three lines: the compiler, the libraries' prefix, and flags.
set -euo pipefail
export XDG_CACHE_HOME=$1
unset PYTHONPATH # pip's isolation
source "$(dirname "$0")/common.sh"
source scripts/lib/build.sh

# unpack_packages NAME... FOLDER
unpack_packages() {
  local folder=${*: -1} package
  mkdir -p "$folder/packages/partial"
  private_apt "$folder" '' install --yes --reinstall --download-only --no-install-recommends \
    -o Debug::NoLocking=1 -o "Dir::Cache::Archives=$folder/packages" "${@:1:$#-1}"
  for package in "$folder"/packages/*.deb; do dpkg-deb --extract "$package" "$folder"; done
}

mapfile -t missing < <(missing_packages "${libraries[@]}")
# Boost's parts find each other only inside one prefix.
if [[ ${missing[*]} == *boost* && -f /usr/include/boost/version.hpp ]]; then
  missing+=("$(package_of /usr/include/boost/version.hpp)")
fi
if ((${#missing[@]})); then once libraries unpack_packages "${missing[@]}"; fi
choose_compiler
mkdir -p "$1"
printf '%s\n' "$cxx" "$cache/libraries/usr" "$cxx_flags" >"$1/chosen"
