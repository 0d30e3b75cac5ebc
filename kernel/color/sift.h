/* Drops the placements that stand on one or two diagonals, written over the vector primitives. */
#include "kernel/bits.h"
#include "kernel/color/stream.h"

/* Nonzero in the lanes where some nibble of the code is the crossing's. */
static inline words on_diagonal(words code, color_crossing crossing) {
    words differ = (code ^ crossing.columns) | crossing.misses;
    return (differ - 0x11111111) & ~differ;
}

static inline __attribute__((always_inline)) void
sift_by(const color_part *in, color_part *out, color_crossing one, color_crossing two, bool both) {
    const uint32_t *code = in->code, *rest = in->rest, all = first_bits(WORD_LANES);
    uint32_t *out_code = out->code, *out_rest = out->rest;
    ptrdiff_t size = 0;
    out->buckets = in->buckets;
    out->start[0] = 0;
    for (int bucket = 0; bucket < in->buckets; bucket++) {
        ptrdiff_t at = in->start[bucket], end = in->start[bucket + 1];
        uint32_t dead = 0;
        for (; at < end; at += WORD_LANES) {
            words codes = *(const words *)(code + at), on = on_diagonal(codes, one);
            if (both) on |= on_diagonal(codes, two);
            dead = all ^ words_zero_mask(on & 0x88888888);
            words_store_except(out_rest + size, *(const words *)(rest + at), dead);
            words_store_except(out_code + size, codes, dead);
            size += WORD_LANES - count_bits(dead);
        }
        size -= count_bits((all ^ dead) >> (WORD_LANES - (at - end))); /* lanes past the end */
        out->start[bucket + 1] = (int)size;
    }
}

static void sift(const color_part *in, color_part *out, const color_crossing *crossing, int count) {
    if (count == 2)
        sift_by(in, out, crossing[0], crossing[1], true);
    else
        sift_by(in, out, crossing[0], crossing[0], false);
}
