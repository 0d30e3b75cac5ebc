/* A problem made ready for searching: queens with no choice are placed, and the rows that are
 * left become the levels of the search, from the top of the board down. */
#ifndef QUEENS_KERNEL_BACKTRACK_LEVELS_H
#define QUEENS_KERNEL_BACKTRACK_LEVELS_H

#include "kernel/count.h"
#include "kernel/problem.h"

typedef struct {
    int row;
    uint32_t allowed;
    uint32_t due; /* columns that no later level allows, so they must be filled by now */
    int gap;      /* rows from here to the next level */
} backtrack_level;

typedef struct {
    int count;
    bool impossible; /* some row has no square left */
    backtrack_level level[QUEENS_MAX_N + 1];
    queens_problem narrowed; /* the problem less the squares that placed queens attack */
} backtrack_levels;

/* The queens above a level: their columns, and where their diagonals cross the level's row. */
typedef struct {
    uint32_t columns, left, right;
} backtrack_state;

void backtrack_levels_init(backtrack_levels *levels, const queens_problem *problem);

/* About how many nodes the search has. It is the same on every machine, as plans depend on it. */
queens_count backtrack_likely_nodes(const backtrack_levels *levels);

static inline uint32_t backtrack_open(const backtrack_level *level, backtrack_state state) {
    return level->allowed & ~(state.columns | state.left | state.right);
}

static inline backtrack_state backtrack_place(const backtrack_level *level, backtrack_state state,
                                              uint32_t queen) {
    return (backtrack_state){state.columns | queen, (state.left | queen) << level->gap,
                             (state.right | queen) >> level->gap};
}

#endif
