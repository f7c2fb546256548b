/* Opening a download: unpacking it, finding the folder with the students, and its platform. */
#pragma once

#include "grading/assignment.h"
#include "grading/downloads/label.h"

typedef enum {
    STRAY_UNKNOWN,   /* it may well be a student's */
    STRAY_PAPERWORK, /* what a teacher keeps beside the students' files, such as a roster */
    STRAY_JUNK,      /* what a tool left, such as .DS_Store */
} StrayKind;

/* An entry of a download that is under no student. */
typedef struct {
    char *name;
    StrayKind kind;
    char *cause; /* why it was not unpacked; may be NULL */
} Stray;

typedef struct {
    char *folder;
    GStrv names; /* of its entries, without junk */
    Platform platform;
    GArray *strays;       /* of SkippedEntry: that junk, and all that lies outside the folder */
    GHashTable *left_out; /* by path: why it was not unpacked */
    GHashTable *refusals; /* the same causes, by which of `names` holds that path */
} Intake;

/* `path` is a folder or an archive. Fails with JUDGE_ERROR_INPUT, unless the disk fails. */
bool intake_open(Intake *intake, const char *path, const Assignment *assignment, GError **error);
void intake_clear(Intake *intake);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Intake, intake_clear)

/* What an entry of this name is, if it is no student's. */
StrayKind intake_classify(const char *name);

/* Adds to `skipped`. `cause` may be NULL. */
void intake_pass_over(const Intake *intake, const char *name, const char *cause);
