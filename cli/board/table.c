/* A table with a line for each queen, under a header that names its row, column and, in a cube,
 * level. They may come in any order, among other fields. */
#include <stdlib.h>

#include "cli/board/forms.h"

enum { ROW, COLUMN, LEVEL, FIELDS };

static const char *const field_names[FIELDS] = {"row", "column", "level"};

typedef struct {
    char separator;
    size_t place[FIELDS]; /* from 1; 0 if the header lacks it */
    size_t cells;
} layout;

static layout layout_of(const board_line *header) {
    layout table = {.separator = board_line_separator(header)};
    board_word cell;
    for (const char *at = header->start; board_next_cell(header, table.separator, &at, &cell);) {
        table.cells++;
        for (int field = 0; field < FIELDS; field++)
            if (board_word_is(cell, field_names[field])) table.place[field] = table.cells;
        if (board_word_is(cell, "col")) table.place[COLUMN] = table.cells;
    }
    return table;
}

bool board_is_table_header(const board_line *line) {
    layout table = layout_of(line);
    size_t named = table.place[LEVEL] ? 3 : 2;
    return table.place[ROW] && table.place[COLUMN] &&
           (table.separator != ' ' || table.cells == named);
}

/* An empty cell reads as 0. */
static bool read_entry(board_reader *reader, const layout *table, const board_line *line,
                       int32_t entry[FIELDS]) {
    board_word cell;
    size_t place = 0;
    for (const char *at = line->start; board_next_cell(line, table->separator, &at, &cell);) {
        place++;
        for (int field = 0; field < FIELDS; field++)
            if (table->place[field] == place && cell.start < cell.end &&
                !board_read_number(reader, line->number, cell, entry + field))
                return false;
    }
    for (int field = 0; field < FIELDS; field++)
        if (table->place[field] > place)
            return board_fail(reader, line->number, "no %s on this line", field_names[field]);
    return true;
}

static bool is_on_board(board_reader *reader, size_t line, int field, int32_t value, size_t n) {
    const char *name = field_names[field];
    if (!value)
        return board_fail(reader, line, "the %s is empty or 0-based; it counts from 1", name);
    if ((size_t)value <= n) return true;
    return board_fail(reader, line, "%s %d is off the board, which ends at %zu%s", name, value, n,
                      reader->n || reader->is_cube ? "" : "; list every row, or give N");
}

/* `list` starts as zeros, and `listed` as false. */
static bool fill(board_reader *reader, const layout *table, board_line line, size_t n,
                 board_values *list, bool *listed) {
    while (board_next_line(&line)) {
        int32_t entry[FIELDS] = {0};
        if (board_line_is_bare(&line)) continue;
        if (!read_entry(reader, table, &line, entry) ||
            !is_on_board(reader, line.number, ROW, entry[ROW], n) ||
            (reader->is_cube && !is_on_board(reader, line.number, COLUMN, entry[COLUMN], n)))
            return false;
        size_t index = (size_t)entry[ROW] - 1;
        if (reader->is_cube) index = index * n + (size_t)entry[COLUMN] - 1;
        if (listed[index])
            return board_fail(reader, line.number, "a second queen in row %d%s", entry[ROW],
                              reader->is_cube ? " and the same column" : "");
        listed[index] = true;
        list->values[index] = entry[reader->is_cube ? LEVEL : COLUMN];
        if (list->values[index] <= list->largest) continue;
        list->largest = list->values[index];
        list->largest_line = line.number;
    }
    return true;
}

bool board_read_table(board_reader *reader, board_line header) {
    layout table = layout_of(&header);
    if (reader->is_cube != (table.place[LEVEL] != 0))
        return board_fail(reader, header.number, "%s",
                          reader->is_cube ? "the header names no level"
                                          : "this is a cube; 'queens check --cube' reads it");
    size_t entries = 0;
    for (board_line line = header; board_next_line(&line);) entries += !board_line_is_bare(&line);
    if (!entries) return board_fail(reader, header.number, "no queens below the header");
    size_t n = reader->n ? (size_t)reader->n : reader->is_cube ? board_side(entries) : entries;
    if (reader->is_cube && n * n != entries)
        return board_fail(reader, header.number,
                          "%zu queens, but a cube has a square number of them", entries);
    if (!board_size_fits(reader, header.number, n)) return false;

    size_t count = reader->is_cube ? entries : n;
    board_values list = {.values = calloc(count, sizeof *list.values),
                         .count = count,
                         .room = count,
                         .first_line = header.number};
    bool *listed = calloc(count, sizeof *listed);
    bool read = list.values && listed ? fill(reader, &table, header, n, &list, listed) &&
                                            board_values_visit(reader, &list)
                                      : board_no_memory(reader);
    free(list.values);
    free(listed);
    return read;
}
