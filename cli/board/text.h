/* The lines, words and numbers of a board file. */
#ifndef QUEENS_CLI_BOARD_TEXT_H
#define QUEENS_CLI_BOARD_TEXT_H

#include "cli/board/reader.h"

/* Drops the byte-order mark and comments, ends lines with '\n', and spells chess symbols in ASCII.
 * Lines keep their numbers. */
void board_clean_text(char *text);

/* A place in clean text; a copy looks ahead. Start with {.next = text}. */
typedef struct {
    const char *start, *end, *next;
    size_t number;
    bool after_gap; /* blank lines or comments came just before it */
} board_line;

/* Moves to the next line that holds more than spaces. */
bool board_next_line(board_line *line);

/* Whether the line has only separators, as a spreadsheet saves an empty row. */
bool board_line_is_bare(const board_line *line);

/* What separates the line's cells: a comma, a semicolon, a tab, or else a space. */
char board_line_separator(const board_line *line);

typedef struct {
    const char *start, *end;
} board_word;

/* Takes the cell at `*at`, less its quotes and spaces, and moves past it. False after the last. */
bool board_next_cell(const board_line *line, char separator, const char **at, board_word *cell);

/* The text at `start` up to a separator, quote, bracket or line end. It may be empty. */
board_word board_word_at(const char *start);

/* Compares in either case. */
bool board_word_is(board_word word, const char *text);

/* The word for a message: shortened, and without control characters. */
typedef struct {
    char text[32];
} board_shown;
board_shown board_show(board_word word);

/* Reads a whole number from 0 to INT32_MAX, which may be written as 4.0 or 4e0. */
bool board_parse_number(board_word word, int32_t *value);

/* The same, with an error that says what is wrong with it. */
bool board_read_number(board_reader *reader, size_t line, board_word word, int32_t *value);

#endif
