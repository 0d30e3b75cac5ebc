/* Finds the board among a spreadsheet's cells. An empty row or column may belong to the board or
 * lie around it, and a spreadsheet leaves out those at the far edges. Where more than one reading
 * is left, the user is asked rather than a board guessed. */
#include "cli/board/grid.h"

typedef struct {
    size_t first_line;
    size_t rows, filled, above, below; /* all; not empty; empty at the top; empty at the bottom */
    size_t width, used;                /* the most that any row has */
    bool is_ragged, has_gap;
} extent;

static bool measure(board_reader *reader, board_line line, char separator, extent *sheet) {
    board_row row;
    while (board_next_line(&line)) {
        if (!board_read_row(reader, &line, separator, &row)) return false;
        if (!sheet->rows) sheet->first_line = line.number;
        sheet->is_ragged |= sheet->rows && row.width != sheet->width;
        sheet->has_gap |= sheet->rows && line.after_gap;
        sheet->rows++;
        sheet->filled += row.used > 0;
        sheet->above += !sheet->filled;
        sheet->below = row.used ? 0 : sheet->below + 1;
        if (row.width > sheet->width) sheet->width = row.width;
        if (row.used > sheet->used) sheet->used = row.used;
    }
    return true;
}

/* The size when the user gave none. */
static size_t evident_size(const extent *sheet) {
    if (sheet->rows == sheet->width) return sheet->rows;
    if (sheet->filled == sheet->width) return sheet->width;
    /* Each row ends in a separator, and no row can be missing at the bottom. */
    if (sheet->width == sheet->rows + 1 && sheet->used <= sheet->rows && !sheet->below)
        return sheet->rows;
    if (sheet->is_ragged && sheet->used <= sheet->rows) return sheet->rows;
    return sheet->rows > sheet->width ? sheet->width : 0;
}

/* Fewer rows or columns than n are what a spreadsheet saves of a board with empty edges. */
static bool is_cropped(const extent *sheet) {
    bool is_whole_board = sheet->filled == sheet->rows && sheet->rows == sheet->width;
    return !sheet->below && sheet->used == sheet->width && !is_whole_board &&
           !(sheet->is_ragged && sheet->has_gap);
}

static bool place(const extent *sheet, bool after_title, board_frame *frame) {
    size_t n = frame->n;
    if (!n || sheet->used > n) return false;
    if (sheet->rows < n) return is_cropped(sheet) && !(after_title && sheet->above);
    if (sheet->rows == n) return true;
    size_t surplus = sheet->rows - n;
    frame->drops_empty = sheet->filled == n;
    if (frame->drops_empty) return true;
    if (!after_title || !sheet->above) return sheet->below >= surplus;
    frame->skipped = surplus;
    return sheet->above >= surplus && (!sheet->below || !sheet->filled);
}

bool board_find_frame(board_reader *reader, board_line before, char separator, bool after_title,
                      board_frame *frame) {
    extent sheet = {0};
    if (!measure(reader, before, separator, &sheet)) return false;
    *frame = (board_frame){.n = reader->n ? (size_t)reader->n : evident_size(&sheet)};
    if (place(&sheet, after_title, frame)) return true;
    if (reader->n)
        return board_fail(reader, sheet.first_line,
                          "%zu rows of %zu cells, but N is %d; put a . in the board's first and "
                          "last square if they are empty",
                          sheet.rows, sheet.width, reader->n);
    return board_fail(reader, sheet.first_line,
                      "%zu rows of %zu cells are no square; give N, or put a . in the board's "
                      "first and last square if they are empty",
                      sheet.rows, sheet.width);
}
