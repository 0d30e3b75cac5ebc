/* What every cmocka test includes; cmocka.h needs the others first. */
#ifndef QUEENS_TESTS_UNIT_H
#define QUEENS_TESTS_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#endif
