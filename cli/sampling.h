/* What `estimate` and `simulate` share: N and the options that choose a sample, and taking it. */
#ifndef QUEENS_CLI_SAMPLING_H
#define QUEENS_CLI_SAMPLING_H

#include "cli/progress.h"
#include "cli/ranks.h"
#include "cli/record.h"
#include "cli/values.h"
#include "dist/sample.h"

#define CLI_SAMPLING_OPTIONS                                                                  \
    CLI_ENGINE_OPTION,                                                                        \
        {"seconds", "S", "time to sample for (default: 20, or up to 10m if needed)"},         \
        {"sample", "K", "stop after K tasks, which makes the sample repeatable"},             \
        {"seed", "K", "seed of the sample (default: 1)"}, CLI_THREADS_OPTION, CLI_ISA_OPTION, \
        CLI_PROGRESS_OPTIONS, CLI_FORMAT_OPTION

typedef struct {
    cli_format format;
    queens_plan plan, probes;
    bool is_probed; /* the sample is of `probes`, not of the plan's own tasks */
    dist_team team;
    dist_sample_order order;
    dist_sample sample;
    double wall_seconds;
} cli_sampling;

typedef void cli_sample_use(const cli_sampling *sampling, void *context);

typedef enum {
    CLI_FOR_TOTALS,    /* long backtrack tasks give way to probes, and quick tasks are retimed */
    CLI_FOR_EACH_TASK, /* each as it runs on a worker that has few of them */
} cli_sample_purpose;

/* Collective. Takes a sample, and on rank 0 gives it to `use`, even if it is too small to be
 * usable; that is reported afterward. */
cli_exit cli_sample(const cli_args *args, cli_sample_purpose purpose, cli_sample_use *use,
                    void *context);

#endif
