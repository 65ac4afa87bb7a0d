# shellcheck shell=bash disable=SC2034  # the scripts use the variables
# Sourced by every script: the checkout, the download cache, and installers that do nothing twice.

cd "$(dirname "${BASH_SOURCE[0]}")/../.." || exit
cache=${XDG_CACHE_HOME:-$HOME/.cache}/nvcc-shim-dev
venv=$cache/venv

say() { printf '\n== %s\n' "$*"; }

die() {
  printf '%s\n' "$@" >&2
  exit 1
}

missing_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "Not a Debian system: assuming that the equivalents of these are installed: $*" >&2
    return
  fi
  local name
  for name in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$name" 2>/dev/null) == installed ]] || echo "$name"
  done
}

# need_packages NAME...: installs Debian packages, or names the one command that needs root.
need_packages() {
  local missing
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || die "Some packages are missing. Run this, then try again:" \
    "  sudo apt-get update && sudo apt-get install --no-install-recommends ${missing[*]}"
  say "Installing ${missing[*]}"
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" \
    >/dev/null
}

# once NAME COMMAND...: fills $cache/NAME by running COMMAND with that folder as its last argument,
# unless the same command has already finished.
once() {
  local folder=$cache/$1
  shift
  [[ -f $folder.done && -d $folder && $(<"$folder.done") == "$*" ]] && return
  say "Preparing $folder"
  rm -rf "$folder" "$folder.done"
  mkdir -p "$cache"
  "$@" "$folder"
  echo "$*" >"$folder.done"
}

need_venv() { once venv python3 -m venv; }

# pip_folder PIP_ARGUMENT... FOLDER
pip_folder() {
  need_venv
  "$venv/bin/pip" install --quiet --no-deps --only-binary=:all: --target "${*: -1}" "${@:1:$#-1}"
}

# conda_folder PACKAGE... FOLDER: from conda-forge. Without a conda program, its library does the work.
conda_folder() {
  local conda
  if conda=$(command -v micromamba || command -v mamba || command -v conda); then
    MAMBA_ROOT_PREFIX=$cache/mamba "$conda" create --quiet --yes --override-channels \
      --channel conda-forge --prefix "${*: -1}" "${@:1:$#-1}" >/dev/null
  else
    need_venv
    "$venv/bin/pip" install --quiet py-rattler==0.30.2
    RATTLER_CACHE_DIR=$cache/rattler "$venv/bin/python" scripts/lib/conda_install.py "$@"
  fi
}

cuda_13_5_wheels=(nvidia-cuda-nvcc==13.5.79.post1 nvidia-nvvm==13.5.79 nvidia-cuda-crt==13.5.79
  nvidia-cuda-runtime==13.5.76 nvidia-cuda-cccl==13.3.5.0.6)
newest_nvcc=$cache/cuda-pip-13.5/nvidia/cu13/bin/nvcc

need_newest_toolkit() { once cuda-pip-13.5 pip_folder "${cuda_13_5_wheels[@]}"; }
