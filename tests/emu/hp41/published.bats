# The page's own listings, against what was measured on an HP-41CX running the real ROM.
load ../../helpers

setup() {
    in_scratch
    needs_shared sources/hp41-queens.txt
    page=$QUEENS_SHARED/sources/hp41-queens.txt
}

# answers NUMBER...: each, followed by R/S.
answers() {
    printf '%s; R/S; ' "$@"
}

press() {
    queens hp41 "$page" --keys "$*"
    expect_status 0
}

# board N: R01 to Rnn.
board() {
    grep '^R' <<<"$output" | sed -n "2,$(($1 + 1))s/.* //p" | xargs
}

@test "the five programs are found in the whole page" {
    queens hp41 "$page" --list
    [ "$(grep -E 'LBL "|END' <<<"$output" | xargs)" = "01 LBL 2DNQ 139 END 01 LBL QUEEN 95 END \
01 LBL QUEEN2 179 END 01 LBL 3DN2Q 34 END 01 LBL 3DN2Q? 187 END" ]
}

@test "the page reads the same without line numbers, and with CRLF" {
    "$QUEENS" hp41 "$page" --list >expected
    sed -E '/^01 LBL/,/ END$/s/^[0-9]+ +//; s/$/\r/' "$page" >bare.txt
    "$QUEENS" hp41 bare.txt --list | diff expected -
}

@test "2DNQ" {
    for example in "4 2413 107" "5 35241 110" "6 246135 101" "7 3572461 144" "8 46827135 185" \
        "9 157938246 231"; do
        read -r n digits steps <<<"$example"
        press "$n; STO 00; XEQ \"2DNQ\""
        expect_line "X 1.00$n"
        expect_line "Y $digits"
        expect_line "steps $steps"
    done
}

@test "QUEEN" {
    press 'XEQ "QUEEN";' "$(answers 8 4)" R/S
    expect_line "Y 41582736"
    expect_line "steps 7503"
    press 'XEQ "QUEEN";' "$(answers 11 4 11)" R/S
    [ "$(board 11)" = "4 11 1 3 9 6 8 10 2 7 5" ]
    expect_line "steps 26308"
}

@test "QUEEN2" {
    press 'XEQ "QUEEN2";' "$(answers 8 {1..8} 1)"
    [ "$(grep -c '^[0-9]' <<<"$output")" -eq 36 ]
    [ "$(grep '^[0-9]' <<<"$output" | uniq | head -n 6 | xargs)" = \
        "28.0000 16.0000 11.0000 9.0000 7.0000 5.0000" ]
    expect_line "Y 58417263"
    expect_line "R10 0.407261694"
    expect_line "steps 19150"
    press 'XEQ "QUEEN2";' "$(answers 25 {1..25} 1)"
    [ "$(grep -c '^[0-9]' <<<"$output")" -eq 853 ]
    [ "$(board 25)" = "14 7 18 6 24 22 15 4 21 10 12 2 5 25 19 11 23 1 17 13 3 9 20 8 16" ]
    expect_line "R27 0.55372558"
    expect_line "steps 1323788"
}

@test "3DN2Q, the page's and ours, give the page's table read down its columns" {
    table=$(awk 'NF == 13 && /^[0-9 ]+$/ { for (i = 1; i <= NF; i++) down[i] = down[i] " " $i }
        END { for (i = 1; i <= 13; i++) print down[i] }' "$page" | xargs)
    press 'CF 00; 13; STO 00; XEQ "3DN2Q"'
    expect_line "steps 4747"
    [ "$(board 169)" = "$table" ]
    queens hp41 --keys 'CF 00; 13; STO 00; XEQ "3DN2Q"'
    [ "$(board 169)" = "$table" ]
}

@test "3DN2Q?" {
    press 'CF 00 11 STO 00 XEQ "3DN2Q" XEQ "3DN2Q?"'
    expect_line "X 0"
    expect_line "steps 52771"
}

@test "QUEEN lists all of n = 8 in 701,488 steps, from 1, 7 and 8" {
    found=0 steps=0
    for first in 1 7 8; do
        keys="$(answers 8 "$first") R/S"
        while :; do
            "$QUEENS" hp41 "$page" --keys "XEQ \"QUEEN\"; $keys" >state 2>/dev/null
            steps=$((steps + $(sed -n 's/^total steps //p' state)))
            ! grep -q "NO SOL" state || break
            found=$((found + 1))
            keys="8 R/S $(sed -n '/^Y /{s/^Y //; s/./& R\/S /gp}' state)"
        done
        [ "$first" -ne 1 ] || [ "$found" -eq 80 ]
    done
    [ "$found $steps" = "92 701488" ]
}

@test "QUEEN lists all of n = 10 in 17,205,248 steps" {
    printf 'XEQ "QUEEN" 10 R/S %s R/S R/S\n' 1 9 10 >keys
    "$QUEENS" list 10 | sed 's| | R/S |g; s|.*|XEQ "QUEEN" 10 R/S & R/S|' >>keys
    queens hp41 "$page" <keys
    expect_line "total steps 17205248"
}

@test "the published faults are reproduced" {
    press 'XEQ "QUEEN";' "$(answers 8 6 8 5)" R/S
    expect_line "display NO SOL"
    press 'XEQ "QUEEN";' "$(answers 8 1 3)" R/S
    expect_line "Y 15863724"
    press 'XEQ "QUEEN";' "$(answers 8 1 1)" R/S
    expect_line "Y 11468253"
    press 'XEQ "QUEEN2";' "$(answers 6 {1..6} 12)"
    expect_line "Y 531642"
    queens hp41 "$page" --max-steps 200000 --keys "XEQ \"QUEEN2\"; $(answers 6 {1..6} 1)"
    expect_status 1
    queens hp41 "$page" --size 10 --keys "XEQ \"QUEEN2\"; $(answers 8 {1..8} 1)"
    expect_in_stderr "hp41-queens.txt:429: NONEXISTENT at line 25 of QUEEN2: STO IND Y"
}

@test "R-D gives all 200 results of the real calculator" {
    needs_shared data/hp41-r-d.csv
    tail -n +2 "$QUEENS_SHARED/data/hp41-r-d.csv" | tr -d '\r' >rows
    queens hp41 --keys "$(awk -F, '{ print $1, "R-D STO", NR }' rows)"
    [ "$(wc -l <rows)" -eq 200 ]
    diff <(cut -d, -f2 rows) <(sed -n 's/^R[0-9]* //p' <<<"$output")
}
