#!/usr/bin/env bats
# scripts/bench, fed with reported times so that nothing here depends on the clock.
# shellcheck disable=SC2016,SC2154 # the commands' own shell expands them; bats sets $output

load ../helpers

bench() {
    QUEENS=$QUEENS capture "$QUEENS_SOURCE/scripts/bench" "$@"
}

@test "the speed is the ratio of medians, and the commands take turns" {
    printf '%s\n' 100 1 6 2 8 50 >seconds.txt
    next='head -n 1 seconds.txt; sed -i 1d seconds.txt'
    bench --runs 3 --reported "$next" "$next"
    expect_status 0
    [ "$(awk 'NR > 1 { printf "%s %s %s; ", $1, $2, $3 }' <<<"$output")" = "8 1175% 1.000; 2 2450% 4.000; " ]
}

@test "queens is the program under test, its answer is shown, and scratch starts empty" {
    bench --runs 2 'queens count 8' 'mkdir "$SCRATCH/once" && echo "a  b"'
    expect_status 0
    [[ ${lines[1]} == *"queens count 8: 92" && ${lines[2]} == *": a  b" ]]
}

@test "a command that fails gets no time" {
    bench 'queens count 33'
    expect_status 1
    [ -z "$output" ]
    [[ $stderr == *"this command failed: queens count 33" ]]
}

@test "bad arguments exit 2" {
    for arguments in '--runs 0' '--runs' '--fast' '--reported true'; do
        # shellcheck disable=SC2086 # several words
        bench $arguments
        expect_status 2
    done
}
