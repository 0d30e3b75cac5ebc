/* Catches what the code under test prints. glibc lets stdout and stderr be assigned. */
#ifndef QUEENS_TESTS_CLI_CAPTURE_H
#define QUEENS_TESTS_CLI_CAPTURE_H

#include <stdio.h>

static struct {
    FILE **stream, *original;
    char text[16384];
} captured;

static inline void capture_begin(FILE **stream) {
    captured.stream = stream;
    captured.original = *stream;
    *stream = fmemopen(captured.text, sizeof captured.text, "w+");
}

static inline const char *capture_end(void) {
    fclose(*captured.stream);
    *captured.stream = captured.original;
    return captured.text;
}

#endif
