/* Even shares of a plan's tasks, for jobs that do not talk to each other. */
#ifndef QUEENS_DIST_SHARD_H
#define QUEENS_DIST_SHARD_H

#include <stdbool.h>

#include "kernel/random.h"

typedef struct {
    int index, count; /* 0 of 1 is the whole plan */
} dist_shard;

/* Each block of `count` neighboring tasks, which cost about the same, gives one to each shard.
 * The blocks are rotated at random, since a fixed rotation would hand the heaviest of every block,
 * or one phase of a periodic pattern, to the same shard. Shards of different versions get merged,
 * so this rule must never change. */
static inline bool dist_shard_has(dist_shard shard, uint64_t task) {
    uint64_t count = (uint64_t)shard.count;
    queens_random block = {task / count};
    return (task + queens_random_below(&block, count)) % count == (uint64_t)shard.index;
}

#endif
