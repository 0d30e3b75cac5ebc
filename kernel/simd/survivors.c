#include "kernel/simd/survivors.h"

/* The (i+1)th zero of m is bit number p, where p of the masks 1, 3, 7, ... hold at most i zeros. */
#define HOLDS_FEW(m, i, low) (__builtin_popcount(~(m) & (low)) <= (i))
#define ZERO(m, i)                                                                        \
    (HOLDS_FEW(m, i, 1) + HOLDS_FEW(m, i, 3) + HOLDS_FEW(m, i, 7) + HOLDS_FEW(m, i, 15) + \
     HOLDS_FEW(m, i, 31) + HOLDS_FEW(m, i, 63) + HOLDS_FEW(m, i, 127))
#define ROW(m)                                                                              \
    {                                                                                       \
        ZERO(m, 0), ZERO(m, 1), ZERO(m, 2), ZERO(m, 3), ZERO(m, 4), ZERO(m, 5), ZERO(m, 6), \
            ZERO(m, 7)                                                                      \
    }
#define ROWS_4(m) ROW(m), ROW((m) + 1), ROW((m) + 2), ROW((m) + 3)
#define ROWS_16(m) ROWS_4(m), ROWS_4((m) + 4), ROWS_4((m) + 8), ROWS_4((m) + 12)
#define ROWS_64(m) ROWS_16(m), ROWS_16((m) + 16), ROWS_16((m) + 32), ROWS_16((m) + 48)

_Alignas(32) const uint32_t queens_survivors[256][8] = {ROWS_64(0), ROWS_64(64), ROWS_64(128),
                                                        ROWS_64(192)};
