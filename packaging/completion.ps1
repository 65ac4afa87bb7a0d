# Dot-source this from your PowerShell profile.
Register-ArgumentCompleter -Native -CommandName nvcc-shim -ScriptBlock {
  param($word, $command)
  $before = @($command.CommandElements | Select-Object -SkipLast ([int][bool]$word) | ForEach-Object { "$_" })
  $options = @{
    doctor = '--cuda', '--json'; run = , '--cuda'; env = '--cuda', '--shell'
    init = '--cuda', '--nvcc'; views = '--prune', '--remove'
  }
  if ($before.Count -eq 1) {
    'doctor', 'run', 'env', 'explain', 'plan', 'init', 'views', 'path', 'fingerprint' -like "$word*"
  } elseif ($before[-1] -eq '--shell') {
    'bash', 'zsh', 'fish', 'cmd', 'powershell', 'github' -like "$word*"
  } elseif ($word -like '-*' -and $options.ContainsKey($before[1])) {
    $options[$before[1]] -like "$word*"
  }
}
