#include "cli/ranks.h"

#include "cli/values.h"
#include "dist/ranks.h"

bool cli_read_on_all_ranks(bool (*read)(const cli_args *args, void *into), const cli_args *args,
                           void *into) {
    int refuser = dist_first_rank(!read(args, into));
    if (refuser > 0 && refuser == dist_rank()) {
        cli_mute(false);
        read(args, into);
        cli_mute(true);
    }
    return refuser < 0;
}

cli_exit cli_status_of_rank_0(cli_exit status) {
    dist_broadcast(&status, sizeof status, 0);
    return status;
}

cli_exit cli_fail(const dist_error *error) {
    cli_error("%s", error->message);
    return (cli_exit)error->fault;
}

bool cli_option_threads(const cli_args *args, int *threads) {
    uint64_t number = 0;
    if (!cli_option_number(args, "threads", 1, DIST_MAX_THREADS, &number)) return false;
    *threads = (int)number;
    return true;
}
