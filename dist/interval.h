/* The total of a population, estimated from a random sample of it. */
#ifndef QUEENS_DIST_INTERVAL_H
#define QUEENS_DIST_INTERVAL_H

#include <stdint.h>

/* With fewer values than this, an interval on skewed data misses too often. */
enum { DIST_LEAST_SAMPLE = 10 };

typedef struct {
    double value, low, high;
} dist_interval;

/* The estimate and its 95% interval, from `count` values, none negative, drawn without replacement.
 * It takes at least DIST_LEAST_SAMPLE of them, or else the whole population. */
dist_interval dist_estimate_total(const double *values, uint32_t count, uint64_t population);

/* The same for `scale` times the mean of an endless population. */
dist_interval dist_estimate_scaled_mean(const double *values, uint32_t count, double scale);

#endif
