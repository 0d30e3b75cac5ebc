#include "dist/sample.h"

#include <math.h>
#include <stdlib.h>

#include "dist/clock.h"
#include "dist/interval.h"
#include "dist/ranks.h"

void dist_shuffle(dist_item *items, uint32_t count, uint32_t chosen, uint64_t seed) {
    queens_random random = {seed};
    for (uint32_t i = 0; i < chosen; i++) {
        dist_item *other = items + i + queens_random_below(&random, count - i), item = *other;
        *other = items[i];
        items[i] = item;
    }
}

typedef struct {
    const dist_sample_order *order;
    dist_sample *sample;
    dist_job job;
    double started;
} sampler;

static void take(void *context, const dist_result *result) {
    const sampler *self = context;
    dist_sample *sample = self->sample;
    sample->solutions[result->position] = (double)result->count;
    sample->seconds[result->position] = result->core_seconds;
    sample->sum += result->count;
    while (sample->count < self->job.item_count && !isnan(sample->seconds[sample->count]))
        sample->count++;
}

static bool tick(void *context, dist_error *error) {
    (void)error;
    sampler *self = context;
    const dist_sample_order *order = self->order;
    if (self->sample->count >= self->sample->needed)
        self->job.deadline = self->started + order->seconds;
    double left = self->started + order->seconds - dist_now();
    if (order->show) order->show(order->context, self->sample, left >= 0 ? left : NAN);
    return true;
}

static void draw(sampler *self, uint32_t workers) {
    /* More would not narrow the intervals by any amount that matters. */
    enum { MOST = 1 << 20 };
    dist_sample *sample = self->sample;
    uint32_t tasks = (uint32_t)self->order->plan->tasks, drawn = tasks < MOST ? tasks : MOST;
    sample->needed = workers < DIST_LEAST_SAMPLE ? DIST_LEAST_SAMPLE : workers;
    if (sample->needed > drawn) sample->needed = drawn;
    sample->items = dist_allocate(tasks, sizeof *sample->items);
    sample->solutions = dist_allocate(drawn, sizeof *sample->solutions);
    sample->seconds = dist_allocate(drawn, sizeof *sample->seconds);
    for (uint32_t task = 0; task < tasks; task++) sample->items[task].task = task;
    for (uint32_t i = 0; i < drawn; i++) sample->seconds[i] = NAN;
    dist_shuffle(sample->items, tasks, drawn, self->order->seed);
    self->job.items = sample->items;
    self->job.item_count = drawn;
}

bool dist_sample_take(const dist_team *team, const dist_sample_order *order, dist_sample *sample,
                      dist_error *error) {
    *sample = (dist_sample){0};
    sampler self = {
        .order = order,
        .sample = sample,
        .job = {
            .plan = order->plan, .isa = order->isa, .take = take, .tick = tick, .context = &self}};
    if (dist_rank() == 0) draw(&self, (uint32_t)team->all_threads);
    self.started = dist_now();
    self.job.deadline = self.started + fmax(order->seconds, order->most_seconds);
    dist_ending ending = dist_run(team, &self.job, error);
    return ending == DIST_RUN_FINISHED || ending == DIST_RUN_TIMED_OUT;
}

void dist_sample_free(dist_sample *sample) {
    free(sample->items);
    free(sample->solutions);
    free(sample->seconds);
    *sample = (dist_sample){0};
}
