#!/usr/bin/env bats

load ../../helpers

@test "list prints every solution once, in ascending order" {
    "$QUEENS" list 10 >all
    sed 's/ /./g' all | sort --check --unique --version-sort
    queens check all
    expect_output "ok: all 724 boards are solutions"
}

@test "--unique keeps the smallest of each class" {
    queens list 5 --unique
    expect_output "1 3 5 2 4" "2 5 3 1 4"
    queens list 8 --unique
    [ "${#lines[@]}" -eq 12 ]
}

@test "--prefix and --limit narrow the list" {
    queens list 8 --prefix 0,1 --limit 2
    expect_output "$("$QUEENS" list 8 | grep '^. 1' | head -n 2)"
    queens list 8 --limit 0
    expect_status 0
    expect_output
}

@test "a list in any format but SVG reads back" {
    for format in text csv json grid; do
        "$QUEENS" list 7 --format "$format" >boards
        queens check boards
        expect_output "ok: all 40 boards are solutions"
        "$QUEENS" list 7 --limit 1 --format "$format" >boards
        queens solve --board boards
        expect_output "1 3 5 7 2 4 6"
    done
}

@test "CSV and JSON are well formed, even when empty" {
    queens list 4 --format csv
    expect_output row_1,row_2,row_3,row_4 2,4,1,3 3,1,4,2
    queens list 4 --format json
    [ "$(jq -c 'map(.columns)' <<<"$output")" = '[[2,4,1,3],[3,1,4,2]]' ]
    queens list 3 --format json
    expect_status 0
    expect_output '[]'
}

@test "a picture holds a limited number of boards" {
    queens list 8 --unique --format svg
    [ "$(grep -c '"#queen"' <<<"$output")" -eq 96 ]
    queens list 20 --format svg
    expect_error 2 "at most 1000 boards"
    queens list 20 --format svg --limit 1000
    expect_status 0
}

@test "list ends quietly when the pipe closes" {
    for n in 14 24; do
        # shellcheck disable=SC2016 # the inner shell expands them
        capture bash -o pipefail -c '"$0" list "$1" | head -n 1' "$QUEENS" "$n"
        expect_status 0
        expect_in_output "1 3 5 "
        [ -z "$stderr" ]
    done
}

@test "a full disk ends the list with status 3" {
    # shellcheck disable=SC2016 # the inner shell expands it
    capture bash -c '"$0" list 24 >/dev/full' "$QUEENS"
    expect_error 3 "No space left"
}

@test "under mpirun each solution is printed once" {
    on_ranks 2 list 4
    expect_output "2 4 1 3" "3 1 4 2"
}
