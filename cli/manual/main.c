/* A step of the build: copies a template, with the commands in place of its marked line. */
#include <err.h>
#include <stdlib.h>
#include <string.h>

#include "cli/manual/manual.h"

int main(int argc, char **argv) {
    if (argc != 4) errx(EXIT_FAILURE, "usage: %s roff|bash TEMPLATE OUTPUT", argv[0]);
    void (*print)(const cli_command *) =
        strcmp(argv[1], "roff") == 0 ? manual_print_roff : manual_print_bash;
    if (!freopen(argv[2], "r", stdin)) err(EXIT_FAILURE, "%s", argv[2]);
    if (!freopen(argv[3], "w", stdout)) err(EXIT_FAILURE, "%s", argv[3]);
    for (char line[1024]; fgets(line, sizeof line, stdin);)
        if (strstr(line, "THE BUILD PUTS THE COMMANDS HERE"))
            for (const cli_command *const *command = cli_commands; *command; command++)
                print(*command);
        else
            fputs(line, stdout);
    if (fclose(stdout) != 0) err(EXIT_FAILURE, "%s", argv[3]);
    return EXIT_SUCCESS;
}
