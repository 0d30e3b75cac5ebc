/* The plain solver that the engines are held against, and boards to try them on. It works with
 * coordinates, and uses neither symmetry nor any of the engines' code. */
#ifndef QUEENS_TESTS_KERNEL_REFERENCE_H
#define QUEENS_TESTS_KERNEL_REFERENCE_H

#include <stdlib.h>

#include "kernel/problem.h"
#include "kernel/random.h"

typedef void reference_visitor(const int *columns, int n, void *context);

static inline bool reference_fits(const int *columns, int row, int column) {
    for (int above = 0; above < row; above++)
        if (columns[above] == column || abs(columns[above] - column) == row - above) return false;
    return true;
}

static inline uint64_t reference_extend(const queens_problem *problem, int *columns, int row,
                                        reference_visitor *visit, void *context) {
    if (row == problem->n) {
        if (visit) visit(columns, row, context);
        return 1;
    }
    uint64_t count = 0;
    for (int column = 0; column < problem->n; column++) {
        if (!(problem->allowed[row] >> column & 1) || !reference_fits(columns, row, column))
            continue;
        columns[row] = column;
        count += reference_extend(problem, columns, row + 1, visit, context);
    }
    return count;
}

/* Counts the solutions, and shows each to `visit` unless it is NULL. */
static inline uint64_t reference_solve(const queens_problem *problem, reference_visitor *visit,
                                       void *context) {
    int columns[QUEENS_MAX_N] = {0};
    return reference_extend(problem, columns, 0, visit, context);
}

/* A board of up to `most` rows with some squares blocked and some queens given. */
static inline queens_problem random_board(queens_random *random, int most) {
    int n = most - (int)(queens_random_below(random, most) * queens_random_below(random, 4) / 3);
    queens_problem problem = queens_whole_board(n);
    uint64_t blocked = queens_random_below(random, 30), givens = queens_random_below(random, 3);
    for (int square = 0; square < n * n; square++)
        if (queens_random_below(random, 100) < blocked)
            problem.allowed[square / n] &= ~(1U << square % n);
    while (givens--) {
        uint64_t row = queens_random_below(random, n);
        problem.allowed[row] = 1U << queens_random_below(random, n);
    }
    return problem;
}

/* Solutions with 22, 12, 21, 11 and 18 white queens, whose classes have up to 11 rows. */
enum { LOPSIDED_BOARDS = 5 };
static const struct {
    int n, columns[QUEENS_MAX_N];
} lopsided[LOPSIDED_BOARDS] = {
    {32, {0,  11, 20, 15, 24, 29, 4,  12, 17, 26, 6,  3,  25, 2,  18, 14,
          30, 28, 8,  1,  22, 27, 19, 31, 9,  5,  10, 13, 16, 23, 21, 7}},
    {32, {25, 6,  2,  10, 19, 26, 14, 30, 21, 18, 7, 27, 29, 5,  1, 4,
          17, 11, 16, 23, 31, 3,  13, 22, 8,  28, 0, 20, 24, 15, 9, 12}},
    {31, {18, 27, 12, 14, 0, 21, 23, 29, 8, 11, 22, 1,  10, 26, 13, 19,
          3,  24, 7,  25, 4, 2,  30, 17, 6, 28, 5,  15, 20, 9,  16}},
    {29, {19, 16, 14, 23, 4,  1, 3,  11, 21, 26, 20, 17, 13, 2, 25,
          6,  8,  24, 27, 18, 7, 15, 12, 0,  9,  28, 5,  22, 10}},
    {26, {18, 15, 22, 1,  8, 14, 25, 10, 2, 19, 5,  3,  24,
          13, 11, 23, 17, 6, 4,  21, 0,  9, 12, 16, 20, 7}},
};

/* A large board that is quick to solve: the squares of a lopsided solution, and in each row a few
 * more, nearly all of which keep the color of their row and column. */
static inline queens_problem lopsided_board(queens_random *random, int which) {
    const int *columns = lopsided[which].columns, n = lopsided[which].n;
    queens_problem problem = {.n = n};
    for (int row = 0; row < n; row++)
        for (int other = 0; other < n; other++) {
            bool same_class = (row - other) % 2 == 0 && (columns[row] - columns[other]) % 2 == 0;
            if (row == other || queens_random_below(random, 1000) < (same_class ? 450 : 5))
                problem.allowed[row] |= 1U << columns[other];
        }
    return problem;
}

#endif
