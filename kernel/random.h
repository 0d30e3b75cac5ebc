/* A small seeded generator, Steele, Lea and Flood's SplitMix64. A seed gives the same numbers on
 * every machine: `queens_random random = {seed};`. */
#ifndef QUEENS_KERNEL_RANDOM_H
#define QUEENS_KERNEL_RANDOM_H

#include <stdint.h>

typedef struct {
    uint64_t state;
} queens_random;

static inline uint64_t queens_random_next(queens_random *random) {
    uint64_t bits = random->state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

/* A number in 0..bound-1, for bound > 0. Its bias is below bound / 2^64. */
static inline uint64_t queens_random_below(queens_random *random, uint64_t bound) {
    return (uint64_t)(__extension__(unsigned __int128) queens_random_next(random) * bound >> 64);
}

#endif
