#include "tests/unit.h"

#include <stdlib.h>
#include <string.h>

#include "emu/z80/machine.h"
#include "kernel/board/list.h"

enum { MOST_BOARDS = 14200 };

typedef struct {
    int n;
    size_t count, limit;
    uint8_t boards[MOST_BOARDS][Z80_MAX_N];
} collection;

static z80_image image;
static collection seen, listed;

static bool collect(void *context, const uint8_t *columns) {
    collection *into = context;
    assert_true(into->count < MOST_BOARDS);
    memcpy(into->boards[into->count++], columns, (size_t)into->n);
    return into->count != into->limit;
}

static bool collect_listed(const uint8_t *columns, int n, void *context) {
    (void)n;
    return collect(context, columns);
}

static z80_result run_and_list(int n, size_t run_limit, size_t list_limit) {
    seen = (collection){.n = n, .limit = run_limit};
    listed = (collection){.n = n, .limit = list_limit};
    queens_problem problem = queens_whole_board(n);
    queens_list(&problem, collect_listed, &listed);
    z80_result result =
        z80_run(&image, &(z80_settings){.n = n, .on_board = collect, .context = &seen});
    assert_int_equal(result.boards, listed.count);
    assert_memory_equal(seen.boards, listed.boards, sizeof seen.boards);
    return result;
}

static void records_every_board_within_its_workspace_and_stack(void **state) {
    const char *sanitize = getenv("QUEENS_SANITIZE");
    for (int n = 1; n <= (sanitize && *sanitize == '1' ? 10 : Z80_MAX_N); n++) {
        z80_image_builtin(&image, n, Z80_COUNT_ALL);
        z80_result result = run_and_list(n, 0, 0);
        assert_int_equal(result.ending, Z80_HALTED);
        assert_int_equal(result.count, listed.count);
        assert_int_equal(result.flags_set, 0);
        assert_int_equal(result.workspace_n, n);
        assert_in_range(result.stack_bytes, listed.count ? 4 * n + 4 : 1, 4 * n + 4);
        if (listed.count)
            assert_memory_equal(result.last_board, listed.boards[listed.count - 1], Z80_MAX_N);
    }
}

static void the_variant_stops_with_the_first_board_still_marked(void **state) {
    for (int n = 1; n <= Z80_MAX_N; n++) {
        z80_image_builtin(&image, n, Z80_STOP_AT_FIRST);
        z80_result result = run_and_list(n, 0, 1);
        assert_int_equal(result.ending, Z80_HALTED);
        assert_int_equal(result.count, listed.count);
        assert_int_equal(result.flags_set, listed.count * Z80_TABLES * n);
        assert_int_equal(result.workspace_n, n);
        assert_in_range(result.stack_bytes, 1, 4 * n + 4);
    }
}

static void the_first_contents_of_ram_do_not_matter(void **state) {
    for (z80_variant variant = Z80_COUNT_ALL; variant <= Z80_STOP_AT_FIRST; variant++) {
        z80_image_builtin(&image, 8, variant);
        memset(image.memory + Z80_WORKSPACE, 0xFF, Z80_MEMORY_BYTES - Z80_WORKSPACE);
        z80_result result = run_and_list(8, 0, variant == Z80_STOP_AT_FIRST);
        assert_int_equal(result.count, listed.count);
    }
}

static void a_visitor_can_end_the_run(void **state) {
    z80_image_builtin(&image, 8, Z80_COUNT_ALL);
    assert_int_equal(run_and_list(8, 5, 5).ending, Z80_STOPPED);
}

static void the_step_limit_is_exact(void **state) {
    z80_image_builtin(&image, 4, Z80_COUNT_ALL);
    uint64_t steps = z80_run(&image, &(z80_settings){.n = 4}).steps;
    assert_int_equal(z80_run(&image, &(z80_settings){.n = 4, .max_steps = steps}).ending,
                     Z80_HALTED);
    assert_int_equal(z80_run(&image, &(z80_settings){.n = 4, .max_steps = steps - 1}).ending,
                     Z80_OUT_OF_STEPS);
}

static void a_stack_that_starts_at_the_top_of_memory_is_measured(void **state) {
    image = (z80_image){{0x31, 0, 0, 0xC5, 0xC5, 0xC1, 0x76}}; /* LD SP,0; PUSH twice; POP; HALT */
    assert_int_equal(z80_run(&image, &(z80_settings){.n = 8}).stack_bytes, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(records_every_board_within_its_workspace_and_stack),
        cmocka_unit_test(the_variant_stops_with_the_first_board_still_marked),
        cmocka_unit_test(the_first_contents_of_ram_do_not_matter),
        cmocka_unit_test(a_visitor_can_end_the_run),
        cmocka_unit_test(the_step_limit_is_exact),
        cmocka_unit_test(a_stack_that_starts_at_the_top_of_memory_is_measured),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
