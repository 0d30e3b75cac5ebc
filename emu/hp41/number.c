#include "emu/hp41/number.h"

#include <assert.h>
#include <stdlib.h>

enum { TAG_BIAS = 100, LEADING = HP41_DIGITS - 1, MAX_SHIFT = 20 };

static const int64_t tens[] = {1,       10,       100,       1000,       10000,      100000,
                               1000000, 10000000, 100000000, 1000000000, 10000000000};

hp41_wide hp41_power_of_ten(int exponent) {
    assert(exponent >= 0);
    hp41_wide power = tens[exponent % HP41_DIGITS];
    for (; exponent >= HP41_DIGITS; exponent -= HP41_DIGITS) power *= tens[HP41_DIGITS];
    return power;
}

hp41_decimal hp41_unpack(hp41_value number) {
    assert(hp41_is_number(number));
    hp41_decimal x = {number >> 8, 0};
    if (hp41_tag(number)) x.power = hp41_tag(number) - TAG_BIAS - LEADING;
    for (; x.digits && llabs(x.digits) < tens[LEADING]; x.power--) x.digits *= 10;
    return x;
}

static hp41_value shorten(hp41_wide digits, int power, bool rounds) {
    if (!digits) return 0;
    int sign = digits < 0 ? -1 : 1, excess = 0;
    digits *= sign;
    hp41_wide unit = 1;
    for (; digits >= unit * tens[HP41_DIGITS]; excess++) unit *= 10;
    int64_t kept = (int64_t)(excess ? (digits + (rounds ? unit / 2 : 0)) / unit : digits);
    power += excess;
    if (kept == tens[HP41_DIGITS]) kept /= 10, power++;
    for (; kept < tens[LEADING]; power--) kept *= 10;

    int exponent = power + LEADING;
    if (exponent > HP41_MAX_EXPONENT) return sign > 0 ? HP41_TOO_HIGH : HP41_TOO_LOW;
    if (exponent < -HP41_MAX_EXPONENT) return 0;
    if (exponent >= 0 && power <= 0 && kept % tens[-power] == 0)
        return HP41_WHOLE(sign * kept / tens[-power]);
    return HP41_WHOLE(sign * kept) + exponent + TAG_BIAS;
}

hp41_value hp41_pack(hp41_wide digits, int power) {
    return shorten(digits, power, true);
}

hp41_value hp41_fault_in(hp41_value y, hp41_value x) {
    if (hp41_tag(y) == HP41_FAULT) return y;
    if (hp41_tag(x) == HP41_FAULT) return x;
    return hp41_is_number(y) && hp41_is_number(x) ? 0 : HP41_NOT_A_NUMBER;
}

static hp41_value sum(hp41_value y, hp41_value x, bool rounds) {
    if (!y || !x) return y | x;
    hp41_decimal large = hp41_unpack(y), small = hp41_unpack(x);
    if (large.power < small.power) large = small, small = hp41_unpack(y);
    /* So far below the last digit, only the sign of the small term can matter. */
    int shift = large.power - small.power < MAX_SHIFT ? large.power - small.power : MAX_SHIFT;
    return shorten(large.digits * hp41_power_of_ten(shift) + small.digits, large.power - shift,
                   rounds);
}

hp41_value hp41_add_any(hp41_value y, hp41_value x) {
    hp41_value fault = hp41_fault_in(y, x);
    return fault ? fault : sum(y, x, true);
}

hp41_value hp41_negate_any(hp41_value x) {
    hp41_value fault = hp41_fault_in(x, x);
    return fault ? fault : HP41_WHOLE(-(x >> 8)) + hp41_tag(x);
}

hp41_value hp41_multiply(hp41_value y, hp41_value x) {
    hp41_value fault = hp41_fault_in(y, x);
    if (fault) return fault;
    hp41_decimal a = hp41_unpack(y), b = hp41_unpack(x);
    return hp41_pack((hp41_wide)a.digits * b.digits, a.power + b.power);
}

