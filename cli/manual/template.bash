# Bash completion for queens.
# shellcheck shell=bash

_queens() {
    # What follows a command or an option: file, directory, value, flag, or one|of|these.
    local -A takes=(
        # THE BUILD PUTS THE COMMANDS HERE
    )
    local command=${COMP_WORDS[1]} word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}
    local key words=""
    COMPREPLY=()

    # Bash splits --format=csv into three words.
    [ "$word" != = ] || word=
    [ "$before" != = ] || before=${COMP_WORDS[COMP_CWORD - 2]}
    local kind=${takes["$command $before"]:-flag}

    if [ "$COMP_CWORD" -eq 1 ]; then
        words="--help --version"
        for key in "${!takes[@]}"; do [[ $key == *' '* ]] || words+=" $key"; done
    elif [[ $kind == *'|'* ]]; then
        words=${kind//|/ }
    elif [[ $kind == flag && $word == -* ]]; then
        words=--help
        for key in "${!takes[@]}"; do [[ $key != "$command "* ]] || words+=" ${key#* }"; done
    else
        [ "$kind" != flag ] || kind=${takes[${command:-none}]-}
        # With no words to offer, readline completes the names itself, and quotes them.
        case $kind in
        file) compopt -o default ;;
        directory) compopt -o dirnames ;;
        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -F _queens queens
