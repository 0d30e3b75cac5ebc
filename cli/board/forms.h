/* The forms of a board file, and what their readers share. Each reader starts at the line after
 * `before`, and returns false after an error. */
#ifndef QUEENS_CLI_BOARD_FORMS_H
#define QUEENS_CLI_BOARD_FORMS_H

#include "cli/board/text.h"

bool board_read_numbers(board_reader *reader, board_line before);
bool board_read_json(board_reader *reader, board_line before);
bool board_read_grid(board_reader *reader, board_line before, bool after_title);

/* A table's header names a row and a column. */
bool board_is_table_header(const board_line *line);
bool board_read_table(board_reader *reader, board_line header);

/* Columns or levels as they were written: from 1, with 0 for no queen. Start from {0}. */
typedef struct {
    int32_t *values; /* the owner frees it */
    size_t count, room;
    size_t first_line;
    int32_t largest;
    size_t largest_line;
} board_values;

bool board_values_add(board_reader *reader, board_values *list, size_t line, int32_t value);

/* Visits the values as one board or cube, and empties the list. */
bool board_values_visit(board_reader *reader, board_values *list);

/* Whether a board of n rows is within the limit, and is what the user asked for. */
bool board_size_fits(board_reader *reader, size_t line, size_t n);

bool board_visit(board_reader *reader, const board_found *found);

/* The side of the largest square of at most `area` cells. */
size_t board_side(size_t area);

#endif
