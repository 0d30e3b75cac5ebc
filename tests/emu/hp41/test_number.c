#include <stdlib.h>

#include "kernel/random.h"
#include "tests/emu/hp41/bench.h"

typedef struct {
    const char *keys, *x;
} sample;

static void expect_all(const sample *samples) {
    for (; samples->keys; samples++) {
        load("RTN");
        bool has_failed = hp41_has_failed(type("%s", samples->keys));
        hp41_text x = hp41_value_text(calculator.registers[HP41_X]);
        if (has_failed ? !strstr(error.message, samples->x) : strcmp(x.text, samples->x) != 0)
            fail_msg("%s gives %s, not %s", samples->keys, has_failed ? error.message : x.text,
                     samples->x);
    }
}

static void arithmetic_is_decimal_and_rounds_half_away_from_zero(void **state) {
    expect_all((const sample[]){{".1 .2 + .3 -", "0"},
                                {"2 3 /", "0.6666666667"},
                                {"-2 3 /", "-0.6666666667"},
                                {"1 3 / 3 *", "0.9999999999"},
                                {"1000000000 .5 +", "1000000001"},
                                {"-1000000000 .5 -", "-1000000001"},
                                {"1000000000 .4999999999 +", "1000000000"},
                                {"9999999999 1 +", "1E10"},
                                {"-9999999999 6 -", "-1.000000001E10"},
                                {"1; 5E-11 -", "1"},
                                {"1; 5.000000001E-11 -", "0.9999999999"},
                                {"1E50 1E-50 -", "1E50"},
                                {"99999 99999 *", "9999800001"},
                                {"1E-99 10 /", "0"},
                                {"9.999999999E99 1E89 +", "9.999999999E99"},
                                {"9.999999999E99 5E89 +", "OUT OF RANGE"},
                                {"1 0 /", "DATA ERROR"},
                                {"0 CHS", "0"},
                                {"-2.75 INT", "-2"},
                                {"-2.75 FRC", "-0.75"},
                                {"-2.75 ABS", "2.75"},
                                {"1E-20 INT", "0"},
                                {"1E20 FRC", "0"},
                                {"0 SIGN", "1"},
                                {"-1E-9 SIGN", "-1"},
                                {"'A' ASTO X SIGN", "0"},
                                {0}});
}

static void mod_is_the_exact_floored_remainder(void **state) {
    expect_all((const sample[]){{"7 3 MOD", "1"},
                                {"-7 3 MOD", "2"},
                                {"7 -3 MOD", "-2"},
                                {"-7 -3 MOD", "-1"},
                                {"6 -3 MOD", "0"},
                                {"5 0 MOD", "5"},
                                {"1E99 7 MOD", "6"},
                                {"5.5 .4 MOD", "0.3"},
                                {"-1 30 MOD", "29"},
                                {"0 -.03 MOD", "0"},
                                {"0 -30 MOD", "0"},
                                {".01 30 MOD", "0.01"},
                                {0}});
}

static void counters_step_their_whole_part(void **state) {
    expect_all((const sample[]){{"-1.005 ISG X", "0.005"},
                                {"0.5 DSE X", "-1.5"},
                                {"1.00805 ISG X", "6.00805"},
                                {"3.00002 DSE X", "1.00002"},
                                {"-3.01 DSE X", "-4.01"},
                                {"9.999999999 ISG X", "108.9999999"},
                                {"1E-50 ISG X", "1"},
                                {"1E10 DSE X", "9999999999"},
                                {"9999999999 ISG X", "1E10"},
                                {"-9999999999 DSE X", "-1E10"},
                                {0}});
}

static void functions_give_their_rounded_values(void **state) {
    expect_all((const sample[]){{"2 SQRT", "1.414213562"},
                                {"20 SQRT", "4.472135955"},
                                {"1E-99 SQRT", "3.16227766E-50"},
                                {"-1 SQRT", "DATA ERROR"},
                                {"7 1/X", "0.1428571429"},
                                {"0 FACT", "1"},
                                {"69 FACT", "1.711224524E98"},
                                {"70 FACT", "OUT OF RANGE"},
                                {"1.5 FACT", "DATA ERROR"},
                                {"PI", "3.141592654"},
                                {"180 D-R", "3.141592654"},
                                {"150 12 %", "18"},
                                {"80 100 %CH", "25"},
                                {"-64 OCT", "-100"},
                                {"777 DEC", "511"},
                                {"18 DEC", "DATA ERROR"},
                                {"1073741824 OCT", "DATA ERROR"},
                                {"1.5125 HMS", "1.3045"},
                                {"-1.3045 HR", "-1.5125"},
                                {"1.4530 .2045 HMS+", "2.0615"},
                                {"2 .0001 HMS-", "1.5959"},
                                {"FIX 2 2.675 RND", "2.68"},
                                {"SCI 1 -1250 RND", "-1300"},
                                {"FIX 0 .4 RND", "0"},
                                {"2 S+ 4 S+ 9 S+ 6 S+ 9 S- MEAN", "4"},
                                {"2 S+ 4 S+ 6 S+ SDEV", "2"},
                                {"10 ENTER 1 S+ 20 ENTER 2 S+ MEAN X<>Y", "15"},
                                {"MEAN", "DATA ERROR"},
                                {"SREG 20 3 S+ RCL 21", "9"},
                                {"3 S+ CLS RCL 16", "0"},
                                {"SREG 314", "NONEXISTENT"},
                                {0}});
}

