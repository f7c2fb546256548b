#include "grading/gradebook/platform.h"

#include <glib.h>

const char *platform_name(Platform platform)
{
    static const char *const NAMES[] = {
        [PLATFORM_NONE] = "a folder or a file for each student",
        [PLATFORM_CANVAS] = "Canvas",
        [PLATFORM_MOODLE] = "Moodle",
        [PLATFORM_BLACKBOARD] = "Blackboard",
    };
    return NAMES[platform];
}

Platform platform_find(const char *name)
{
    for (Platform platform = 0; platform < PLATFORM_COUNT; platform++) {
        if (g_strcmp0(platform_name(platform), name) == 0) {
            return platform;
        }
    }
    return PLATFORM_NONE;
}
