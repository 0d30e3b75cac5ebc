/* Our five programs, on the inputs where the page's go wrong. Validation covers the rest. */
#include "kernel/board/check.h"
#include "kernel/board/formula.h"
#include "kernel/board/list.h"
#include "tests/emu/hp41/bench.h"

static int load_ours(void **state) {
    hp41_listing_builtin(&listing);
    return 0;
}

static int32_t column_of(int row) {
    assert_int_equal(hp41_tag(calculator.registers[row + 1]), 0);
    return (int32_t)(calculator.registers[row + 1] >> 8) - 1;
}

/* Starts a program on a calculator of this size, and answers its prompts with `numbers`. */
static hp41_state start(const char *label, int size, int n, const char *numbers) {
    clear_calculator();
    hp41_state state = type("SIZE %d XEQ \"%s\" %d R/S", size, label, n);
    char number[16];
    for (int used = 0; sscanf(numbers, "%15s%n", number, &used) == 1; numbers += used)
        state = type("%s R/S", number);
    return state;
}

static void expect_shown(hp41_state state, const char *message) {
    assert_int_equal(state, HP41_PROMPTING);
    assert_string_equal(calculator.message.text, message);
}

static void the_closed_form_is_the_librarys_for_every_size(void **state) {
    for (int n = 1; n < HP41_DEFAULT_SIZE; n++) {
        int32_t columns[HP41_DEFAULT_SIZE];
        clear_calculator();
        hp41_state ending = type("SIZE %d %d STO 00 XEQ \"2DNQ\"", n + 1, n);
        if (queens_formula(n, columns) != QUEENS_OK) {
            expect_shown(ending, " NO SOL");
            continue;
        }
        assert_int_equal(ending, HP41_READY);
        for (int row = 0; row < n; row++) assert_int_equal(column_of(row), columns[row]);
    }
}

static void sizes_that_are_no_whole_numbers_above_0_are_errors(void **state) {
    static const char *const labels[] = {"2DNQ", "QUEEN", "QUEEN2", "3DN2Q", "3DN2Q?"};
    static const char *const sizes[] = {"0", "-4", "4.5"};
    for (int i = 0; i < 15; i++) {
        clear_calculator();
        assert_int_equal(
            type("%s STO 00 XEQ \"%s\" %s R/S", sizes[i % 3], labels[i / 3], sizes[i % 3]),
            HP41_DATA_ERROR);
    }
}

static bool expect_next_completion(const uint8_t *columns, int n, void *context) {
    assert_int_equal(type("R/S"), HP41_READY);
    for (int row = 0; row < n; row++) assert_int_equal(column_of(row), columns[row]);
    return true;
}

static void queen_gives_exactly_the_completions_in_order(void **state) {
    static const char *const prefixes[] = {"", "7", "8", "1 3", "6 8 5", "6 8", "4 1 5 8 2 7 3"};
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++) {
        queens_problem problem = queens_whole_board(8);
        for (size_t at = 0; at < strlen(prefixes[i]); at += 2)
            problem.allowed[at / 2] = 1U << (prefixes[i][at] - '1');
        start("QUEEN", 9, 8, prefixes[i]);
        assert_int_equal(queens_list(&problem, expect_next_completion, NULL), QUEENS_OK);
        expect_shown(type("R/S"), " NO SOL");
        assert_register(0, "8");
    }
}

static void queen_keeps_a_whole_solution(void **state) {
    assert_int_equal(start("QUEEN", 5, 4, "2 4 1 3"), HP41_READY);
    assert_register(HP41_Y, "2413");
    expect_shown(type("R/S"), " NO SOL");
}

static void bad_queens_are_named(void **state) {
    static const char *const cases[][2] = {{"1 1", " BAD Q2"}, {"1 4 3", " BAD Q3"},
                                           {"9", " BAD Q1"},   {"2 0", " BAD Q2"},
                                           {"2.5", " BAD Q1"}, {"-1", " BAD Q1"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        start("QUEEN", 9, 8, cases[i][0]);
        expect_shown(type("R/S"), cases[i][1]);
    }
    expect_shown(start("QUEEN2", 7, 4, "1 2 1 4 1"), " BAD Q3");
    expect_shown(start("QUEEN2", 7, 4, "1 2 3 5 1"), " BAD Q4");
}

static void expect_swaps_to_solve(int n, const char *seed) {
    start("QUEEN2", n + 3, n, "");
    for (int row = 1; row <= n; row++) type("%d R/S", row);
    assert_int_equal(type("%s R/S", seed), HP41_READY);
    int32_t columns[32];
    for (int row = 0; row < n; row++) columns[row] = column_of(row);
    queens_verdict verdict = {0};
    queens_check_board(n, columns, &verdict);
    assert_true(verdict.solved);
}

static void swaps_end_from_seeds_that_trap_the_pages(void **state) {
    static const char *const seeds[] = {"0", "1", "2", "3",  "4",  "5",   "6",
                                        "7", "8", "9", "10", "-1", "1E20"};
    for (size_t i = 0; i < sizeof seeds / sizeof *seeds; i++) expect_swaps_to_solve(6, seeds[i]);
    expect_swaps_to_solve(7, "2");
    expect_swaps_to_solve(12, "9");
    expect_swaps_to_solve(8, "0");
    expect_swaps_to_solve(1, "1");
    expect_shown(start("QUEEN2", 5, 2, "1 2 1"), " NO SOL");
    expect_shown(start("QUEEN2", 6, 3, "1 2 3 1"), " NO SOL");
}

static void note_level(void *context, const char *display) {
    sprintf(strchr(context, 0), "%s ", display);
}

static void the_cube_can_be_shown_in_place_of_stored(void **state) {
    char shown[64] = "";
    clear_calculator();
    calculator.on_view = note_level;
    calculator.context = shown;
    assert_int_equal(type("SIZE 1 FIX 0 CF 29 SF 00 SF 01 3 STO 00 XEQ \"3DN2Q\""), HP41_READY);
    assert_string_equal(shown, "3 3 3 1 1 1 2 2 2 ");
}

static void the_cube_test_counts_pairs_and_refuses_levels_off_the_cube(void **state) {
    static const char *const pairs[] = {[7] = "63", "300", "294", "350", "0", "904"};
    for (int n = 7; n <= 12; n++) {
        clear_calculator();
        type("SIZE %d %d STO 00 XEQ \"3DN2Q\" XEQ \"3DN2Q?\"", n * n + 1, n);
        assert_register(HP41_X, pairs[n]);
    }
    static const char *const levels[] = {"0", "12", "100", "1.5"};
    for (int i = 0; i < 4; i++) {
        expect_shown(type("11 STO 00 XEQ \"3DN2Q\" %s STO 17 XEQ \"3DN2Q?\"", levels[i]),
                     " BAD LEVEL");
        assert_register(HP41_X, "-17");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_closed_form_is_the_librarys_for_every_size),
        cmocka_unit_test(sizes_that_are_no_whole_numbers_above_0_are_errors),
        cmocka_unit_test(queen_gives_exactly_the_completions_in_order),
        cmocka_unit_test(queen_keeps_a_whole_solution),
        cmocka_unit_test(bad_queens_are_named),
        cmocka_unit_test(swaps_end_from_seeds_that_trap_the_pages),
        cmocka_unit_test(the_cube_can_be_shown_in_place_of_stored),
        cmocka_unit_test(the_cube_test_counts_pairs_and_refuses_levels_off_the_cube),
    };
    return cmocka_run_group_tests(tests, load_ours, NULL);
}
