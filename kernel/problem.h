/* What is counted: the ways to put n queens on the allowed squares of an n by n board. */
#ifndef QUEENS_KERNEL_PROBLEM_H
#define QUEENS_KERNEL_PROBLEM_H

#include <stdbool.h>
#include <stdint.h>

enum { QUEENS_MAX_N = 32 };

/* Bit c of allowed[r] is the square in row r and column c, both from 0. A given queen is a row
 * with one allowed square. Bits and rows past n are 0, so equal problems have equal bytes. */
typedef struct {
    int n;
    uint32_t allowed[QUEENS_MAX_N];
} queens_problem;

/* The board with every square allowed. An n outside 1..QUEENS_MAX_N gives an invalid problem. */
queens_problem queens_whole_board(int n);

bool queens_problem_is_valid(const queens_problem *problem);

/* Only the whole board is counted by symmetry, and only it has published counts. */
bool queens_problem_is_whole(const queens_problem *problem);

#endif
