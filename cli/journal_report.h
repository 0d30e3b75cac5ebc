/* What the commands on journals share in reporting. */
#ifndef QUEENS_CLI_JOURNAL_REPORT_H
#define QUEENS_CLI_JOURNAL_REPORT_H

#include <stdint.h>

#include "cli/report.h"
#include "dist/journal_error.h"

/* Prints the error's message, and gives its exit status. */
static inline cli_exit cli_report_fault(const dist_error *error) {
    cli_error("%s", error->message);
    return (cli_exit)error->fault;
}

static inline const char *cli_plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

#endif
