/* What any way of checking an output gives. */
#pragma once

typedef enum {
    COMPARE_SAME,
    COMPARE_DIFFERENT,
    COMPARE_FAILED,
} CompareResult;
