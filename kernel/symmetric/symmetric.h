/* The solutions that a turn of the board leaves unchanged, and from them the unique count. */
#ifndef QUEENS_KERNEL_SYMMETRIC_SYMMETRIC_H
#define QUEENS_KERNEL_SYMMETRIC_SYMMETRIC_H

#include "kernel/plan.h"

/* They plan whole boards only, and answer QUEENS_UNSUPPORTED to others. The half-turn count
 * includes the quarter-turn solutions. */
extern const queens_engine queens_half_turn_engine, queens_quarter_turn_engine;

/* The number of solutions up to turns and mirrors. False if the three counts cannot all be right:
 * for n > 1, solutions + half_turn + 2 * quarter_turn is a multiple of 8. */
bool queens_unique_count(int n, queens_count solutions, queens_count half_turn,
                         queens_count quarter_turn, queens_count *unique);

#endif
