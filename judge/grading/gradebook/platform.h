/* The course platforms from which a download or a sheet may come. */
#pragma once

typedef enum {
    PLATFORM_NONE, /* a folder or a file for each student, or a plain roster */
    PLATFORM_CANVAS,
    PLATFORM_MOODLE,
    PLATFORM_BLACKBOARD,
    PLATFORM_COUNT,
} Platform;

/* "Canvas". */
const char *platform_name(Platform platform);

/* The reverse. For NULL or any other name, PLATFORM_NONE. */
Platform platform_find(const char *name);
