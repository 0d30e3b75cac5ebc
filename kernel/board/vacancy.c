#include "kernel/board/vacancy.h"

#include <stdlib.h>

queens_status queens_vacancy_create(queens_vacancy *vacancy, const queens_board *board) {
    int32_t n = board->n;
    *vacancy = (queens_vacancy){.board = board};
    if (n < 1 || n > QUEENS_MAX_BOARD) return QUEENS_INVALID;
    vacancy->rows = calloc(6 * (size_t)n, sizeof *vacancy->rows);
    if (!vacancy->rows) return QUEENS_NO_MEMORY;
    vacancy->columns = vacancy->rows + n;
    vacancy->sums = vacancy->columns + n;
    vacancy->differences = vacancy->sums + 2 * (size_t)n;

    int32_t *is_taken = vacancy->columns;
    for (int32_t row = 0; row < n; row++) {
        int32_t column = board->columns[row];
        if (column == QUEENS_NO_QUEEN) {
            vacancy->rows[vacancy->count++] = row;
            continue;
        }
        if (column < 0 || column >= n) return QUEENS_INVALID;
        if (is_taken[column]++ || queens_vacancy_threats(vacancy, row, column))
            return QUEENS_NO_SOLUTION;
        queens_vacancy_mark(vacancy, row, column, +1);
    }
    /* The list overwrites only flags that it has passed. */
    for (int32_t column = 0, listed = 0; column < n; column++)
        if (!is_taken[column]) vacancy->columns[listed++] = column;
    return QUEENS_OK;
}

void queens_vacancy_destroy(queens_vacancy *vacancy) {
    free(vacancy->rows);
    *vacancy = (queens_vacancy){0};
}
