/* Reading the names that Canvas, Moodle and Blackboard give the files and folders of a download. */
#pragma once

#include "grading/gradebook/platform.h"

#include <glib.h>
#include <stdbool.h>

/* What the platform does not say is "". */
typedef struct {
    char *id; /* for Blackboard, with the assignment's title before it */
    char *name;
    char *file;  /* the student's name for it; "" for a folder, and for Blackboard's receipt */
    char *stamp; /* Blackboard's time of the attempt, or Canvas's number of the file */
    char *feedback_prefix; /* how the name of a feedback file must begin */
    bool is_late;
    bool is_typed; /* it was typed into a form or given as a link, not uploaded */
} PlatformFileName;

void platform_file_name_clear(PlatformFileName *parsed);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlatformFileName, platform_file_name_clear)

/* False if `entry` is not named as `platform` names them. Any name fits PLATFORM_NONE. */
bool platform_file_name_read(Platform platform, const char *entry, bool is_folder,
                             PlatformFileName *parsed);

/* What Moodle needs before the name of a file of feedback for one participant or group. */
char *platform_file_name_moodle_prefix(const char *name, const char *id);

/*
 * Canvas's team_2_101_9000_sum.c is of the group team_2, or of user 2. If `parsed` took `entry` for
 * the second, this is a name that can only be read as the first; otherwise NULL.
 */
char *platform_file_name_as_groups(const char *entry, const PlatformFileName *parsed);

/* "sum.c" for "sum-2.c", as Canvas names a file that is sent again. */
char *platform_file_name_original(const char *file);

/* As gather_is_junk, for a path in a download. */
bool platform_file_name_is_junk(const char *path);
