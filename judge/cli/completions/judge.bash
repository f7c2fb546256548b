# Completion of judge for bash, with bash-completion. judge itself says what fits.
# shellcheck shell=bash

_judge() {
    # shellcheck disable=SC2034 # _init_completion sets all four
    local cur prev words cword answer line
    _init_completion -n =: || return
    mapfile -t answer < <("${words[0]/#\~/$HOME}" __complete "${words[@]:1:cword-1}" "$cur" 2>/dev/null)
    [[ $cur == --*=* ]] && cur=${cur#*=}
    case ${answer[0]-} in
    files) _filedir ;;
    folders) _filedir -d ;;
    esac
    for line in "${answer[@]:1}"; do
        [[ $line == "$cur"* ]] && COMPREPLY+=("${line%%$'\t'*}")
    done
    return 0
}

complete -F _judge judge
