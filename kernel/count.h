/* Counts of solutions. They have 128 bits because Q(29) exceeds 2^64. */
#ifndef QUEENS_KERNEL_COUNT_H
#define QUEENS_KERNEL_COUNT_H

#include <stdbool.h>

__extension__ typedef unsigned __int128 queens_count;

typedef struct {
    char digits[40];
} queens_count_text;

/* The count in decimal: `puts(queens_count_format(count).digits)`. */
queens_count_text queens_count_format(queens_count count);

/* Reads a string of decimal digits and nothing else. False if it is not one, or too large. */
bool queens_count_parse(const char *text, queens_count *count);

#endif
