/* Defines the kernels named KERNELS over the primitives included before this file. */
#include "kernel/backtrack/pass.h"

const queens_kernels KERNELS = {search_pass};
