/* What commands that run on all ranks share: one verdict, and one message, for the whole job. */
#ifndef QUEENS_CLI_RANKS_H
#define QUEENS_CLI_RANKS_H

#include "cli/command.h"
#include "dist/team.h"

/* Collective. Calls `read`, which reports what it refuses, on every rank. Ranks may have different
 * processors or arguments, so the message comes from the first that refuses. */
bool cli_read_on_all_ranks(bool (*read)(const cli_args *args, void *into), const cli_args *args,
                           void *into);

/* Collective. Rank 0's status. */
cli_exit cli_status_of_rank_0(cli_exit status);

/* Reports the error, and returns its status. */
cli_exit cli_fail(const dist_error *error);

#define CLI_THREADS_OPTION \
    { "threads", "T", "threads of each rank (default: its share of the CPUs)" }

/* Gives 0, which leaves the choice to the team, if the option was not given. */
bool cli_option_threads(const cli_args *args, int *threads);

#endif
