#include "kernel/board/formula.h"

/* Every case is made of knight's lines: one row down, two columns right, around the edge. */
static void knight_line(int32_t *columns, int32_t rows, int32_t start, int32_t width) {
    for (int32_t row = 0, column = start % width; row < rows; row++) {
        columns[row] = column;
        column += column + 2 < width ? 2 : 2 - width;
    }
}

/* Two lines of n / 2 queens, for even n. */
static void even_board(int32_t n, int32_t *columns) {
    int32_t half = n / 2;
    knight_line(columns, half, n % 3 ? half - 1 : 1, n);
    knight_line(columns + half, half, n % 3 ? half + 2 : 0, n);
}

queens_status queens_formula(int32_t n, int32_t *columns) {
    if (n < 1 || n > QUEENS_MAX_BOARD) return QUEENS_INVALID;
    if (n == 2 || n == 3) return QUEENS_NO_SOLUTION;
    if (n % 2 == 0) {
        even_board(n, columns);
    } else if (n % 3) {
        knight_line(columns, n, 2, n);
    } else {
        /* The even board leaves its main diagonal free, so a corner queen extends it. */
        columns[0] = 0;
        even_board(n - 1, columns + 1);
        for (int32_t row = 1; row < n; row++) columns[row]++;
    }
    return QUEENS_OK;
}

int queens_cube_obstacle(int32_t n) {
    for (int divisor = 2; divisor <= 7; divisor++)
        if (n % divisor == 0) return divisor;
    return 0;
}

void queens_cube_formula(int32_t n, int32_t *levels) {
    for (int32_t i = 1; i <= n; i++)
        for (int32_t j = 1; j <= n; j++) *levels++ = (3 * i + 5 * j - 1) % n;
}
