#include "dist/replay.h"

#include <math.h>
#include <stdlib.h>

#include "dist/policy.h"
#include "dist/ranks.h"

typedef struct {
    double time;
    enum { TASK_ENDS, REQUEST_IS_SERVED, BATCH_ARRIVES, REPORT_IS_DUE } kind;
    uint32_t rank, task;
} event;

/* Tasks first..first+count-1. */
typedef struct {
    uint32_t first, count;
    dist_supply supply;
} batch;

#define NO_TASK UINT32_MAX

typedef struct {
    dist_demand demand, asked;
    dist_supply supply;
    batch answer;
    uint32_t running, results;
    uint32_t first_waiting, last_waiting; /* a list, linked through `next_waiting` */
    bool awaits_batch, has_timer;
    double last_report;
} rank_state;

typedef struct {
    dist_cluster cluster;
    const float *task_seconds;
    uint32_t *next_waiting;
    rank_state *ranks;
    event *heap;
    size_t events;
    double now, clerk_free, next_save, clerk_busy;
    uint32_t dealt;
    dist_supply supply;
    dist_replay outcome;
} world;

static void schedule(world *self, event next) {
    size_t at = self->events++;
    for (; at && self->heap[(at - 1) / 2].time > next.time; at = (at - 1) / 2)
        self->heap[at] = self->heap[(at - 1) / 2];
    self->heap[at] = next;
}

