/* A sample of skewed values that happens to lack the large ones has both a low mean and a low
 * variance, so Student's interval falls short on the high side. Peter Hall's cubic transformation
 * of the t statistic corrects for the sample's skewness. Each bound is the wider of the two. */
#include "dist/interval.h"

#include <assert.h>
#include <math.h>

/* The 97.5% point of Student's t, by its series in 1 / degrees; good to 0.1% from 9 degrees. */
static double student(double degrees) {
    return 1.959964 + (2.372272 + (2.822499 + 2.555850 / degrees) / degrees) / degrees;
}

/* The t statistic that Hall's transformation takes to `point`. */
static double untransformed(double point, double skewness, double count) {
    double bend = skewness / sqrt(count);
    return fabs(bend) < 1e-6 ? point : 3 * (cbrt(1 + bend * (point - bend / 6)) - 1) / bend;
}

dist_interval dist_estimate_total(const double *values, uint32_t count, uint64_t population) {
    assert(count == population || (count >= DIST_LEAST_SAMPLE && count < population));
    double sum = 0, squares = 0, cubes = 0, size = (double)population;
    for (uint32_t i = 0; i < count; i++) sum += values[i];
    if (count == population) return (dist_interval){sum, sum, sum};
    double mean = sum / count;
    for (uint32_t i = 0; i < count; i++) {
        double deviation = values[i] - mean;
        squares += deviation * deviation;
        cubes += deviation * deviation * deviation;
    }
    double variance = squares / (count - 1), t = student(count - 1);
    double skewness =
        variance > 0 ? cubes * count / ((count - 1.0) * (count - 2.0) * pow(variance, 1.5)) : 0;
    double error = sqrt(variance / count * (1 - count / size));
    double below = fmax(t, untransformed(t, skewness, count));
    double above = fmax(t, -untransformed(-t, skewness, count));
    return (dist_interval){mean * size, fmax(sum, (mean - below * error) * size),
                           (mean + above * error) * size};
}

dist_interval dist_estimate_scaled_mean(const double *values, uint32_t count, double scale) {
    const uint64_t endless = UINT64_C(1) << 52;
    dist_interval total = dist_estimate_total(values, count, endless);
    scale /= (double)endless;
    return (dist_interval){total.value * scale, total.low * scale, total.high * scale};
}
