#compdef nvcc-shim
if (( CURRENT == 2 )); then
  compadd -- doctor run explain plan init path fingerprint --help --version
elif [[ $words[2] == doctor ]]; then
  compadd -- --cuda --json
  _files
elif [[ $words[2] == (run|init) ]]; then
  compadd -- --cuda
  _files
else
  _files
fi
