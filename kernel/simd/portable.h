/* The vector primitives in plain C, which runs everywhere. This header also defines their meaning;
 * the other instruction sets' headers give the same names. Operators such as & and + come from
 * the vector extension of GCC and Clang. */
#ifndef QUEENS_KERNEL_SIMD_PORTABLE_H
#define QUEENS_KERNEL_SIMD_PORTABLE_H

#include <stdint.h>

/* ---- Lanes of 32 bits. ---- */

enum { WORD_LANES = 1 };
typedef uint32_t words __attribute__((vector_size(4), aligned(4), may_alias));

/* Bit i is set if lane i is zero. */
static inline uint32_t words_zero_mask(words x) {
    return x[0] == 0;
}

/* Stores the lanes that are not in the mask side by side. May write a whole vector. */
static inline void words_store_except(uint32_t *to, words x, uint32_t mask) {
    (void)mask;
    *to = x[0];
}

#endif
