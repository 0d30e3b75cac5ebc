/* The vector code of both engines, compiled once for each instruction set. */
#ifndef QUEENS_KERNEL_SIMD_KERNELS_H
#define QUEENS_KERNEL_SIMD_KERNELS_H

#include "kernel/backtrack/search.h"
#include "kernel/simd/isa.h"

typedef struct queens_kernels {
    void (*search_pass)(backtrack_search *search, int level);
} queens_kernels;

extern const queens_kernels queens_portable_kernels, queens_avx2_kernels;

/* NULL if this build or this processor lacks the instruction set. */
const queens_kernels *queens_kernels_for(queens_isa isa);

#endif
