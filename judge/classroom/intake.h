/* Opening a download: unpacking it, finding the class in it, and telling whose layout it has. */
#pragma once

#include "classroom/assignment.h"
#include "classroom/label.h"

typedef struct {
    char *folder;
    GStrv names; /* of its entries, without junk */
    Platform platform;
    GHashTable *left_out; /* by path: why it was not unpacked */
    GHashTable *refusals; /* the same causes, by which of `names` holds that path */
} Intake;

/* `path` is a folder or an archive. Fails with JUDGE_ERROR_INPUT, unless the disk fails. */
bool intake_open(Intake *intake, const char *path, const Assignment *assignment, GError **error);
void intake_clear(Intake *intake);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Intake, intake_clear)

/* Whether it is what a teacher keeps beside the students' own files, such as a roster. */
bool intake_is_paperwork(const char *name);
