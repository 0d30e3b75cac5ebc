#include "kernel/backtrack/cases.h"

#include "kernel/bits.h"

/* The first row's queen is in column `first`, and no border queen is nearer a corner. One that is
 * just as near can only stand on an image of her square under rotation. */
typedef enum { FREE, EMPTY, QUEEN } tie;
typedef struct {
    tie right, bottom, left;
    unsigned weight;
} tie_pattern;

/* Of the patterns that rotations turn into each other, one stands for all. */
static const tie_pattern patterns[] = {
    {FREE, EMPTY, EMPTY, 8},
    {EMPTY, QUEEN, EMPTY, 4},
    {QUEEN, QUEEN, EMPTY, 8},
    {QUEEN, QUEEN, QUEEN, 2},
};

static void settle(queens_problem *problem, int row, int column, tie state) {
    if (state == EMPTY) problem->allowed[row] &= ~(1U << column);
    if (state == QUEEN) problem->allowed[row] &= 1U << column;
}

static backtrack_case edge_case(int n, int first, const tie_pattern *pattern) {
    queens_problem problem = queens_whole_board(n);
    int last = n - 1 - first;
    for (int row = 0; row < n; row++)
        if (row < first || row > last) problem.allowed[row] &= ~(1U | 1U << (n - 1));
    problem.allowed[n - 1] &= first_bits(last + 1) & ~first_bits(first);
    settle(&problem, 0, first, QUEEN);
    settle(&problem, first, n - 1, pattern->right);
    settle(&problem, n - 1, last, pattern->bottom);
    settle(&problem, last, 0, pattern->left);
    return (backtrack_case){problem, pattern->weight};
}

/* A queen in the corner leaves one symmetry, the transposition. Of its two images, count the one
 * in which row 1's queen is nearer the corner than column 1's. */
static backtrack_case corner_case(int n, int second) {
    queens_problem problem = queens_whole_board(n);
    settle(&problem, 0, 0, QUEEN);
    settle(&problem, 1, second, QUEEN);
    for (int row = 2; row <= second; row++) settle(&problem, row, 1, EMPTY);
    return (backtrack_case){problem, 8};
}

int backtrack_cases(const queens_problem *problem, backtrack_case cases[BACKTRACK_MAX_CASES]) {
    int n = problem->n, count = 0;
    if (n < 4 || !queens_problem_is_whole(problem)) {
        cases[0] = (backtrack_case){*problem, 1};
        return 1;
    }
    for (unsigned i = 0; i < sizeof patterns / sizeof *patterns; i++) {
        for (int first = 1; first < n - 1 - first; first++)
            cases[count++] = edge_case(n, first, patterns + i);
        for (int second = 2; i == 0 && second < n - 1; second++)
            cases[count++] = corner_case(n, second);
    }
    return count;
}
