/* Defines the kernels named KERNELS over the primitives included before this file. */
#include "kernel/backtrack/pass.h"
#include "kernel/color/dot.h"
#include "kernel/color/extend.h"
#include "kernel/color/nested_pass.h"
#include "kernel/color/pick.h"
#include "kernel/color/sift.h"
#include "kernel/color/tally.h"
#include "kernel/symmetric/half_turn_pass.h"

const queens_kernels KERNELS = {search_pass,  extend_placements, sift, tally,         pick,
                                nested_start, nested_pass,       dot,  half_turn_pass};
