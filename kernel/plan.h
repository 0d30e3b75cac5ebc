/* The one interface between the engines and whatever runs them.
 *
 * An engine turns a problem into a plan: tasks numbered 0..T-1, each with an exact count, whose
 * sum is the answer. A task is computed from its number. Its count depends on the problem and
 * the plan's scheme alone, never on threads, ranks, instruction set or tuning. Tasks are numbered
 * roughly from heavy to light, so handing them out in order leaves the light ones for the end. */
#ifndef QUEENS_KERNEL_PLAN_H
#define QUEENS_KERNEL_PLAN_H

#include <stdatomic.h>
#include <stddef.h>

#include "kernel/count.h"
#include "kernel/problem.h"
#include "kernel/simd/isa.h"
#include "kernel/status.h"

enum { QUEENS_MAX_TASKS = 1 << 23, QUEENS_WORKER_ALIGNMENT = 64 };

typedef struct queens_engine queens_engine;
typedef struct queens_worker queens_worker;

extern const queens_engine queens_color_engine, queens_backtrack_engine;

/* "color" or "backtrack". */
const char *queens_engine_name(const queens_engine *engine);

/* NULL if no engine has this name. */
const queens_engine *queens_engine_named(const char *name);

/* The engine expected to be faster. The choice depends on the problem alone. */
const queens_engine *queens_engine_for(const queens_problem *problem);

/* Read-only once made, so threads share one. */
typedef struct {
    const queens_engine *engine;
    queens_problem problem;
    const char *scheme;  /* a versioned name for the division into tasks, such as "color-1" */
    uint64_t tasks;      /* 1..QUEENS_MAX_TASKS */
    size_t worker_bytes; /* the most memory that one worker ever touches */
    void *data;          /* the engine's own */
} queens_plan;

queens_status queens_plan_create(queens_plan *plan, const queens_engine *engine,
                                 const queens_problem *problem);
void queens_plan_destroy(queens_plan *plan);

typedef struct {
    queens_isa isa;
    /* Takes another, slower route to the same counts, so that a recount runs other code even on
     * a processor with one instruction set. */
    bool other_tuning;
    /* May be NULL. Once it is true, a count in progress ends within a fraction of a second. */
    const atomic_bool *stop;
} queens_worker_settings;

/* Makes a worker inside `memory`: plan->worker_bytes of it, with any contents, aligned to
 * QUEENS_WORKER_ALIGNMENT. Give each thread its own. A worker allocates nothing, so freeing the
 * memory ends it. Huge pages make it faster. */
queens_status queens_worker_init(const queens_plan *plan, const queens_worker_settings *settings,
                                 void *memory, queens_worker **worker);

/* Counts the solutions of one task. Returns QUEENS_STOPPED, leaving `*count` alone, if the stop
 * flag is raised meanwhile; the worker can be used again after that. */
queens_status queens_count_task(queens_worker *worker, uint64_t task, queens_count *count);

/* A color task is a sum of units, which the backtracking kernel can recount to check the method.
 * Tasks of other engines have 0 units. */
uint64_t queens_task_units(const queens_plan *plan, uint64_t task);

typedef enum { QUEENS_BY_ENGINE, QUEENS_BY_BACKTRACKING } queens_route;

/* Counts one unit of a task, with its symmetry weights. Both routes give the same count. */
queens_status queens_count_unit(queens_worker *worker, uint64_t task, uint64_t unit,
                                queens_route route, queens_count *count);

/* Counts a whole problem on the calling thread. */
queens_status queens_count_alone(const queens_engine *engine, const queens_problem *problem,
                                 queens_isa isa, queens_count *count);

#endif