/* Measured on an HP-41CX. Doubles, or the true pi, give another last digit. */
static void degrees_use_the_calculators_own_pi(void **state) {
    expect_all((const sample[]){{"0.005196758555 R-D", "0.2977523323"},
                                {"0.1560196946 R-D", "8.939270021"},
                                {"0.9811082890 R-D", "56.2133642"},
                                {0}});
}

static hp41_value random_number(queens_random *random, int spread) {
    int64_t digits = (int64_t)queens_random_below(
        random, (uint64_t)hp41_power_of_ten(1 + (int)queens_random_below(random, HP41_DIGITS)));
    return hp41_pack(queens_random_below(random, 2) ? digits : -digits,
                     (int)queens_random_below(random, 2 * (uint64_t)spread + 1) - spread);
}

static long double approximately(hp41_value value) {
    return strtold(hp41_value_text(value).text, NULL);
}

/* A long double has some 18 digits, so it settles every rounding that is no near tie. */
static void expect_nearest(hp41_value result, long double nearly) {
    char low[32], high[32];
    snprintf(low, sizeof low, "%.9Le", nearly * (1 - 1e-14L));
    snprintf(high, sizeof high, "%.9Le", nearly * (1 + 1e-14L));
    if (!strcmp(low, high) && approximately(result) != strtold(low, NULL))
        fail_msg("%s is not %s", hp41_value_text(result).text, low);
}

static void random_results_are_the_nearest_ten_digits(void **state) {
    queens_random random = {41};
    for (int i = 0; i < 5000; i++) {
        hp41_value y = random_number(&random, 12), x = random_number(&random, 12);
        long double a = approximately(y), b = approximately(x);
        if ((a + b) * (a + b) > 1e-4L * a * a) expect_nearest(hp41_add(y, x), a + b);
        expect_nearest(hp41_multiply(y, x), a * b);
        if (x) expect_nearest(hp41_divide(y, x), a / b);
        assert_int_equal(hp41_compare(y, x), (a > b) - (a < b));
    }
}

static void numbers_survive_memory_and_text(void **state) {
    assert_int_equal(hp41_to_bytes(hp41_pack(-125, -5)), 0x91250000000997);
    queens_random random = {42};
    for (int i = 0; i < 5000; i++) {
        hp41_value number = random_number(&random, 89), read = 0;
        assert_int_equal(hp41_from_bytes(hp41_to_bytes(number)), number);
        hp41_text text = hp41_value_text(number);
        assert_string_equal(hp41_scan_number(text.text, &read), "");
        assert_int_equal(read, number);
    }
}

static void the_display_follows_its_mode(void **state) {
    static const sample samples[] = {{"1234.5", "1,234.5000"},
                                     {"FIX 0 8", "8."},
                                     {"FIX 0 CF 29 8", "8"},
                                     {"CF 28 1234.5", "1.234,5000"},
                                     {"FIX 9 123.456", "123.4560000"},
                                     {"FIX 2 -.005", "-0.01"},
                                     {"FIX 2 .001", "1.00E-3"},
                                     {"1E10", "1.0000E10"},
                                     {"SCI 2 99960", "1.00E5"},
                                     {"ENG 3 12345", "12.35E3"},
                                     {"ENG 0 .00012", "100.E-6"},
                                     {"SCI 1 9.99E99", "9.9E99"},
                                     {"SCI 2 0", "0.00E0"},
                                     {0}};
    for (const sample *s = samples; s->keys; s++) {
        load("RTN");
        type("%s VIEW X", s->keys);
        assert_string_equal(calculator.message.text, s->x);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_is_decimal_and_rounds_half_away_from_zero),
        cmocka_unit_test(mod_is_the_exact_floored_remainder),
        cmocka_unit_test(counters_step_their_whole_part),
        cmocka_unit_test(functions_give_their_rounded_values),
        cmocka_unit_test(degrees_use_the_calculators_own_pi),
        cmocka_unit_test(random_results_are_the_nearest_ten_digits),
        cmocka_unit_test(numbers_survive_memory_and_text),
        cmocka_unit_test(the_display_follows_its_mode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
