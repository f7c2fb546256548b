/*
 * The C headers that declare more on Linux than on Windows. They are read while a program's own
 * names stand for others, and its #include then finds them read.
 */
#pragma GCC system_header

/* libstdc++'s headers of the same names then only pass on to glibc's. */
#define _GLIBCXX_INCLUDE_NEXT_C_HEADERS
#include <math.h>
#include <stdlib.h>
#undef _GLIBCXX_INCLUDE_NEXT_C_HEADERS

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
