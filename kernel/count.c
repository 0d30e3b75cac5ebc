#include "kernel/count.h"

queens_count_text queens_count_format(queens_count count) {
    queens_count_text text = {{0}};
    int length = 1;
    for (queens_count rest = count; rest >= 10; rest /= 10) length++;
    for (; length--; count /= 10) text.digits[length] = (char)('0' + (int)(count % 10));
    return text;
}

bool queens_count_parse(const char *text, queens_count *count) {
    queens_count value = 0;
    if (!*text) return false;
    for (; *text; text++) {
        if (*text < '0' || *text > '9') return false;
        unsigned digit = (unsigned)(*text - '0');
        if (value > (~(queens_count)0 - digit) / 10) return false;
        value = value * 10 + digit;
    }
    *count = value;
    return true;
}
