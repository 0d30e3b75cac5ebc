#include "kernel/engine.h"

static queens_status make_plan(queens_plan *plan) {
    plan->engine = &queens_backtrack_engine;
    return plan->engine->plan(plan);
}

const queens_engine queens_color_engine = {.name = "color", .plan = make_plan};

const queens_engine *queens_engine_for(const queens_problem *problem) {
    (void)problem;
    return &queens_backtrack_engine;
}
