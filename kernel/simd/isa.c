#include "kernel/simd/isa.h"

const char *queens_isa_name(queens_isa isa) {
    static const char *const names[QUEENS_ISAS] = {"portable", "avx2", "avx512", "neon"};
    return names[isa];
}

bool queens_isa_available(queens_isa isa) {
    return isa == QUEENS_PORTABLE;
}

queens_isa queens_isa_best(void) {
    queens_isa best = QUEENS_PORTABLE;
    for (queens_isa isa = 0; isa < QUEENS_ISAS; isa++)
        if (queens_isa_available(isa)) best = isa;
    return best;
}
