/* The board's eight symmetries, used up by cases: problems with fewer allowed squares, whose
 * counts, each times a whole weight, add up to the count of the problem. docs/engines.md has the
 * proof. */
#ifndef QUEENS_KERNEL_BACKTRACK_CASES_H
#define QUEENS_KERNEL_BACKTRACK_CASES_H

#include "kernel/problem.h"

enum { BACKTRACK_MAX_CASES = 3 * QUEENS_MAX_N };

typedef struct {
    queens_problem problem;
    unsigned weight;
} backtrack_case;

/* Returns the number of cases, which come heaviest first. A problem that is not the whole board
 * is its own only case. */
int backtrack_cases(const queens_problem *problem, backtrack_case cases[BACKTRACK_MAX_CASES]);

#endif
