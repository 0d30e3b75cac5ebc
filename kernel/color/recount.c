#include "kernel/color/recount.h"

typedef struct {
    const color_symmetry *symmetry;
    const color_even_rows *rows;
    queens_count total;
} weighing;

static void weigh(uint32_t white_columns, void *context) {
    weighing *scales = context;
    const color_symmetry *symmetry = scales->symmetry;
    scales->total += color_columns_weight(symmetry, scales->rows,
                                          symmetry->line[EVEN][color_unweave(white_columns, EVEN)],
                                          symmetry->line[ODD][color_unweave(white_columns, ODD)]);
}

queens_status color_recount_unit(backtrack_search *search, const queens_worker_settings *settings,
                                 const color_symmetry *symmetry, color_band band, int odd_rows,
                                 queens_count *count) {
    weighing scales = {symmetry, band.rows, 0};
    uint32_t white_rows = color_weave(band.rows->set, band.layer->odd_rows[odd_rows]);
    queens_problem squares = symmetry->problem;
    for (int row = 0; row < squares.n; row++) {
        uint32_t white_squares = 0x55555555U << row % 2;
        squares.allowed[row] &= white_rows >> row & 1 ? white_squares : ~white_squares;
    }
    queens_status status = backtrack_search_watch(search, settings, &squares,
                                                  &(backtrack_watcher){white_rows, weigh, &scales});
    if (status == QUEENS_OK)
        *count = scales.total * band.rows->weight * color_cut_weight(band.rows->odd_rows, odd_rows);
    return status;
}
