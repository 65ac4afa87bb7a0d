# shellcheck shell=bash
_nvcc_shim() {
  local word=${COMP_WORDS[COMP_CWORD]} choices=
  if ((COMP_CWORD == 1)); then
    choices="doctor run explain plan init path fingerprint --help --version"
  elif [[ $word == -* && " ${COMP_WORDS[*]:0:COMP_CWORD} " != *" -- "* ]]; then
    case ${COMP_WORDS[1]} in
      doctor) choices="--cuda --json" ;;
      init) choices="--cuda --nvcc" ;;
      run) choices="--cuda --" ;;
      plan) choices=-- ;;
    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _nvcc_shim nvcc-shim
