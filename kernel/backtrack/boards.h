/* The boards that the vector backtracking kernel finds, for validation. */
#ifndef QUEENS_KERNEL_BACKTRACK_BOARDS_H
#define QUEENS_KERNEL_BACKTRACK_BOARDS_H

#include "kernel/plan.h"

/* Gets the column, from 0, of each row's queen. Returning false stops the search. */
typedef bool queens_backtrack_visitor(const uint8_t *columns, int n, void *context);

/* Visits, in ascending order, every board that the kernel counts as a solution. */
queens_status queens_backtrack_boards(const queens_problem *problem, queens_isa isa,
                                      queens_backtrack_visitor *visit, void *context);

#endif
