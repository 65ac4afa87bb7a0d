#compdef nvcc-shim
if (( CURRENT == 2 )); then
  compadd -- doctor run env explain plan init views path fingerprint --help --version
elif [[ $words[2] == env && $words[CURRENT-1] == --shell ]]; then
  compadd -- bash zsh fish cmd powershell github
else
  case $words[2] in
    doctor) compadd -- --cuda --json ;;
    run) compadd -- --cuda ;;
    env) compadd -- --cuda --shell ;;
    init) compadd -- --cuda --nvcc ;;
    views) compadd -- --prune --remove ;;
  esac
  _files
fi
