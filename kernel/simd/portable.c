#include "kernel/simd/portable.h"
#include "kernel/simd/kernels.h"

#define KERNELS queens_portable_kernels
#include "kernel/simd/instance.h"
