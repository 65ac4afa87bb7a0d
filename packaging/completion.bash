# shellcheck shell=bash
_nvcc_shim() {
  local word=${COMP_WORDS[COMP_CWORD]} choices=
  if ((COMP_CWORD == 1)); then
    choices="doctor run env explain plan init views path fingerprint --help --version"
  elif [[ ${COMP_WORDS[1]} == env && ${COMP_WORDS[COMP_CWORD - 1]} == --shell ]]; then
    choices="bash zsh fish cmd powershell github"
  elif [[ $word == -* && " ${COMP_WORDS[*]:0:COMP_CWORD} " != *" -- "* ]]; then
    case ${COMP_WORDS[1]} in
      doctor) choices="--cuda --json" ;;
      env) choices="--cuda --shell" ;;
      views) choices="--prune --remove" ;;
      init) choices="--cuda --nvcc" ;;
      run) choices="--cuda --" ;;
      plan) choices=-- ;;
    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _nvcc_shim nvcc-shim
