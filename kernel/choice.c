/* The choice of an engine for a board with given queens or blocked squares.
 *
 * Backtracking costs a step for each node of its tree. The color engine costs far less for each
 * solution, but pays for every unit and cell, however few solutions there are. The choice decides
 * what a journal holds, so it is made in integers from a fixed seed. */
#include <stdlib.h>

#include "kernel/backtrack/levels.h"
#include "kernel/bits.h"
#include "kernel/color/symmetry.h"
#include "kernel/plan.h"
#include "kernel/random.h"

enum { PROBES = 2000, NODES_IN_A_UNIT = 2000, CELLS_IN_A_NODE = 2 };

/* Knuth's estimate: a random path stands for as many as the product of its choices. */
static queens_count likely_nodes(const queens_problem *problem) {
    backtrack_levels levels;
    backtrack_levels_init(&levels, problem);
    queens_random random = {1};
    queens_count nodes = 0;
    for (int probe = 0; probe < PROBES && !levels.impossible; probe++) {
        backtrack_state state = {0};
        queens_count paths = 1;
        for (const backtrack_level *at = levels.level; at < levels.level + levels.count; at++) {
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

static queens_count color_cost_in_nodes(const color_symmetry *symmetry) {
    queens_count nodes = 0;
    for (int i = 0; i < symmetry->layers; i++) {
        const color_even_rows *rows = symmetry->layer[i].even_rows;
        uint64_t units = (uint64_t)symmetry->layer[i].count * rows->odd_rows.kept;
        uint64_t cells = (uint64_t)rows->columns[EVEN].kept * rows->columns[ODD].kept;
        nodes += (queens_count)units * (NODES_IN_A_UNIT + cells / CELLS_IN_A_NODE);
    }
    return nodes;
}

const queens_engine *queens_engine_for(const queens_problem *problem) {
    if (!queens_problem_is_valid(problem) || queens_problem_is_whole(problem))
        return &queens_color_engine;
    color_symmetry *symmetry = malloc(sizeof *symmetry);
    if (!symmetry) return &queens_backtrack_engine;
    color_symmetry_init(symmetry, problem);
    bool by_color = color_cost_in_nodes(symmetry) < likely_nodes(problem);
    free(symmetry);
    return by_color ? &queens_color_engine : &queens_backtrack_engine;
}