/* Rounding half away from zero looks at one more digit only, so a cut quotient rounds exactly. */
hp41_value hp41_divide(hp41_value y, hp41_value x) {
    enum { SHIFT = HP41_DIGITS + 1 };
    hp41_value fault = hp41_fault_in(y, x);
    if (fault) return fault;
    hp41_decimal a = hp41_unpack(y), b = hp41_unpack(x);
    if (!b.digits) return HP41_UNDEFINED;
    return hp41_pack(a.digits * hp41_power_of_ten(SHIFT) / b.digits, a.power - b.power - SHIFT);
}

hp41_value hp41_modulo(hp41_value y, hp41_value x) {
    hp41_value fault = hp41_fault_in(y, x);
    if (fault) return fault;
    hp41_decimal a = hp41_unpack(y), b = hp41_unpack(x);
    if (!b.digits) return y;
    if (a.power >= b.power) {
        for (a.digits %= b.digits; a.power > b.power; a.power--)
            a.digits = a.digits * 10 % b.digits;
        if (a.digits && (a.digits < 0) != (b.digits < 0)) a.digits += b.digits;
        return hp41_pack(a.digits, a.power);
    }
    return y && (y < 0) != (x < 0) ? hp41_add(y, x) : y;
}

hp41_value hp41_integer_part(hp41_value x) {
    if (!hp41_is_number(x)) return hp41_fault_in(x, x);
    hp41_decimal a = hp41_unpack(x);
    if (a.power >= 0) return x;
    return -a.power > LEADING ? 0 : HP41_WHOLE(a.digits / tens[-a.power]);
}

hp41_value hp41_fraction(hp41_value x) {
    return hp41_subtract(x, hp41_integer_part(x));
}

int hp41_compare(hp41_value x, hp41_value y) {
    if (hp41_tag(x | y) && x && y && (x < 0) == (y < 0)) {
        hp41_decimal a = hp41_unpack(x), b = hp41_unpack(y);
        if (a.power != b.power) return (a.power > b.power) == (x > 0) ? 1 : -1;
        x = a.digits, y = b.digits;
    }
    return (x > y) - (x < y);
}

int hp41_fraction_digits(hp41_value number, int places) {
    hp41_value scaled = hp41_multiply(hp41_fraction(number), HP41_WHOLE(tens[places]));
    return (int)llabs(hp41_integer_part(scaled) >> 8);
}

hp41_value hp41_count(hp41_value counter, int direction, bool *is_done) {
    if (!hp41_is_number(counter)) return hp41_fault_in(counter, counter);
    int control = hp41_fraction_digits(counter, 5), step = control % 100 ? control % 100 : 1;
    hp41_value whole = sum(hp41_integer_part(counter), HP41_WHOLE(direction * step), false);
    *is_done = (hp41_compare(whole, HP41_WHOLE(control / 100)) > 0) == (direction > 0);
    hp41_value fraction = hp41_absolute(hp41_fraction(counter));
    return sum(whole, whole < 0 ? hp41_negate(fraction) : fraction, false);
}

/* The sign nybbles are 0 or 9, and a negative exponent is stored as 1000 plus itself. */
uint64_t hp41_to_bytes(hp41_value value) {
    if (!hp41_is_number(value)) return (uint64_t)value >> 8;
    if (!value) return 0;
    hp41_decimal x = hp41_unpack(value);
    int64_t decimal = (llabs(x.digits) + (x.digits < 0 ? 9 * tens[HP41_DIGITS] : 0)) * 1000 +
                      (x.power + LEADING + 1000) % 1000;
    uint64_t bytes = 0;
    for (int shift = 0; decimal; shift += 4, decimal /= 10)
        bytes |= (uint64_t)(decimal % 10) << shift;
    return bytes;
}

hp41_value hp41_from_bytes(uint64_t bytes) {
    int64_t decimal = 0;
    for (int shift = 52; shift >= 0; shift -= 4)
        decimal = decimal * 10 + (int)(bytes >> shift & 15);
    int64_t digits = decimal / 1000 % tens[HP41_DIGITS];
    int exponent = (int)((decimal + 500) % 1000) - 500;
    hp41_value number = hp41_pack(bytes >> 52 ? -digits : digits, exponent - LEADING);
    if (hp41_is_number(number) && hp41_to_bytes(number) == bytes) return number;
    return (hp41_value)(bytes << 8 | HP41_BYTES);
}
