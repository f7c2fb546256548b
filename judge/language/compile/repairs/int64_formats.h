/* Lets the printf and scanf functions take %I64d. */
#pragma GCC system_header

#include "formats.h"

/* Read later, it would undefine the macros. */
#ifdef __cplusplus
#include <cstdio>
#endif

#define printf(format, ...) printf(judge_format(format), ##__VA_ARGS__)
#define scanf(format, ...) scanf(judge_format(format), ##__VA_ARGS__)
#define fprintf(stream, format, ...) fprintf(stream, judge_format(format), ##__VA_ARGS__)
#define fscanf(stream, format, ...) fscanf(stream, judge_format(format), ##__VA_ARGS__)
#define sprintf(text, format, ...) sprintf(text, judge_format(format), ##__VA_ARGS__)
#define sscanf(text, format, ...) sscanf(text, judge_format(format), ##__VA_ARGS__)
#define snprintf(text, size, format, ...) snprintf(text, size, judge_format(format), ##__VA_ARGS__)
