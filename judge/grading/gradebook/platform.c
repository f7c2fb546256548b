#include "grading/gradebook/platform.h"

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
