#include "kernel/color/slices.h"

#include <assert.h>

#include "kernel/color/tiles.h"

void queens_slice_plan(queens_plan *plan) {
    assert(plan->engine == &queens_color_engine);
    color_tiles *tiles = plan->data;
    tiles->tasks = 0;
    for (color_numbered_band *one = tiles->band; one < tiles->band + tiles->bands; one++) {
        one->run = 1;
        one->first_task = tiles->tasks;
        tiles->tasks += (uint64_t)color_widest(one->band)->odd_rows.kept;
    }
    plan->scheme = "color-slices";
    if (tiles->tasks) plan->tasks = tiles->tasks;
}

uint64_t queens_band_of(const queens_plan *plan, uint64_t task) {
    if (plan->engine != &queens_color_engine) return task;
    const color_tiles *tiles = plan->data;
    const color_numbered_band *one = tiles->band;
    for (int size = tiles->bands; size > 1; size -= size / 2)
        if (one[size / 2].first_task <= task) one += size / 2;
    return tiles->bands ? one->first_task : task;
}
