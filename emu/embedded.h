/* A file that the build put into the program; see cmake/Embed.cmake. */
#ifndef QUEENS_EMU_EMBEDDED_H
#define QUEENS_EMU_EMBEDDED_H

#include <stddef.h>

typedef struct {
    const char *name;           /* without its folder; NULL ends a table */
    const unsigned char *bytes; /* followed by a 0, so that text is a C string */
    size_t size;                /* without that 0 */
} emu_embedded;

#endif
