#include "kernel/board/list.h"
#include "kernel/published.h"
#include "tests/kernel/board/plain.h"

static solution_list found, expected;

static void lists_what_a_plain_search_finds_in_its_order(void **state) {
    queens_random random = {1};
    size_t solvable = 0;
    for (int i = 0; i < 600; i++) {
        queens_board board = random_board(&random);
        queens_problem problem = queens_board_problem(&board);
        plain_solve(&board, &expected);
        found.count = 0;
        assert_int_equal(queens_list(&problem, collect, &found), QUEENS_OK);
        assert_same_lists(&found, &expected);
        solvable += expected.count > 0;
        queens_board_destroy(&board);
    }
    assert_in_range(solvable, 100, 500);
}

static int compare(const void *one, const void *other) {
    return memcmp(one, other, PLAIN_MAX_N);
}

/* Whether turning or mirroring the board gives an earlier one of the list. */
static bool has_earlier_image(const solution_list *list, size_t index, int n) {
    uint8_t image[PLAIN_MAX_N] = {0}, next[PLAIN_MAX_N] = {0};
    memcpy(image, list->boards[index], PLAIN_MAX_N);
    for (int step = 0; step < 8; step++) {
        for (int row = 0; row < n; row++)
            if (step % 2)
                next[image[row]] = (uint8_t)row;
            else
                next[n - 1 - row] = image[row];
        memcpy(image, next, PLAIN_MAX_N);
        if (bsearch(image, list->boards, index, PLAIN_MAX_N, compare)) return true;
    }
    return false;
}

static void assert_lists_smallest(const queens_board *board) {
    static solution_list all;
    plain_solve(board, &all);
    expected.count = found.count = 0;
    for (size_t i = 0; i < all.count; i++)
        if (!has_earlier_image(&all, i, board->n)) collect(all.boards[i], board->n, &expected);
    queens_problem problem = queens_board_problem(board);
    assert_int_equal(queens_list_unique(&problem, collect, &found), QUEENS_OK);
    assert_same_lists(&found, &expected);
}

static void unique_keeps_the_smallest_of_each_class(void **state) {
    for (int n = 1; n <= PLAIN_MAX_N; n++) {
        queens_board board;
        queens_published published;
        assert_int_equal(queens_board_create(&board, n), QUEENS_OK);
        assert_lists_smallest(&board);
        assert_true(queens_published_counts(n, &published));
        assert_int_equal(found.count, (size_t)published.unique);
        queens_board_destroy(&board);
    }
}

static void unique_compares_only_completions_of_the_same_board(void **state) {
    queens_random random = {2};
    for (int i = 0; i < 200; i++) {
        queens_board board = random_board(&random);
        assert_lists_smallest(&board);
        queens_board_destroy(&board);
    }
}

static bool stop_at_five(const uint8_t *columns, int n, void *context) {
    return ++*(int *)context < 5;
}

static void a_visitor_can_stop_it(void **state) {
    queens_problem problem = queens_whole_board(16);
    int visits = 0;
    assert_int_equal(queens_list(&problem, stop_at_five, &visits), QUEENS_STOPPED);
    assert_int_equal(visits, 5);
    visits = 0;
    assert_int_equal(queens_list_unique(&problem, stop_at_five, &visits), QUEENS_STOPPED);
    assert_int_equal(visits, 5);
    problem.n = QUEENS_MAX_N + 1;
    assert_int_equal(queens_list(&problem, stop_at_five, &visits), QUEENS_INVALID);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_what_a_plain_search_finds_in_its_order),
        cmocka_unit_test(unique_keeps_the_smallest_of_each_class),
        cmocka_unit_test(unique_compares_only_completions_of_the_same_board),
        cmocka_unit_test(a_visitor_can_stop_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
