#include <errno.h>
#include <string.h>

#include "cli/command.h"

static cli_exit dispatch(int argc, char **argv) {
    if (argc < 2) {
        cli_error("no command; try 'queens count 16' or 'queens --help'");
        return CLI_USAGE;
    }
    if (!strcmp(argv[1], "--help") || !strcmp(argv[1], "-h") || !strcmp(argv[1], "help")) {
        cli_print_commands();
        return CLI_DONE;
    }
    const cli_command *command = cli_command_named(argv[1]);
    if (!command) {
        cli_error("there is no command '%s'; 'queens --help' lists them", argv[1]);
        return CLI_USAGE;
    }
    cli_args args;
    if (!cli_parse(command, argc - 1, argv + 1, &args)) return CLI_USAGE;
    if (!args.help) return command->run(&args);
    cli_print_help(command);
    return CLI_DONE;
}

int main(int argc, char **argv) {
    cli_exit status = dispatch(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        cli_error("cannot write to standard output: %s", strerror(errno));
        status = CLI_SYSTEM;
    }
    return (int)status;
}
