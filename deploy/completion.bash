# shellcheck shell=bash
# Bash completion for battisi and battisid. It reads the program's --help, so it never lags behind.

# _battisi_section HEADING HELP: the lines under one heading.
_battisi_section() { sed -n "/^$1:/,/^\$/{/^  [^ ]/s/^  //p}" <<<"$2"; }

_battisi_offer() { mapfile -t COMPREPLY < <(compgen -W "$1" -- "$cur"); }

# _battisi_value NAME: completes a value by what the help calls it.
_battisi_value() {
  case $1 in
    FILE*) _filedir ;;
    FOLDER | DIR) _filedir -d ;;
    # In "NNNN|none" or "text|json", the lower-case words are meant as they are.
    *'|'*) _battisi_offer "$(tr '|' '\n' <<<"$1" | grep '^[a-z]')" ;;
  esac
}

_battisi() {
  local cur prev words cword split
  _init_completion -s || return
  local command=("${words[0]}") word help
  help=$("${command[@]}" --help 2>/dev/null) || return
  # Only names that the help lists are passed on, so completing never runs a command.
  for word in "${words[@]:1:cword-1}"; do
    if _battisi_section Subcommands "$help" | cut -d' ' -f1 | grep -qxF -- "$word"; then
      command+=("$word")
      help=$("${command[@]}" --help)
    fi
  done

  local options subcommands positional value
  options=$(_battisi_section Options "$help")
  subcommands=$(_battisi_section Subcommands "$help" | cut -d' ' -f1)
  positional=$(_battisi_section Positionals "$help" | cut -d' ' -f1 | tail -n 1)
  value=$(awk -F '[ ]' -v option="$prev" '$1 == option { print $2 }' <<<"$options")
  if [ -n "$value" ] || [ "$split" = true ]; then
    _battisi_value "$value"
  elif [[ $cur == -* || -z $subcommands$positional ]]; then
    _battisi_offer "$(cut -d' ' -f1 <<<"$options" | sed 's/.*,//')"
  elif [ -n "$subcommands" ]; then
    _battisi_offer "$subcommands"
  else
    _battisi_value "$positional"
  fi
}

complete -F _battisi battisi battisid
