#include "cli/board/forms.h"

#include <stdlib.h>

size_t board_side(size_t area) {
    size_t side = 0;
    while ((side + 1) * (side + 1) <= area) side++;
    return side;
}

bool board_size_fits(board_reader *reader, size_t line, size_t n) {
    if (reader->n && n != (size_t)reader->n)
        return board_fail(reader, line, "the board has %zu row%s, but N is %d", n,
                          n == 1 ? "" : "s", reader->n);
    if (n > (size_t)reader->max_n)
        return board_fail(reader, line, "%zu rows, but the limit here is %d", n, reader->max_n);
    return true;
}

bool board_visit(board_reader *reader, const board_found *found) {
    if (!reader->visit(reader, found)) return false;
    reader->boards++;
    return true;
}

bool board_values_add(board_reader *reader, board_values *list, size_t line, int32_t value) {
    if (list->count == QUEENS_MAX_BOARD)
        return board_fail(reader, line, "more than the limit of %d queens", QUEENS_MAX_BOARD);
    if (list->count == list->room) {
        size_t room = 2 * list->room + 64;
        int32_t *values = realloc(list->values, room * sizeof *values);
        if (!values) return board_no_memory(reader);
        list->values = values;
        list->room = room;
    }
    if (!list->count) list->first_line = line;
    if (!list->count || value > list->largest) {
        list->largest = value;
        list->largest_line = line;
    }
    list->values[list->count++] = value;
    return true;
}

/* Refuses values in which each of 0..n-1 is equally frequent. */
static bool counts_from_one(board_reader *reader, const board_values *list, size_t n) {
    if (n < 2 || (size_t)list->largest != n - 1) return true;
    uint16_t *seen = calloc(n, sizeof *seen);
    if (!seen) return board_no_memory(reader);
    size_t even = 0, each = list->count / n;
    while (even < list->count && seen[list->values[even]]++ < each) even++;
    free(seen);
    if (even < list->count) return true;
    if (reader->is_cube)
        return board_fail(reader, list->first_line,
                          "the levels look 0-based, but they count from 1: add 1 to each");
    return board_fail(reader, list->first_line,
                      "this looks like a 0-based permutation, but columns count from 1: add 1 to "
                      "each (if the 0 is an empty row, write the board as a grid)");
}

static bool find_size(board_reader *reader, const board_values *list, size_t *n) {
    size_t count = list->count, line = list->first_line;
    *n = reader->is_prefix ? (size_t)reader->n : reader->is_cube ? board_side(count) : count;
    if (reader->is_cube && *n * *n != count)
        return board_fail(reader, line, "%zu levels, but a cube has a square number of them",
                          count);
    if (reader->is_prefix && count > *n)
        return board_fail(reader, line, "%zu columns, but the board has %zu rows", count, *n);
    if (*n < (size_t)reader->n)
        return board_fail(reader, line,
                          "the board has %zu row%s, but N is %d; write 0 for each empty row", *n,
                          *n == 1 ? "" : "s", reader->n);
    return board_size_fits(reader, line, *n);
}

bool board_values_visit(board_reader *reader, board_values *list) {
    size_t n = 0;
    if (!find_size(reader, list, &n)) return false;
    if ((size_t)list->largest > n && !reader->keep_off_board)
        return board_fail(reader, list->largest_line, "%s %d is off the board, which ends at %zu",
                          reader->is_cube ? "level" : "column", list->largest, n);
    if (list->count >= n && !counts_from_one(reader, list, n)) return false;
    while (list->count < n)
        if (!board_values_add(reader, list, list->first_line, 0)) return false;
    for (size_t i = 0; i < list->count; i++) list->values[i]--;
    list->count = 0;
    return board_visit(reader, &(board_found){.board = {.n = (int32_t)n, .columns = list->values},
                                              .line = list->first_line});
}
