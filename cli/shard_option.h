/* The option --shard I/K. */
#ifndef QUEENS_CLI_SHARD_OPTION_H
#define QUEENS_CLI_SHARD_OPTION_H

#include "cli/command.h"
#include "dist/shard.h"

/* Gives 0 of 1 if the option was not given. False after reporting an error. */
bool cli_option_shard(const cli_args *args, dist_shard *shard);

#endif
