/* The columns and diagonals taken by queens that come in pairs, opposite through the center. */
#ifndef QUEENS_KERNEL_SYMMETRIC_LINES_H
#define QUEENS_KERNEL_SYMMETRIC_LINES_H

#include "kernel/bits.h"

typedef struct {
    uint64_t columns;
    uint64_t sums;        /* bit row + column */
    uint64_t differences; /* bit column - row + n - 1 */
} paired_lines;

/* A pair on a main diagonal would attack itself. An odd board's center holds a lone queen. */
static inline paired_lines central_lines(int n) {
    uint64_t main_diagonal = UINT64_C(1) << (n - 1);
    return (paired_lines){(uint64_t)(n % 2) << n / 2, main_diagonal, main_diagonal};
}

static inline uint32_t attacked_in_row(paired_lines taken, int n, int row) {
    return (uint32_t)(taken.columns | taken.sums >> row | taken.differences >> (n - 1 - row));
}

static inline paired_lines with_pair(paired_lines taken, int n, int row, int column) {
    uint64_t near = UINT64_C(1) << column, far = UINT64_C(1) << (n - 1 - column);
    int far_row = n - 1 - row;
    return (paired_lines){taken.columns | near | far, taken.sums | near << row | far << far_row,
                          taken.differences | near << far_row | far << row};
}

#endif
