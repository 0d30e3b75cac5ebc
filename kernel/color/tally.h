/* The byte-lane tally, for colors with many pairs, written over the vector primitives.
 *
 * The lanes of a nibble share a line. So a placement of the stream counts the spared lanes of each
 * nibble, and adds them to its own line's byte counters: no branch and no scatter. After each
 * bucket the counters are transposed and added to the table. */
#include "kernel/color/spared.h"

static inline __attribute__((always_inline)) void
count_bucket(color_scanner *scanner, const color_part *part, int bucket, int look_ups) {
    const uint32_t *code = part->code, *rest = part->rest;
    for (ptrdiff_t i = part->start[bucket], end = part->start[bucket + 1]; i < end; i++) {
        lane_bits lanes = spared_lanes(scanner, code[i], 0, look_ups);
        bytes *counter = vectors_of(scanner->counter[(rest[i] >> COLOR_LINE_SHIFT) % COLOR_BUCKET]);
        for (int v = 0; v < BLOCK_VECTORS; v++, counter += 2) {
            counter[0] = bytes_add_saturated(counter[0], bytes_count_low(lanes.vector[v]));
            counter[1] = bytes_add_saturated(counter[1], bytes_count_high(lanes.vector[v]));
        }
    }
}

static inline void weave_bytes(bytes out[16], const bytes in[16]) {
    for (int i = 0; i < 8; i++) {
        out[2 * i] = bytes_weave_low(in[i], in[i + 8]);
        out[2 * i + 1] = bytes_weave_high(in[i], in[i + 8]);
    }
}

/* Moves a bucket's counters into the table. False if a counter or a cell has overflowed. */
static inline bool flush(color_scanner *scanner, const color_block *block, int bucket) {
    enum { SLABS = COLOR_BUCKET / 16, SIXTEENS = sizeof(bytes) / 16 };
    int lines = scanner->class->lines - bucket * COLOR_BUCKET;
    int slabs = lines < COLOR_BUCKET ? (lines + 15) / 16 : SLABS;
    uint16_t *cells = scanner->table->cell + bucket * COLOR_BUCKET;
    bytes highest = {0};
    cell_lanes cell_bits = {0};
    for (int v = 0; v / 2 * 2 * (int)sizeof(bytes) < block->size; v++) {
        bytes turned[SLABS][16];
        for (int slab = 0; slab < slabs; slab++) {
            bytes x[16], y[16];
            for (int i = 0; i < 16; i++) {
                bytes *counter = vectors_of(scanner->counter[16 * slab + i]) + v;
                x[i] = *counter;
                highest = bytes_max(highest, x[i]);
                *counter = (bytes){0};
            }
            weave_bytes(y, x), weave_bytes(x, y), weave_bytes(y, x), weave_bytes(turned[slab], y);
        }
        int first = v / 2 * 2 * (int)sizeof(bytes) + v % 2;
        for (int i = 0; i < (int)sizeof(bytes) && first + 2 * i < block->size; i++) {
            uint16_t *line = cells + block->cells[first + 2 * i];
            __builtin_prefetch(line + COLOR_BUCKET, 1, 2);
            __builtin_prefetch(line + COLOR_BUCKET * 3 / 2, 1, 2);
            for (int slab = 0; slab < slabs; slab++)
                cell_bits |= cells_add(line + 16 * slab, (const uint8_t *)turned[slab] +
                                                             16 * (i % 16 * SIXTEENS + i / 16));
        }
    }
    uint8_t counter = 0;
    uint16_t cell = 0;
    for (size_t i = 0; i < sizeof highest; i++)
        counter = highest[i] > counter ? highest[i] : counter;
    for (size_t i = 0; i < sizeof cell_bits / 2; i++) cell |= cell_bits[i];
    scanner->table->has_pairs |= counter != 0;
    return counter < scanner->counter_limit && !(cell >> scanner->table->cell_bits);
}

static bool tally(color_scanner *scanner, const color_block *block, const color_part *part) {
    int look_ups = prepare_look_ups(scanner, block, part->avoided);
    for (int bucket = 0; bucket < part->buckets; bucket++) {
        if (part->start[bucket] == part->start[bucket + 1]) continue;
        if (look_ups == 1) count_bucket(scanner, part, bucket, 1);
        if (look_ups == 2) count_bucket(scanner, part, bucket, 2);
        if (look_ups == 3) count_bucket(scanner, part, bucket, 3);
        if (look_ups == 4) count_bucket(scanner, part, bucket, 4);
        if (!flush(scanner, block, bucket)) return false;
    }
    return true;
}
