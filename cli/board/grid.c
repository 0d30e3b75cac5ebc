/* Boards drawn in Q, . and x, as characters or in a spreadsheet's cells. A cube is drawn level by
 * level. */
#include "cli/board/grid.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "cli/board/forms.h"

static bool add_square(board_reader *reader, size_t line, board_word cell, board_row *row) {
    size_t column = row->width++;
    char square = (char)(cell.start == cell.end ? '.' : tolower((unsigned char)*cell.start));
    if (cell.end - cell.start > 1 || !strchr("qx.", square))
        return board_fail(reader, line, "'%s' is no square; write Q, . or x",
                          board_show(cell).text);
    if (cell.start < cell.end) row->used = row->width;
    if (row->used > BOARD_MAX_GRID)
        return board_fail(reader, line, "a grid has at most %d squares a row", BOARD_MAX_GRID);
    if (column < BOARD_MAX_GRID) row->squares[column] = square;
    return true;
}

bool board_read_row(board_reader *reader, const board_line *line, char separator, board_row *row) {
    row->width = row->used = 0;
    board_word cell;
    const char *at = line->start;
    while (separator != ' ' && board_next_cell(line, separator, &at, &cell))
        if (!add_square(reader, line->number, cell, row)) return false;
    for (; separator == ' ' && at < line->end; at++) {
        if (strchr(" \t\",;", *at)) continue;
        cell = (board_word){at, at + 1};
        if (!strchr("QqXx.", *at)) cell.end += strcspn(cell.end, " \t\n.");
        if (!add_square(reader, line->number, cell, row)) return false;
    }
    return true;
}

/* Tabs divide cells unless they indent rows such as .Q.. */
static char find_separator(board_line line) {
    char found = ' ';
    while (board_next_line(&line)) {
        char separator = board_line_separator(&line);
        if (separator == ',' || separator == ';') {
            if (!board_line_is_bare(&line)) return separator;
            found = separator;
            continue;
        }
        board_word cell;
        for (const char *at = line.start; board_next_cell(&line, '\t', &at, &cell);)
            if (cell.end - cell.start > 1 && cell.start + strspn(cell.start, "QqXx. ") >= cell.end)
                return ' ';
        if (separator == '\t') found = separator;
    }
    return found;
}

/* A board being filled in. */
typedef struct {
    board_found found;
    queens_square *squares;
    int32_t queens;
    bool has_blocked;
} drawing;

static bool begin(board_reader *reader, size_t line, size_t n, drawing *draw) {
    int most = reader->is_cube ? BOARD_MAX_CUBE_GRID : BOARD_MAX_GRID;
    if (n > (size_t)most) {
        board_fail(reader, line, "%zu rows, but a grid has at most %d", n, most);
        return false;
    }
    if (!board_size_fits(reader, line, n)) return false;
    queens_board *board = &draw->found.board;
    if (queens_board_create(board, (int32_t)(reader->is_cube ? n * n : n)) != QUEENS_OK)
        return board_no_memory(reader);
    board->n = (int32_t)n;
    board->blocked = calloc(n * n, sizeof *board->blocked);
    draw->squares = malloc(n * n * sizeof *draw->squares);
    draw->found.line = line;
    return (board->blocked && draw->squares) || board_no_memory(reader);
}

static void draw_row(drawing *draw, int32_t index, const board_row *row) {
    queens_board *board = &draw->found.board;
    board->columns[index] = QUEENS_NO_QUEEN;
    for (int32_t column = 0; column < board->n; column++) {
        int square = (size_t)column < row->used ? row->squares[column] : '.';
        board->blocked[index * board->n + column] = square == 'x';
        draw->has_blocked |= square == 'x';
        if (square != 'q') continue;
        if (board->columns[index] != QUEENS_NO_QUEEN) draw->found.squares = draw->squares;
        board->columns[index] = column;
        draw->squares[draw->queens++] = (queens_square){index, column};
    }
}

/* Visits the board, and leaves the drawing ready for another. */
static bool finish(board_reader *reader, drawing *draw) {
    board_found found = draw->found;
    found.square_count = draw->queens;
    if (!draw->has_blocked) found.board.blocked = NULL;
    draw->found.squares = NULL;
    draw->queens = 0;
    draw->has_blocked = false;
    return board_visit(reader, &found);
}

static bool read_cells(board_reader *reader, board_line line, char separator, bool after_title,
                       drawing *draw) {
    board_frame frame;
    board_line first = line;
    board_next_line(&first);
    if (!board_find_frame(reader, line, separator, after_title, &frame) ||
        !begin(reader, first.number, frame.n, draw))
        return false;
    board_row row = {0};
    for (size_t seen = 0, index = 0; index < frame.n && board_next_line(&line); seen++) {
        if (!board_read_row(reader, &line, separator, &row)) return false;
        if (seen >= frame.skipped && (row.used || !frame.drops_empty))
            draw_row(draw, (int32_t)index++, &row);
    }
    return finish(reader, draw);
}

static bool draw_level_row(board_reader *reader, size_t line, size_t index, const board_row *row,
                           queens_board *cube) {
    size_t n = (size_t)cube->n;
    for (size_t column = 0; column < n; column++) {
        int32_t *level = cube->columns + index % n * n + column;
        if (row->squares[column] != 'q') continue;
        if (*level != QUEENS_NO_QUEEN)
            return board_fail(reader, line, "level %d has a queen in this row's column %zu too",
                              *level + 1, column + 1);
        *level = (int32_t)(index / n);
    }
    return true;
}

/* Another board may follow after a blank line. */
static bool read_characters(board_reader *reader, board_line line, drawing *draw) {
    board_row row = {0};
    size_t n = 0, rows = 0, index = 0, last_line = 0;
    while (board_next_line(&line)) {
        if (!board_read_row(reader, &line, ' ', &row)) return false;
        if (!row.width) continue;
        if (!n && !begin(reader, line.number, n = row.width, draw)) return false;
        rows = reader->is_cube ? n * n : n;
        if (row.width != n)
            return board_fail(reader, line.number, "%zu square%s, but row 1 has %zu", row.width,
                              row.width == 1 ? "" : "s", n);
        if (index == rows) {
            if (!line.after_gap || n == 1 || reader->is_cube)
                return board_fail(reader, line.number, "row %zu is one too many for a width of %zu",
                                  rows + 1, n);
            if (!finish(reader, draw)) return false;
            draw->found.line = line.number;
            index = 0;
        }
        if (!reader->is_cube)
            draw_row(draw, (int32_t)index, &row);
        else if (!draw_level_row(reader, line.number, index, &row, &draw->found.board))
            return false;
        index++;
        last_line = line.number;
    }
    if (index < rows)
        return board_fail(reader, last_line, "the grid ends after %zu row%s, but needs %zu", index,
                          index == 1 ? "" : "s", rows);
    return !n || finish(reader, draw);
}

bool board_read_grid(board_reader *reader, board_line before, bool after_title) {
    char separator = (char)(reader->is_cube ? ' ' : find_separator(before));
    drawing draw = {0};
    bool read = separator == ' ' ? read_characters(reader, before, &draw)
                                 : read_cells(reader, before, separator, after_title, &draw);
    queens_board_destroy(&draw.found.board);
    free(draw.squares);
    return read;
}