static event earliest(world *self) {
    event *heap = self->heap, first = heap[0], last = heap[--self->events];
    size_t at = 0;
    for (size_t child = 1; child < self->events; at = child, child = 2 * at + 1) {
        child += child + 1 < self->events && heap[child + 1].time < heap[child].time;
        if (heap[child].time >= last.time) break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
}

/* Gives rank 0's clerk some work that arrives at `arrival`, and returns when it will be done. */
static double occupy_clerk(world *self, double arrival, double seconds) {
    double start = fmax(self->clerk_free, arrival);
    if (start >= self->next_save) {
        double saves = floor(start - self->next_save) + 1;
        double last_save = fmax(self->next_save + saves - 1, self->clerk_free);
        start = fmax(start, last_save + self->cluster.save_seconds);
        self->next_save += saves;
        self->clerk_busy += saves * self->cluster.save_seconds;
    }
    self->clerk_busy += seconds;
    return self->clerk_free = start + seconds;
}

static batch deal(world *self, dist_demand demand) {
    uint32_t count = dist_batch_size(demand, self->supply);
    self->dealt += count;
    self->supply.remaining -= count;
    return (batch){self->dealt - count, count, self->supply};
}

static void receive(world *self, rank_state *rank, batch tasks) {
    for (uint32_t task = tasks.first; task < tasks.first + tasks.count; task++) {
        bool is_alone = rank->demand.held++ == rank->running;
        *(is_alone ? &rank->first_waiting : self->next_waiting + rank->last_waiting) = task;
        rank->last_waiting = task;
    }
    rank->supply = tasks.supply;
    rank->awaits_batch = false;
}

static void start_tasks(world *self, uint32_t index) {
    rank_state *rank = self->ranks + index;
    for (; rank->running < rank->demand.threads; rank->running++) {
        if (index == 0 && dist_should_ask(rank->demand, self->supply))
            receive(self, rank, deal(self, rank->demand));
        if (rank->running == rank->demand.held) return;
        uint32_t task = rank->first_waiting;
        rank->first_waiting = self->next_waiting[task];
        schedule(self, (event){self->now + self->task_seconds[task], TASK_ENDS, index, task});
    }
}

static void send_report(world *self, uint32_t index, bool asks) {
    rank_state *rank = self->ranks + index;
    const dist_cluster *cluster = &self->cluster;
    uint32_t results = rank->results < DIST_REPORT_RESULTS ? rank->results : DIST_REPORT_RESULTS;
    double served =
        occupy_clerk(self, self->now + cluster->latency,
                     (index ? cluster->message_seconds : 0) + results * cluster->record_seconds);
    rank->results -= results;
    rank->last_report = self->now;
    self->outcome.messages += index != 0;
    self->outcome.records += results;
    if (!asks) return;
    rank->awaits_batch = true;
    rank->asked = rank->demand;
    schedule(self, (event){served, REQUEST_IS_SERVED, index, NO_TASK});
}

static void report(world *self, uint32_t index) {
    rank_state *rank = self->ranks + index;
    if (index && !rank->awaits_batch && dist_should_ask(rank->demand, rank->supply))
        send_report(self, index, true);
    while (dist_should_report(rank->demand, rank->results, self->now - rank->last_report))
        send_report(self, index, false);
    if (!rank->results || rank->has_timer) return;
    rank->has_timer = true;
    double due = rank->last_report + dist_report_seconds + self->cluster.latency;
    schedule(self, (event){nextafter(due, INFINITY), REPORT_IS_DUE, index, NO_TASK});
}

static void happen(world *self, event what) {
    rank_state *rank = self->ranks + what.rank;
    self->now = what.time;
    switch (what.kind) {
    case TASK_ENDS:
        rank->running--;
        rank->results++;
        dist_demand_finish_task(&rank->demand, self->task_seconds[what.task]);
        self->outcome.core_seconds += self->task_seconds[what.task];
        break;
    case REQUEST_IS_SERVED:
        rank->answer = deal(self, rank->asked);
        schedule(self,
                 (event){self->now + self->cluster.latency, BATCH_ARRIVES, what.rank, NO_TASK});
        return;
    case BATCH_ARRIVES:
        receive(self, rank, rank->answer);
        break;
    case REPORT_IS_DUE:
        rank->has_timer = false;
        break;
    }
    start_tasks(self, what.rank);
    report(self, what.rank);
}

dist_replay dist_replay_count(const float *task_seconds, uint32_t tasks, dist_cluster cluster) {
    uint32_t ranks = (cluster.workers + cluster.threads - 1) / cluster.threads;
    world self = {.cluster = cluster,
                  .task_seconds = task_seconds,
                  .next_waiting = dist_allocate(tasks, sizeof(uint32_t)),
                  .ranks = dist_allocate(ranks, sizeof(rank_state)),
                  /* A task for each worker, and a request and a timer for each rank. */
                  .heap = dist_allocate(cluster.workers + 2 * (size_t)ranks, sizeof(event)),
                  .next_save = 1,
                  .supply = {tasks, cluster.workers, true}};
    for (uint32_t index = 0; index < ranks; index++) {
        uint32_t left = cluster.workers - index * cluster.threads;
        self.ranks[index].demand.threads = left < cluster.threads ? left : cluster.threads;
        self.ranks[index].supply = self.supply;
        start_tasks(&self, index);
        report(&self, index);
    }
    while (self.outcome.records < tasks) happen(&self, earliest(&self));
    dist_replay outcome = self.outcome;
    outcome.wall_seconds = self.clerk_free + cluster.save_seconds;
    outcome.efficiency = outcome.core_seconds / (outcome.wall_seconds * cluster.workers);
    outcome.rank_0_load = (self.clerk_busy + cluster.save_seconds) / outcome.wall_seconds;
    free(self.heap);
    free(self.ranks);
    free(self.next_waiting);
    return outcome;
}

float *dist_spread_sample(const dist_sample *sample, uint32_t tasks, uint64_t seed) {
    enum { NEIGHBORS = 8 };
    float *seconds = dist_allocate(tasks, sizeof *seconds);
    float *in_order = dist_allocate(sample->count, sizeof *in_order);
    for (uint32_t task = 0; task < tasks; task++) seconds[task] = NAN;
    for (uint32_t i = 0; i < sample->count; i++)
        seconds[sample->items[i].task] = (float)sample->seconds[i];
    for (uint32_t task = 0, known = 0; task < tasks; task++)
        if (!isnan(seconds[task])) in_order[known++] = seconds[task];
    queens_random random = {seed};
    for (uint32_t task = 0, before = 0; task < tasks; task++) {
        if (!isnan(seconds[task])) {
            before++;
            continue;
        }
        uint32_t from = before > NEIGHBORS / 2 ? before - NEIGHBORS / 2 : 0;
        uint32_t to =
            before + NEIGHBORS / 2 < sample->count ? before + NEIGHBORS / 2 : sample->count;
        seconds[task] = in_order[from + queens_random_below(&random, to - from)];
    }
    free(in_order);
    return seconds;
}
