#include "kernel/simd/kernels.h"

#ifdef __AARCH64EL__
#include <arm_neon.h>

#include "kernel/simd/neon.h"

#define KERNELS queens_neon_kernels
#include "kernel/simd/instance.h"
#endif
