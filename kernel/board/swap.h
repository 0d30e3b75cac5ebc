/* Completes a board by seeded random swaps, in about linear time, and always ends. */
#ifndef QUEENS_KERNEL_BOARD_SWAP_H
#define QUEENS_KERNEL_BOARD_SWAP_H

#include "kernel/board/board.h"

/* Changes the board only if it returns QUEENS_OK; a seed gives the same board on every machine.
 * QUEENS_NO_SOLUTION is a proof. QUEENS_STOPPED means that the search gave up without one, which
 * takes given queens or blocked squares that leave very few completions or none. */
queens_status queens_swap_search(queens_board *board, uint64_t seed);

#endif
