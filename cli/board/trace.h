/* Shows the influence board's weights after each move, on standard error. */
#ifndef QUEENS_CLI_BOARD_TRACE_H
#define QUEENS_CLI_BOARD_TRACE_H

#include "kernel/board/influence.h"

typedef struct {
    const queens_board *given;
    double pause; /* seconds between moves on a terminal */
    bool animated, colored;
    uint64_t moves;
} board_trace;

/* It animates on a terminal that is large enough, and otherwise prints one board after another. */
board_trace board_trace_start(const queens_board *given, double pause);

/* False if standard error takes no more. */
bool board_trace_move(board_trace *trace, const queens_influence *board, int row, int column);

#endif
