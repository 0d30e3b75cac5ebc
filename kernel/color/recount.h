/* Counts a unit with the backtracking kernel, which shares no tables, lanes or streams with the
 * color engine: it finds each solution on the unit's squares, and weighs it by its column sets. */
#ifndef QUEENS_KERNEL_COLOR_RECOUNT_H
#define QUEENS_KERNEL_COLOR_RECOUNT_H

#include "kernel/backtrack/search.h"
#include "kernel/color/tiles.h"

/* The unit of the band's first set a and the layer's set b number `odd_rows`. */
queens_status color_recount_unit(backtrack_search *search, const queens_worker_settings *settings,
                                 const color_symmetry *symmetry, color_band band, int odd_rows,
                                 queens_count *count);

#endif
