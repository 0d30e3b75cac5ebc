#include "cli/board/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool starts_with(const char *text, const char *start) {
    return !strncmp(text, start, strlen(start));
}

/* Copies one character, or what stands for it. Returns the bytes taken. */
static size_t respell(const char *from, char **to) {
    static const struct {
        const char *symbol, *ascii;
    } spellings[] = {{"\r\n", "\n"},  {"\r", "\n"},    {"\ufeff", ""},  {"\u00a0", " "},
                     {"\u265b", "Q"}, {"\u2655", "Q"}, {"\u00b7", "."}, {"\u00d7", "x"}};
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++) {
        if (!starts_with(from, spellings[i].symbol)) continue;
        if (*spellings[i].ascii) *(*to)++ = *spellings[i].ascii;
        return strlen(spellings[i].symbol);
    }
    *(*to)++ = *from;
    return 1;
}

/* What a spreadsheet writes in a cell whose formula failed. */
static bool is_cell_error(const char *at) {
    static const char *const errors[] = {"#N/A",  "#DIV/0!", "#NAME?", "#NULL!",
                                         "#NUM!", "#REF!",   "#VALUE!"};
    for (size_t i = 0; i < sizeof errors / sizeof *errors; i++)
        if (starts_with(at, errors[i])) return true;
    return false;
}

/* A spreadsheet quotes a comment that holds a comma. */
static bool opens_comment(const char *at, char before) {
    if (before == '\n' && *at == '"') at++;
    if (*at == '#') return !is_cell_error(at);
    return starts_with(at, "//") || (before == '\n' && starts_with(at, "```"));
}

void board_clean_text(char *text) {
    char *to = text;
    bool quoted = false;
    for (const char *from = text; *from;) {
        size_t plain = strspn(from, "0123456789 ,.");
        memmove(to, from, plain);
        to += plain;
        from += plain;
        if (!*from) break;
        if (!quoted && opens_comment(from, (char)(to == text ? '\n' : to[-1]))) {
            from += strcspn(from, "\r\n");
            while (to > text && isblank((unsigned char)to[-1])) to--;
            continue;
        }
        if (quoted && starts_with(from, "\\\"")) {
            *to++ = *from++;
            *to++ = *from++;
            continue;
        }
        quoted = *from != '\n' && *from != '\r' && quoted != (*from == '"');
        if (*from == '\r' || *from & 0x80)
            from += respell(from, &to);
        else
            *to++ = *from++;
    }
    *to = '\0';
}

bool board_next_line(board_line *line) {
    for (line->after_gap = false; *line->next; line->after_gap = true) {
        line->start = line->next;
        line->end = strchrnul(line->start, '\n');
        line->next = line->end + (*line->end != '\0');
        line->number++;
        if (line->start + strspn(line->start, " ") < line->end) return true;
    }
    return false;
}

bool board_line_is_bare(const board_line *line) {
    return line->start + strspn(line->start, " \t,;\"") == line->end;
}

char board_line_separator(const board_line *line) {
    for (const char *separator = ";,\t"; *separator; separator++)
        if (memchr(line->start, *separator, (size_t)(line->end - line->start))) return *separator;
    return ' ';
}

static bool is_padding(char c) {
    return c == ' ' || c == '\t' || c == '"';
}

bool board_next_cell(const board_line *line, char separator, const char **at, board_word *cell) {
    const char *start = *at;
    if (!start) return false;
    if (separator == ' ') start += strspn(start, " ");
    if (separator == ' ' && start == line->end) return false;
    const char *end = start;
    for (bool quoted = false; end < line->end && (quoted || *end != separator); end++)
        quoted ^= *end == '"';
    *at = end < line->end ? end + 1 : NULL;
    while (start < end && is_padding(*start)) start++;
    while (start < end && is_padding(end[-1])) end--;
    *cell = (board_word){start, end};
    return true;
}

board_word board_word_at(const char *start) {
    const char *end = start;
    while (*end >= '0' && *end <= '9') end++;
    if (*end != ' ' && *end != ',') end += strcspn(end, " \t\n,;\"'[](){}");
    return (board_word){start, end};
}

bool board_word_is(board_word word, const char *text) {
    size_t length = (size_t)(word.end - word.start);
    return length == strlen(text) && !strncasecmp(word.start, text, length);
}

board_shown board_show(board_word word) {
    enum { MOST = 24 };
    board_shown shown = {0};
    size_t length = (size_t)(word.end - word.start);
    if (length > MOST) {
        length = MOST;
        while (length && (word.start[length] & 0xc0) == 0x80) length--;
        memset(shown.text + length, '.', 3);
    }
    for (size_t i = 0; i < length; i++)
        shown.text[i] = (char)(iscntrl((unsigned char)word.start[i]) ? '?' : word.start[i]);
    return shown;
}

static bool parse_decimal(board_word word, double *value) {
    char *end = NULL;
    if (word.start == word.end || word.start + strspn(word.start, "0123456789+-.eE") < word.end)
        return false;
    *value = strtod(word.start, &end);
    return end == word.end;
}

bool board_parse_number(board_word word, int32_t *value) {
    const char *at = word.start;
    for (*value = 0; at < word.end && at < word.start + 9 && *at >= '0' && *at <= '9'; at++)
        *value = *value * 10 + (*at - '0');
    if (at == word.end) return at > word.start;
    double decimal = 0;
    if (!parse_decimal(word, &decimal) || decimal < 0 || decimal > INT32_MAX) return false;
    *value = (int32_t)decimal;
    return *value == decimal;
}

bool board_read_number(board_reader *reader, size_t line, board_word word, int32_t *value) {
    if (board_parse_number(word, value)) return true;
    double decimal = 0;
    bool is_number = parse_decimal(word, &decimal);
    return board_fail(reader, line, "'%s' %s", board_show(word).text,
                      is_number && decimal < 0           ? "is off the board, which starts at 1"
                      : is_number && decimal > INT32_MAX ? "is off the largest board"
                                                         : "is not a whole number");
}
