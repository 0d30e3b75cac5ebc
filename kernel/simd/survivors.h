/* The table that stands in for a compress instruction on AVX2 and NEON. */
#ifndef QUEENS_KERNEL_SIMD_SURVIVORS_H
#define QUEENS_KERNEL_SIMD_SURVIVORS_H

#include <stdint.h>

/* Row m starts with the numbers, in ascending order, of the bits that are 0 in the byte m. */
extern _Alignas(32) const uint32_t queens_survivors[256][8];

#endif
