/* Counts units: for a band and one set b, both colors' tables and their weighted dot product. The
 * lanes depend on the band alone, and are kept from call to call. */
#ifndef QUEENS_KERNEL_COLOR_UNITS_H
#define QUEENS_KERNEL_COLOR_UNITS_H

#include "kernel/color/counter.h"

/* Adds to `*count` the band's units with the layer's set b number `odd_rows`. */
queens_status color_count_units(color_counter *counter, color_band band, int odd_rows,
                                queens_count *count);

/* Adds to `*count` the unit of the white queens' rows, weighed by its column sets alone. `cuts` is
 * the layer's set a of the same rank. A table whose `is_filled` is true is taken as it is. */
queens_status color_count_rows(color_counter *counter, const color_even_rows *cuts,
                               uint32_t white_rows, bool is_filled[2], queens_count *count);

#endif
