#include "kernel/backtrack/levels.h"

#include <stdlib.h>

#include "kernel/bits.h"
#include "kernel/random.h"

static void remove_attacked(queens_problem *problem, int row) {
    uint32_t queen = problem->allowed[row];
    for (int other = 0; other < problem->n; other++) {
        int distance = abs(other - row);
        if (distance) problem->allowed[other] &= ~(queen | queen << distance | queen >> distance);
    }
}

/* Places the queen of each row that has one square, until there is none. Returns those rows. */
static uint32_t place_forced_queens(queens_problem *problem) {
    uint32_t placed = 0, before = 0;
    do {
        before = placed;
        EACH_BIT (row, first_bits(problem->n) & ~placed) {
            if (count_bits(problem->allowed[row]) != 1) continue;
            remove_attacked(problem, row);
            placed |= 1U << row;
        }
    } while (placed != before);
    return placed;
}

void backtrack_levels_init(backtrack_levels *levels, const queens_problem *problem) {
    *levels = (backtrack_levels){.narrowed = *problem};
    uint32_t placed = place_forced_queens(&levels->narrowed), covered = 0;
    for (int row = 0; row < problem->n; row++) {
        uint32_t allowed = levels->narrowed.allowed[row];
        covered |= allowed;
        if (!allowed) levels->impossible = true;
        if (!(placed >> row & 1))
            levels->level[levels->count++] = (backtrack_level){row, allowed, 0, 0};
    }
    if (covered != first_bits(problem->n)) levels->impossible = true;

    uint32_t later = 0;
    for (int i = levels->count - 1; i >= 0; i--) {
        backtrack_level *level = levels->level + i;
        level->due = level->allowed & ~later;
        level->gap = later ? level[1].row - level->row : 0;
        later |= level->allowed;
    }
}

/* Knuth's estimate: a random path stands for as many as the product of its choices. */
queens_count backtrack_likely_nodes(const backtrack_levels *levels) {
    enum { PROBES = 2000 };
    queens_random random = {1};
    queens_count nodes = 0;
    for (int probe = 0; probe < PROBES && !levels->impossible; probe++) {
        backtrack_state state = {0};
        queens_count paths = 1;
        for (const backtrack_level *at = levels->level; at < levels->level + levels->count; at++) {
            uint32_t open = backtrack_open(at, state), choices = (uint32_t)count_bits(open);
            if (!choices) break;
            nodes += paths *= choices;
            for (uint64_t skip = queens_random_below(&random, choices); skip; skip--)
                open &= open - 1;
            state = backtrack_place(at, state, open & -open);
        }
    }
    return nodes / PROBES;
}
