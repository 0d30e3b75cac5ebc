#include "kernel/board/influence.h"

static bool on_board(const queens_influence *board, int row, int column) {
    return row >= 0 && row < board->n && column >= 0 && column < board->n;
}

static void spread(queens_influence *board, int row, int column, int change) {
    int n = board->n;
    uint8_t step = (uint8_t)change;
    for (int i = 0; i < n; i++) {
        int right = column + (i - row), left = column - (i - row);
        board->weight[row][i] += step;
        board->weight[i][column] += step;
        if (right >= 0 && right < n) board->weight[i][right] += step;
        if (left >= 0 && left < n) board->weight[i][left] += step;
    }
    /* All four lines passed through her own square, which nobody attacks. */
    board->weight[row][column] = 0;
}

bool queens_influence_place(queens_influence *board, int row, int column) {
    if (!on_board(board, row, column) || board->weight[row][column] || board->queen[row][column])
        return false;
    board->queen[row][column] = true;
    spread(board, row, column, +1);
    return true;
}

bool queens_influence_lift(queens_influence *board, int row, int column) {
    if (!on_board(board, row, column) || !board->queen[row][column]) return false;
    board->queen[row][column] = false;
    spread(board, row, column, -1);
    return true;
}

typedef struct {
    const queens_problem *problem;
    queens_solution_visitor *visit;
    queens_influence_watcher *watch;
    void *context;
    queens_influence board;
    uint8_t columns[QUEENS_MAX_N];
    bool given[QUEENS_MAX_N];
} walk;

static bool show(const walk *search, int row, int column) {
    return !search->watch || search->watch(&search->board, row, column, search->context);
}

/* False once a callback has asked to stop. */
static bool fill_from(walk *search, int row) {
    int n = search->board.n;
    if (row == n) return search->visit(search->columns, n, search->context);
    if (search->given[row]) return fill_from(search, row + 1);
    for (int column = 0; column < n; column++) {
        if (search->board.weight[row][column] || !(search->problem->allowed[row] >> column & 1))
            continue;
        queens_influence_place(&search->board, row, column);
        search->columns[row] = (uint8_t)column;
        if (!show(search, row, column) || !fill_from(search, row + 1)) return false;
        queens_influence_lift(&search->board, row, column);
        if (!show(search, row, column)) return false;
    }
    return true;
}

queens_status queens_influence_search(const queens_problem *problem, queens_solution_visitor *visit,
                                      queens_influence_watcher *watch, void *context) {
    if (!queens_problem_is_valid(problem)) return QUEENS_INVALID;
    walk search = {problem, visit, watch, context, .board = {.n = problem->n}};
    for (int row = 0; row < problem->n; row++) {
        if (!problem->allowed[row]) return QUEENS_OK;
        for (int column = 0; column < problem->n; column++) {
            if (problem->allowed[row] != UINT32_C(1) << column) continue;
            if (!queens_influence_place(&search.board, row, column)) return QUEENS_OK;
            search.given[row] = true;
            search.columns[row] = (uint8_t)column;
            if (!show(&search, row, column)) return QUEENS_STOPPED;
        }
    }
    return fill_from(&search, 0) ? QUEENS_OK : QUEENS_STOPPED;
}
