/* JSON objects with "columns" or "levels", alone, in an array or one a line. It is scanned in
 * place, since a JSON library's tree of the largest board would take several gigabytes. */
#include <stdlib.h>
#include <string.h>

#include "cli/board/forms.h"

typedef struct {
    board_reader *reader;
    const char *at;
    size_t line;
    board_values list;
} scanner;

/* The next character that is neither space nor comma; 0 at the end. */
static char peek(scanner *scan) {
    for (; *scan->at && strchr(" ,\t\n", *scan->at); scan->at++) scan->line += *scan->at == '\n';
    return *scan->at;
}

static bool unexpected(scanner *scan, const char *wanted) {
    if (!*scan->at)
        return board_fail(scan->reader, scan->line, "the JSON ends where %s should be", wanted);
    return board_fail(scan->reader, scan->line, "'%s' stands where %s should be",
                      board_show((board_word){scan->at, strchrnul(scan->at, '\n')}).text, wanted);
}

/* A string's contents, or a bare word. */
static bool take_scalar(scanner *scan, board_word *word) {
    if (*scan->at != '"') {
        *word = board_word_at(scan->at);
        scan->at = word->end;
        return word->start < word->end || unexpected(scan, "a value");
    }
    word->start = ++scan->at;
    for (; *scan->at != '"'; scan->at++) {
        if (*scan->at == '\\') scan->at++;
        if (!*scan->at || *scan->at == '\n') return unexpected(scan, "a closing quote");
    }
    word->end = scan->at++;
    return true;
}

/* Takes a value of any depth. Its numbers go to `list`, unless that is NULL. */
static bool take_value(scanner *scan, board_values *list) {
    size_t depth = 0;
    do {
        char next = peek(scan);
        board_word word = {0};
        int32_t value = 0;
        if (next == '[' || (next == '{' && !list))
            depth++, scan->at++;
        else if (depth && (next == ']' || (next == '}' && !list)))
            depth--, scan->at++;
        else if (!take_scalar(scan, &word) ||
                 (list && !(board_read_number(scan->reader, scan->line, word, &value) &&
                            board_values_add(scan->reader, list, scan->line, value))))
            return false;
    } while (depth);
    return true;
}

/* Takes a key and its value. `*n` gets that of "n". */
static bool take_member(scanner *scan, int32_t *n) {
    board_reader *reader = scan->reader;
    board_word key = {0}, word = {0};
    if (*scan->at != '"') return unexpected(scan, "a key or '}'");
    if (!take_scalar(scan, &key)) return false;
    if (peek(scan) != ':') return unexpected(scan, "':'");
    scan->at++;
    peek(scan);
    if (board_word_is(key, "n"))
        return take_scalar(scan, &word) && board_read_number(reader, scan->line, word, n);
    if (!reader->is_cube && board_word_is(key, "levels"))
        return board_fail(reader, scan->line, "this is a cube; 'queens check --cube' reads it");
    bool is_wanted = board_word_is(key, reader->is_cube ? "levels" : "columns");
    if (is_wanted && scan->list.count)
        return board_fail(reader, scan->line, "\"%s\" comes twice", board_show(key).text);
    return take_value(scan, is_wanted ? &scan->list : NULL);
}

static bool take_object(scanner *scan) {
    board_reader *reader = scan->reader;
    const char *wanted = reader->is_cube ? "levels" : "columns";
    size_t line = scan->line;
    int32_t n = -1;
    for (scan->at++; peek(scan) != '}';)
        if (!take_member(scan, &n)) return false;
    scan->at++;
    size_t count = scan->list.count;
    if (!count) return board_fail(reader, line, "the object has no \"%s\"", wanted);
    if (n >= 0 && count != (size_t)n * (size_t)(reader->is_cube ? n : 1))
        return board_fail(reader, line, "%zu %s, but \"n\" is %d", count, wanted, n);
    return board_values_visit(reader, &scan->list);
}

static bool take_objects(scanner *scan) {
    bool in_array = peek(scan) == '[';
    scan->at += in_array;
    while (peek(scan) == '{')
        if (!take_object(scan)) return false;
    if (in_array && *scan->at != ']') return unexpected(scan, "']'");
    scan->at += in_array;
    return !peek(scan) || unexpected(scan, "an object");
}

bool board_read_json(board_reader *reader, board_line before) {
    scanner scan = {.reader = reader, .at = before.next, .line = before.number + 1};
    bool read = take_objects(&scan);
    free(scan.list.values);
    return read;
}
