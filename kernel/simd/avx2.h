/* The vector primitives for AVX2; portable.h says what each does. */
#ifndef QUEENS_KERNEL_SIMD_AVX2_H
#define QUEENS_KERNEL_SIMD_AVX2_H

#include <stdint.h>

#include "kernel/simd/survivors.h"

enum { WORD_LANES = 8 };
typedef uint32_t words __attribute__((vector_size(32), aligned(4), may_alias));

static inline uint32_t words_zero_mask(words x) {
    return (uint32_t)_mm256_movemask_ps((__m256)(x == 0));
}

static inline void words_store_except(uint32_t *to, words x, uint32_t mask) {
    __m256i order = _mm256_load_si256((const __m256i *)queens_survivors[mask]);
    *(words *)to = (words)_mm256_permutevar8x32_epi32((__m256i)x, order);
}

#endif
