# Completion of judge for fish. judge itself says what fits.

function __judge_answer
    set -l words (commandline -opc)
    set -l program (string replace -r '^~' $HOME -- $words[1])
    set -l current (commandline -ct)
    set -e words[1]
    type -q $program; and $program __complete $words "$current" 2>/dev/null
end

function __judge_offers
    set -l answer (__judge_answer)
    set -l flag (string match -r -- '^--[^=]*=' (commandline -ct))
    for line in $answer[2..-1]
        printf '%s%s\n' "$flag" $line
    end
    if test "$answer[1]" = folders
        __fish_complete_directories
    end
end

complete -c judge -f -a '(__judge_offers)'
complete -c judge -F -n 'contains -- files (__judge_answer)[1]'
