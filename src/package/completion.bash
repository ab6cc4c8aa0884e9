# bash completion for cplusc. The options and their values are read from the program's own --help.

_cplusc() {
    local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]} help value choices
    COMPREPLY=()
    if ((COMP_CWORD == 1)); then
        choices='check run lint graph export lsp --help --version'
    else
        # bash splits --format=json into three words.
        [[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD - 2]}
        [[ $word == = ]] && word=
        help=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null)
        [[ $option == --* && $help =~ "$option="([^[:space:]]+) ]] && value=${BASH_REMATCH[1]}
        if [[ $value == *'|'* ]]; then
            choices=$(tr '|' '\n' <<<"$value" | grep '^[a-z]')
        elif [[ $word == -* ]]; then
            choices=$(grep -oE -e '--[a-z][a-z-]*' <<<"$help")
        fi
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _cplusc cplusc
