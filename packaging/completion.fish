complete -c nvcc-shim -n __fish_use_subcommand -f -a 'doctor run env explain plan init views path fingerprint'
complete -c nvcc-shim -n __fish_use_subcommand -l help -l version
complete -c nvcc-shim -n '__fish_seen_subcommand_from doctor run env init' -l cuda -x
complete -c nvcc-shim -n '__fish_seen_subcommand_from doctor' -l json
complete -c nvcc-shim -n '__fish_seen_subcommand_from env' -l shell -x -a 'bash zsh fish cmd powershell github'
complete -c nvcc-shim -n '__fish_seen_subcommand_from init' -l nvcc -r
complete -c nvcc-shim -n '__fish_seen_subcommand_from views' -l prune
complete -c nvcc-shim -n '__fish_seen_subcommand_from views' -l remove -r
