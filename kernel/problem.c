#include "kernel/problem.h"

#include "kernel/bits.h"

queens_problem queens_whole_board(int n) {
    queens_problem problem = {.n = n};
    for (int row = 0; row < n && n <= QUEENS_MAX_N; row++) problem.allowed[row] = first_bits(n);
    return problem;
}

bool queens_problem_is_valid(const queens_problem *problem) {
    if (problem->n < 1 || problem->n > QUEENS_MAX_N) return false;
    for (int row = 0; row < QUEENS_MAX_N; row++)
        if (problem->allowed[row] & ~first_bits(row < problem->n ? problem->n : 0)) return false;
    return true;
}

bool queens_problem_is_whole(const queens_problem *problem) {
    for (int row = 0; row < problem->n; row++)
        if (problem->allowed[row] != first_bits(problem->n)) return false;
    return true;
}
