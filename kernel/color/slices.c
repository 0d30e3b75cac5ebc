#include "kernel/color/slices.h"

#include <assert.h>

#include "kernel/color/tiles.h"

void queens_slice_plan(queens_plan *plan) {
    assert(plan->engine == &queens_color_engine);
    color_tiles *tiles = plan->data;
    for (int i = 0; i < tiles->bands; i++) tiles->band[i].run = 1;
    color_tiles_number(tiles);
    plan->scheme = "color-slices";
    if (tiles->tasks) plan->tasks = tiles->tasks;
}

uint64_t queens_band_of(const queens_plan *plan, uint64_t task) {
    if (plan->engine != &queens_color_engine) return task;
    const color_tiles *tiles = plan->data;
    return task < tiles->tasks ? color_band_of_task(tiles, task)->first_task : task;
}
