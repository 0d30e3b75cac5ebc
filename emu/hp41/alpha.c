/* The ALPHA register and the display. ALPHA has no memory of its own: it is the bytes of P, O, N
 * and M, in that order, with the text at the right end. */
#include <stdlib.h>
#include <string.h>

#include "emu/hp41/perform.h"

enum { REGISTER_BYTES = 7, ALL_BYTES = 4 * REGISTER_BYTES, STORED_CHARACTERS = 6 };

typedef struct {
    char bytes[ALL_BYTES];
    size_t start; /* of the text; ALL_BYTES if there is none */
} alpha_bytes;

static alpha_bytes load(const hp41_calculator *c) {
    alpha_bytes alpha = {.start = ALL_BYTES - HP41_ALPHA_LENGTH};
    char *to = alpha.bytes;
    for (int address = HP41_P; address >= HP41_M; address--) {
        uint64_t bytes = hp41_to_bytes(c->registers[address]);
        for (int i = REGISTER_BYTES - 1; i >= 0; i--) *to++ = (char)(bytes >> 8 * i);
    }
    while (alpha.start < ALL_BYTES && !alpha.bytes[alpha.start]) alpha.start++;
    return alpha;
}

static uint64_t joined(const char *bytes, size_t count) {
    uint64_t word = 0;
    for (size_t i = 0; i < count; i++) word = word << 8 | (unsigned char)bytes[i];
    return word;
}

static void save(hp41_calculator *c, const alpha_bytes *alpha) {
    for (int i = 0; i < 4; i++)
        c->registers[HP41_P - i] =
            hp41_from_bytes(joined(alpha->bytes + i * REGISTER_BYTES, REGISTER_BYTES));
}

static void append(hp41_calculator *c, const char *characters, size_t length) {
    alpha_bytes alpha = load(c);
    memmove(alpha.bytes, alpha.bytes + length, ALL_BYTES - length);
    memcpy(alpha.bytes + ALL_BYTES - length, characters, length);
    save(c, &alpha);
}

static void clear(hp41_calculator *c) {
    memset(c->registers + HP41_M, 0, 4 * sizeof *c->registers);
}

hp41_text hp41_alpha(const hp41_calculator *calculator) {
    alpha_bytes alpha = load(calculator);
    return hp41_printable(alpha.bytes + alpha.start, ALL_BYTES - alpha.start);
}

/* A value in the calculator's characters, as the display has it. Returns their number. */
static size_t spell(const hp41_calculator *c, hp41_value value, hp41_text *characters) {
    if (!hp41_is_number(value)) return hp41_value_characters(value, characters->text);
    *characters = hp41_formatted(value, hp41_display_format(c));
    return strlen(characters->text);
}

static hp41_text displayed(const hp41_calculator *c, hp41_value value) {
    hp41_text characters;
    size_t length = spell(c, value, &characters);
    return hp41_printable(characters.text, length);
}

/* ASTO and ASHF work on the first six characters. */
static void take_first_six(hp41_calculator *c, hp41_operation operation, int address) {
    alpha_bytes alpha = load(c);
    size_t length = ALL_BYTES - alpha.start;
    if (length > STORED_CHARACTERS) length = STORED_CHARACTERS;
    if (operation == HP41_ASTO) {
        uint64_t mark = (uint64_t)HP41_TEXT_MARK << 8 * STORED_CHARACTERS;
        c->registers[address] = hp41_from_bytes(mark | joined(alpha.bytes + alpha.start, length));
    } else {
        memset(alpha.bytes, 0, alpha.start + length);
        save(c, &alpha);
    }
}

/* With flag 21 set and no printer, the program stops so that the display can be read. */
static hp41_outcome view(hp41_calculator *c, hp41_text display) {
    c->message = display;
    if (c->on_view) c->on_view(c->context, display.text);
    hp41_spoil_p(c);
    return hp41_flag(c, HP41_FLAG_VIEW_STOPS) ? HP41_READY : HP41_GO_ON;
}

static void pause(hp41_calculator *c) {
    if (c->on_view && !*c->message.text)
        c->on_view(c->context, hp41_flag(c, HP41_FLAG_ALPHA_MODE)
                                   ? hp41_alpha(c).text
                                   : displayed(c, c->registers[HP41_X]).text);
    hp41_spoil_p(c);
}

hp41_outcome hp41_perform_alpha(hp41_calculator *c, const hp41_line *line, int operand) {
    hp41_text characters;
    switch (line->operation) {
    case HP41_TEXT:
        if (line->length) clear(c);
        append(c, line->text, line->length);
        break;
    case HP41_APPEND:
        append(c, line->text, line->length);
        break;
    case HP41_CLA:
        clear(c);
        break;
    case HP41_ARCL:
        append(c, characters.text, spell(c, c->registers[operand], &characters));
        break;
    case HP41_ASTO:
    case HP41_ASHF:
        take_first_six(c, line->operation, operand);
        break;
    case HP41_AON:
    case HP41_AOFF:
        hp41_set_flag(c, HP41_FLAG_ALPHA_MODE, line->operation == HP41_AON);
        break;
    case HP41_VIEW:
        return view(c, displayed(c, c->registers[operand]));
    case HP41_AVIEW:
        return view(c, hp41_alpha(c));
    case HP41_PROMPT:
        c->message = hp41_alpha(c);
        return HP41_PROMPTING;
    case HP41_PSE:
        pause(c);
        break;
    case HP41_CLD:
        *c->message.text = 0;
        break;
    default:
        abort(); /* every operation is performed somewhere */
    }
    return HP41_GO_ON;
}
