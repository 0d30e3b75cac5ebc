/* A random sample of a plan's tasks, counted and timed for a while.
 *
 * A time limit cuts off long tasks more often than short ones, so the tasks that happen to finish
 * are too light. The tasks are therefore started in a seeded random order, and the sample ends
 * before the first one that did not finish, however many later ones did. It must also hold every
 * thread's first task; if it does not, the time was too short to see how long tasks can be. */
#ifndef QUEENS_DIST_SAMPLE_H
#define QUEENS_DIST_SAMPLE_H

#include "dist/run.h"
#include "kernel/random.h"

/* Moves a random choice of `chosen` among `count` items to the front, in random order. */
void dist_shuffle(dist_item *items, uint32_t count, uint32_t chosen, uint64_t seed);

typedef struct {
    uint32_t count;  /* tasks in the sample */
    uint32_t needed; /* the fewest that make it usable */
    dist_item *items;
    double *solutions, *seconds; /* of each item; NAN seconds while it is unfinished */
    queens_count sum;            /* of all finished items */
} dist_sample;

typedef struct {
    const queens_plan *plan;
    queens_isa isa;
    uint64_t seed;
    double seconds;
    double most_seconds; /* sampling goes on until then while the sample is not usable */
    /* May be NULL. Called about 20 times a second on rank 0, from the clerk's thread. */
    void (*show)(void *context, const dist_sample *sample, double seconds_left);
    void *context;
} dist_sample_order;

/* Collective. False on all ranks after a signal or a failure. Only rank 0 gets the sample, but all
 * may free theirs in any case. */
bool dist_sample_take(const dist_team *team, const dist_sample_order *order, dist_sample *sample,
                      dist_error *error);
void dist_sample_free(dist_sample *sample);

#endif
