# Prints some columns of a CSV file, separated by spaces: those that `numbers` names, then those that
# `words` names. The file may have been saved by a spreadsheet. $file names it in messages.

function refuse(message) {
    printf "plot: %s:%d: %s\n", ENVIRON["file"], NR, message > "/dev/stderr"
    refused = 1
    exit 2
}

# Splits a row into cells[1..], in lower case and without quotes or spaces.
function split_row(row,    parts, count, i) {
    count = split(tolower(row), parts, "\"")
    row = ""
    for (i = 1; i <= count; i++) {
        if (i % 2) gsub(separator, SUBSEP, parts[i])
        row = row parts[i]
    }
    gsub(/ /, "", row)
    return split(row, cells, SUBSEP)
}

# Learns the columns' places if the row is a header. Joined files have several.
function read_header(row,    count, i) {
    if (row !~ /(^|[",;\t ])[nN]([",;\t ]|$)/ || tolower(row) !~ /engine/) return 0
    separator = row ~ /\t/ ? "\t" : row ~ /;/ ? ";" : ","
    split("", place)
    for (i = split_row(row); i > 0; i--) place[cells[i]] = i
    for (i = 1; i <= wanted; i++) if (!(names[i] in place)) refuse("no column " names[i])
    return 1
}

BEGIN {
    RS = "\r\n|\r|\n"
    numeric = split(numbers, names, " ")
    wanted = split(numbers " " words, names, " ")
}

{
    row = $0
    sub(/^\357\273\277/, "", row)
    while (gsub(/"/, "&", row) % 2 && (getline more) > 0) row = row more
    if (read_header(row) || !separator || row ~ /^[",;\t ]*$/) next
    split_row(row)
    for (i = 1; i <= wanted; i++) {
        cell = cells[place[names[i]]]
        if (i <= numeric && separator != ",") sub(/,/, ".", cell)
        if (cell !~ (i <= numeric ? "^[0-9]*[.]?[0-9]+(e[-+]?[0-9]+)?$" : "^[a-z0-9_-]+$"))
            refuse(names[i] " must be a " (i <= numeric ? "plain number" : "word") ", not '" cell "'")
        printf "%s%s", cell, i < wanted ? " " : "\n"
    }
}

END {
    if (!separator && !refused) refuse("no header row with the columns n and engine")
}
