#include "kernel/simd/kernels.h"
#include "kernel/simd/target.h"

#if defined(__x86_64__) || defined(QUEENS_SIMDE)
#ifdef QUEENS_SIMDE
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#else
#include <immintrin.h>
#endif

TARGET_BEGIN("avx512f,avx512bw,avx2,bmi,bmi2,popcnt")
#include "kernel/simd/avx512.h"

#define KERNELS queens_avx512_kernels
#include "kernel/simd/instance.h"
TARGET_END
#endif
