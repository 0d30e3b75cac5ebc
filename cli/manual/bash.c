#include <string.h>

#include "cli/manual/manual.h"

/* What completes the operands, or an option's argument, that --help shows as `text`. */
static const char *kind_of(const char *text) {
    static const char *const files[] = {"FILE", "JOURNAL", "IMAGE", "OUT"};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++)
        if (strstr(text, files[i])) return "file";
    return strstr(text, "DIR") || strstr(text, "FOLDER") ? "directory" : "value";
}

static bool is_choice(const char *argument) {
    return strchr(argument, '|') && *argument >= 'a' && *argument <= 'z';
}

void manual_print_bash(const cli_command *command) {
    printf("        ['%s']=%s\n", command->name, kind_of(command->operands));
    for (const cli_option *option = command->options; option && option->name; option++) {
        const char *argument = option->argument;
        printf("        ['%s --%s']='%s'\n", command->name, option->name,
               !argument             ? "flag"
               : is_choice(argument) ? argument
                                     : kind_of(argument));
    }
}
