#include "emu/z80/image.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

#include "emu/embedded.h"
#include "emu/z80/hex.h"

extern const emu_embedded z80_programs[];

void z80_image_builtin(z80_image *image, int n, z80_variant variant) {
    assert(n >= 1 && n <= Z80_MAX_N);
    const emu_embedded *program = z80_programs + (int)variant * Z80_MAX_N + n - 1;
    memset(image, 0, sizeof *image);
    memcpy(image->memory, program->bytes, program->size);
}

static bool starts_with(const uint8_t *bytes, size_t size, const char *prefix) {
    return size >= strlen(prefix) && !memcmp(bytes, prefix, strlen(prefix));
}

/* A colon alone proves nothing, since it is also the opcode of LD A,(nn). */
static bool starts_with_record(const uint8_t *bytes, size_t size) {
    enum { HEAD = sizeof ":LLAAAATT" - 1 };
    if (size < HEAD || bytes[0] != ':') return false;
    for (int i = 1; i < HEAD; i++)
        if (!isxdigit(bytes[i])) return false;
    return true;
}

/* Code that uses the workspace has a zero byte in its address, so it is never taken for text. */
static bool is_text(const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        if (bytes[i] < ' ' && !isspace(bytes[i]) && bytes[i] != 0x1A) return false;
    return memchr(bytes, '\n', size) || memchr(bytes, '\r', size) || bytes[0] == ':';
}

bool z80_image_parse(z80_image *image, const uint8_t *bytes, size_t size, z80_image_error *error) {
    memset(image, 0, sizeof *image);
    error->line = 0;
    if (!size) return z80_refuse(error, "the file is empty");
    if (starts_with(bytes, size, "\xFF\xFE") || starts_with(bytes, size, "\xFE\xFF"))
        return z80_refuse(error, "the file is UTF-16; save it as ASCII or UTF-8");
    size_t mark = starts_with(bytes, size, "\xEF\xBB\xBF") ? 3 : 0;
    if (starts_with_record(bytes + mark, size - mark) || is_text(bytes, size))
        return z80_hex_parse(image, (const char *)bytes + mark, size - mark, error);
    if (size > Z80_MEMORY_BYTES)
        return z80_refuse(error, "a raw image of %zu bytes, but a Z80's memory holds %d", size,
                          Z80_MEMORY_BYTES);
    memcpy(image->memory, bytes, size);
    return true;
}
