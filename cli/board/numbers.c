/* Boards written as numbers. They come in groups: what a pair of brackets holds, or else a line.
 * The groups may be one board wrapped over lines, or a board each. No board that is free of attacks
 * can be mistaken for several, since those repeat columns. */
#include <stdlib.h>
#include <string.h>

#include "cli/board/forms.h"

enum { MAX_DIGITS = 9 };

typedef struct {
    board_reader *reader;
    board_line line;
    const char *at; /* NULL between lines */
    size_t depth, opened_line;
    bool by_digit;   /* each digit is a column */
    bool expects;    /* no value since the line's start or the last separator */
    bool empty_cell; /* a separator came while one was expected */
} scanner;

/* The length of the lines, if each is one string of as many digits; otherwise 0. */
static size_t digit_string_length(board_line line, size_t *lines) {
    static const char wrapping[] = " \t,;\"'[](){}";
    size_t length = 0;
    while (board_next_line(&line)) {
        const char *start = line.start + strspn(line.start, wrapping);
        size_t digits = strspn(start, "0123456789");
        if (start == line.end) continue;
        if (start + digits + strspn(start + digits, wrapping) != line.end) return 0;
        if (length && digits != length) return 0;
        length = digits;
        ++*lines;
    }
    return length;
}

/* A short prefix such as 10 is a column, not two. */
static bool detect_digit_strings(scanner *scan) {
    board_reader *reader = scan->reader;
    size_t lines = 0, length = digit_string_length(scan->line, &lines);
    size_t shortest = lines > 1 ? 4 : reader->is_prefix ? 3 : 2;
    scan->by_digit = length >= shortest && reader->n <= MAX_DIGITS && !reader->is_cube;
    if (!scan->by_digit || length <= MAX_DIGITS) return true;
    board_line first = scan->line;
    board_next_line(&first);
    return board_fail(reader, first.number,
                      "a string of %zu digits, but only boards up to %d can be written so; "
                      "separate the columns with spaces",
                      length, MAX_DIGITS);
}

static bool take_word(scanner *scan, board_values *list) {
    board_reader *reader = scan->reader;
    size_t line = scan->line.number;
    board_word word = board_word_at(scan->at);
    int32_t value = 0;
    if (scan->by_digit) word.end = word.start + 1;
    if (!board_read_number(reader, line, word, &value)) return false;
    if (scan->empty_cell)
        return board_fail(reader, line, "an empty cell before %d; write 0 for an empty row", value);
    scan->at = word.end;
    scan->expects = false;
    return board_values_add(reader, list, line, value);
}

static bool take_punctuation(scanner *scan) {
    char mark = *scan->at++;
    if (mark == ',' || mark == ';') {
        scan->empty_cell |= scan->expects;
        scan->expects = true;
    } else if (mark == '[' || mark == '(' || mark == '{') {
        if (!scan->depth++) scan->opened_line = scan->line.number;
    } else if (mark == ']' || mark == ')' || mark == '}') {
        if (!scan->depth--)
            return board_fail(scan->reader, scan->line.number, "'%c' closes no bracket", mark);
        scan->expects = false;
    }
    return true;
}

/* Appends the next group, and sets its size, which is 0 at the end of the text. */
static bool take_group(scanner *scan, board_values *list, size_t *size) {
    for (*size = 0;;) {
        size_t depth = scan->depth;
        if (!scan->at || scan->at == scan->line.end) {
            scan->at = NULL;
            if (*size && !depth) return true;
            if (!board_next_line(&scan->line))
                return !depth ||
                       board_fail(scan->reader, scan->opened_line, "a bracket is never closed");
            scan->at = scan->line.start;
            scan->expects = true;
            scan->empty_cell = false;
        } else if (*scan->at == ' ' || strchr("\t,;\"'[](){}", *scan->at)) {
            if (!take_punctuation(scan)) return false;
            if (*size && scan->depth < depth) return true;
        } else {
            if (!take_word(scan, list)) return false;
            ++*size;
        }
    }
}

/* Whether two groups of `width` have too many queens in the first `width` columns to be one board,
 * and no more than a slip beyond them. */
static bool are_two_boards(const board_values *list, size_t width) {
    if (width < 3 || list->count != 2 * width || list->largest < 2) return false;
    size_t within = 0, beyond = 0;
    for (size_t i = 0; i < list->count; i++)
        if (list->values[i]) ++*((size_t)list->values[i] <= width ? &within : &beyond);
    return within > width && beyond <= 1;
}

static bool read_each_group(scanner *scan, board_values *list, size_t width) {
    for (size_t size = 0; take_group(scan, list, &size);) {
        if (!size) return true;
        if (size != width)
            return board_fail(scan->reader, list->first_line,
                              "%zu columns, but the first board has %zu", size, width);
        if (!board_values_visit(scan->reader, list)) return false;
    }
    return false;
}

/* Pairs such as (1, 2), (2, 4), (3, 1), (4, 3), whose rows run from 0 or 1. */
static bool are_pairs(const board_values *list) {
    size_t rows = list->count / 2;
    if (rows < 3 || (size_t)list->largest > rows) return false;
    for (size_t row = 0; row < rows; row++)
        if (list->values[2 * row] - (int32_t)row != list->values[0]) return false;
    return true;
}

static void keep_columns_of_pairs(board_values *list) {
    list->count /= 2;
    list->largest = 0;
    for (size_t row = 0; row < list->count; row++) {
        list->values[row] = list->values[2 * row + 1];
        if (list->values[row] > list->largest) list->largest = list->values[row];
    }
}

/* A square of zeros and ones is a grid. */
static bool read_matrix(board_reader *reader, const board_values *list, size_t n) {
    char *text = malloc(list->count + n + 1), *to = text;
    if (!text) return board_no_memory(reader);
    for (size_t i = 0; i < list->count; i++) {
        *to++ = list->values[i] ? 'Q' : '.';
        if (i % n == n - 1) *to++ = '\n';
    }
    *to = '\0';
    board_line before = {.next = text, .number = list->first_line - 1};
    bool read = board_read_grid(reader, before, false);
    free(text);
    return read;
}

static bool read_groups(scanner *scan, board_values *list) {
    board_reader *reader = scan->reader;
    scanner from_start = *scan;
    size_t width = 0, size = 0;
    if (!take_group(scan, list, &width) || !take_group(scan, list, &size)) return false;
    if (!width) return true;
    bool by_shape = !reader->is_cube && !reader->is_prefix;
    if (by_shape && are_two_boards(list, width)) {
        list->count = 0;
        return read_each_group(&from_start, list, width);
    }
    size_t groups = 1, odd_line = 0, odd_size = 0;
    for (; size; groups++) {
        if (size != width && !odd_line) odd_line = scan->line.number, odd_size = size;
        if (!take_group(scan, list, &size)) return false;
    }
    if (reader->is_cube && odd_line && groups == width)
        return board_fail(reader, odd_line, "%zu levels, but row 1 has %zu", odd_size, width);
    by_shape &= !odd_line && list->count > width && list->count != (size_t)reader->n;
    if (by_shape && list->count == width * width && list->largest <= 1)
        return read_matrix(reader, list, width);
    if (by_shape && width == 2 && are_pairs(list)) keep_columns_of_pairs(list);
    return board_values_visit(reader, list);
}

bool board_read_numbers(board_reader *reader, board_line before) {
    scanner scan = {.reader = reader, .line = before};
    board_values list = {0};
    bool read = detect_digit_strings(&scan) && read_groups(&scan, &list);
    free(list.values);
    return read;
}
