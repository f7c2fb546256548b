#compdef judge
# Completion of judge for zsh. judge itself says what fits.

local -a answer offered
local result=1
answer=(${(f)"$(${~words[1]} __complete "${(@Q)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)"})
offered=(${${answer[2,-1]//:/\\:}/$'\t'/:})
compset -P 1 '--*='
_describe word offered && result=0
case $answer[1] in
files) _files && result=0 ;;
folders) _files -/ && result=0 ;;
esac
return result
