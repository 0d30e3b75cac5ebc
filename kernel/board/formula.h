/* Solutions in closed form, as surveyed by Bell and Stevens and as the HP-41 programs 2DNQ and
 * 3DN2Q compute them. Rows, columns and levels count from 0. */
#ifndef QUEENS_KERNEL_BOARD_FORMULA_H
#define QUEENS_KERNEL_BOARD_FORMULA_H

#include "kernel/board/board.h"

enum { QUEENS_MAX_CUBE = 10000 };

/* Fills in the n columns of a solution. QUEENS_NO_SOLUTION for n = 2 and 3. */
queens_status queens_formula(int32_t n, int32_t *columns);

/* The least of 2, 3, 5 and 7 that divides n, or 0 if gcd(n, 210) = 1. */
int queens_cube_obstacle(int32_t n);

/* Fills in levels[row * n + column] with 3i + 5j mod n, where i, j and the level count from 1.
 * No two of these queens attack each other exactly if n has no obstacle. 3DN2Q's registers hold
 * the transpose. */
void queens_cube_formula(int32_t n, int32_t *levels);

#endif
