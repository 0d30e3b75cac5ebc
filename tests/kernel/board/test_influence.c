#include "kernel/board/influence.h"
#include "tests/kernel/board/plain.h"

static void assert_weights_count_attackers(const queens_influence *board) {
    int n = board->n;
    for (int square = 0; square < n * n; square++) {
        int attackers = 0;
        for (int other = 0; other < n * n; other++)
            attackers += other != square && board->queen[other / n][other % n] &&
                         attacks(square / n, square % n, other / n, other % n);
        assert_int_equal(board->weight[square / n][square % n], attackers);
    }
}

static void each_square_holds_its_attackers_after_any_moves(void **state) {
    queens_random random = {3};
    for (int n = 1; n <= 9; n++) {
        queens_influence board = {.n = n};
        for (int move = 0; move < 300; move++) {
            int row = below(&random, n), column = below(&random, n);
            bool had_queen = board.queen[row][column], was_safe = !board.weight[row][column];
            assert_int_equal(queens_influence_place(&board, row, column), was_safe && !had_queen);
            if (had_queen || !was_safe)
                assert_int_equal(queens_influence_lift(&board, row, column), had_queen);
            assert_weights_count_attackers(&board);
        }
    }
}

static void squares_off_the_board_are_refused(void **state) {
    queens_influence board = {.n = QUEENS_MAX_N};
    assert_false(queens_influence_place(&board, -1, 0));
    assert_false(queens_influence_place(&board, 0, QUEENS_MAX_N));
    assert_false(queens_influence_lift(&board, QUEENS_MAX_N, 0));
    assert_true(queens_influence_place(&board, QUEENS_MAX_N - 1, QUEENS_MAX_N - 1));
    assert_weights_count_attackers(&board);
}

static void finds_what_a_plain_search_finds(void **state) {
    static solution_list found, expected;
    queens_random random = {4};
    for (int i = 0; i < 300; i++) {
        queens_board board = random_board(&random);
        queens_problem problem = queens_board_problem(&board);
        plain_solve(&board, &expected);
        found.count = 0;
        assert_int_equal(queens_influence_search(&problem, collect, NULL, &found), QUEENS_OK);
        assert_same_lists(&found, &expected);
        queens_board_destroy(&board);
    }
}

static bool go_on(const uint8_t *columns, int n, void *context) {
    return true;
}

static bool watch_first_queen(const queens_influence *board, int row, int column, void *context) {
    assert_true(board->queen[0][3]);
    assert_weights_count_attackers(board);
    *(int *)context += board->queen[row][column] ? 1 : -1;
    return true;
}

static void a_chosen_first_queen_is_never_lifted(void **state) {
    queens_problem problem = queens_whole_board(7);
    problem.allowed[0] = 1 << 3;
    int standing = 0;
    assert_int_equal(queens_influence_search(&problem, go_on, watch_first_queen, &standing),
                     QUEENS_OK);
    assert_int_equal(standing, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_square_holds_its_attackers_after_any_moves),
        cmocka_unit_test(squares_off_the_board_are_refused),
        cmocka_unit_test(finds_what_a_plain_search_finds),
        cmocka_unit_test(a_chosen_first_queen_is_never_lifted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
