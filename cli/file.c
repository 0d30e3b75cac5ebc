#include "cli/file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static cli_exit report_failure(const cli_file *file) {
    int cause = errno;
    cli_error("cannot read %s: %s", file->name, strerror(cause));
    return cause == EIO || cause == ENOMEM ? CLI_SYSTEM : CLI_USAGE;
}

static cli_exit read_stream(cli_file *file, FILE *in, size_t limit) {
    file->bytes = malloc(limit + 1);
    if (!file->bytes) return report_failure(file);
    file->size = fread(file->bytes, 1, limit + 1, in);
    if (ferror(in)) return report_failure(file);
    if (file->size > limit) {
        cli_error("%s is larger than the limit of %zu bytes", file->name, limit);
        return CLI_USAGE;
    }
    file->bytes[file->size] = '\0';
    return CLI_DONE;
}

cli_exit cli_file_read(cli_file *file, const char *path, size_t limit) {
    bool is_stdin = !strcmp(path, "-");
    *file = (cli_file){.name = is_stdin ? "standard input" : path};
    FILE *in = is_stdin ? stdin : fopen(path, "rb");
    if (!in) return report_failure(file);
    cli_exit status = read_stream(file, in, limit);
    if (!is_stdin) fclose(in);
    if (status != CLI_DONE) {
        free(file->bytes);
        file->bytes = NULL;
    }
    return status;
}
