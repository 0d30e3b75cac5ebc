#include "cli/board/verdict.h"

#include <stdio.h>

bool board_judge(board_reader *reader, const board_found *found, queens_verdict *verdict) {
    const queens_board *board = &found->board;
    queens_status status = reader->is_cube  ? queens_check_cube(board->n, board->columns, verdict)
                           : found->squares ? queens_check_squares(board->n, found->squares,
                                                                   found->square_count, verdict)
                                            : queens_check_board(board->n, board->columns, verdict);
    return status == QUEENS_OK || board_no_memory(reader);
}

board_place board_place_of(const board_reader *reader, const board_found *found, int32_t queen) {
    int32_t n = found->board.n;
    if (found->squares)
        return (board_place){found->squares[queen].row + 1, found->squares[queen].column + 1, 0};
    int32_t value = found->board.columns[queen] + 1;
    return reader->is_cube ? (board_place){queen / n + 1, queen % n + 1, value}
                           : (board_place){queen + 1, value, 0};
}

board_phrase board_name_place(board_place place) {
    board_phrase name;
    if (place.level)
        snprintf(name.text, sizeof name.text, "row %d, column %d, level %d", place.row,
                 place.column, place.level);
    else
        snprintf(name.text, sizeof name.text, "row %d, column %d", place.row, place.column);
    return name;
}

board_phrase board_name_attack(board_place first, board_place second) {
    const char *line = first.level != second.level     ? "diagonal"
                       : first.row == second.row       ? "row"
                       : first.column == second.column ? "column"
                                                       : "diagonal";
    board_phrase name;
    snprintf(name.text, sizeof name.text, "%.60s and %.60s share a %s",
             board_name_place(first).text, board_name_place(second).text, line);
    return name;
}
