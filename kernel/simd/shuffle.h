/* A vector of the elements with the given numbers, counting through `one` and then `other`. */
#ifndef QUEENS_KERNEL_SIMD_SHUFFLE_H
#define QUEENS_KERNEL_SIMD_SHUFFLE_H

#ifdef __clang__
#define SHUFFLE(one, other, ...) __builtin_shufflevector(one, other, __VA_ARGS__)
#else
#define SHUFFLE(one, other, ...) __builtin_shuffle(one, other, (__typeof__(one)){__VA_ARGS__})
#endif

#endif
