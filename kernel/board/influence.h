/* The influence board: each square holds how many queens attack it. Placing a queen raises the
 * weights along her lines and lifting her lowers them, so a square is safe at weight 0. It shares
 * no code with the bit-mask searches, which makes it a witness for them. */
#ifndef QUEENS_KERNEL_BOARD_INFLUENCE_H
#define QUEENS_KERNEL_BOARD_INFLUENCE_H

#include "kernel/board/board.h"

/* An empty board is `{.n = n}`, for n in 1..QUEENS_MAX_N. */
typedef struct {
    int n;
    bool queen[QUEENS_MAX_N][QUEENS_MAX_N];
    uint8_t weight[QUEENS_MAX_N][QUEENS_MAX_N];
} queens_influence;

/* False, changing nothing, if the square is off the board, taken or attacked. */
bool queens_influence_place(queens_influence *board, int row, int column);

/* False, changing nothing, if no queen stands there. */
bool queens_influence_lift(queens_influence *board, int row, int column);

/* Sees the board after a queen was placed on, or lifted from, a square. False stops the search. */
typedef bool queens_influence_watcher(const queens_influence *board, int row, int column,
                                      void *context);

/* Visits every solution in ascending order. Given queens, such as a chosen one in the first row,
 * are placed first and never lifted. `watch` may be NULL. */
queens_status queens_influence_search(const queens_problem *problem, queens_solution_visitor *visit,
                                      queens_influence_watcher *watch, void *context);

#endif
