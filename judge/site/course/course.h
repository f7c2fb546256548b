/*
 * A course: its name, its time zone and its join code. The way through this folder:
 *
 *   course_access, course_people, course_log   who is in it, and what its staff have done
 *   course_assignment, assignment_settings     an assignment's row, with its dates and rules
 *   versions/    its problems: taking them in, keeping them loaded, and correcting them
 *   work/        what students hand in, alone or in groups, and judging that
 *   marks/       the marks, by the code of `judge grade`; marking by hand; reports
 *   exchange/    rosters, downloads and gradebooks of course platforms; the export
 *   views/       what the pages are sent
 */
#pragma once

#include "site/site.h"

/* In the site's folder. Nothing in the last outlasts the server, or is backed up. */
#define COURSES_FOLDER "courses"
#define COURSE_VERSIONS_FOLDER COURSES_FOLDER "/.versions"
#define COURSE_SCRATCH_FOLDER COURSES_FOLDER "/.scratch"

typedef struct {
    gint64 key;
    char *id;
    char *name;
    char *zone_name;
    GTimeZone *zone;
    char *join_code; /* may be NULL */
} Course;

void course_free(Course *course);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Course, course_free)

/* Each is NULL if there is none. */
Course *course_find(Site *site, const char *id, GError **error);
Course *course_find_by_code(Site *site, const char *code, GError **error);

/* Refuses an id that is invalid or taken, and a name or a zone that is invalid. */
Course *course_add(Site *site, const char *id, const char *name, const char *zone_name,
                   GError **error);

/* A text that is NULL stays as it was. `code_action` is "new" or "off". */
bool course_change(Site *site, const Course *course, const char *name, const char *zone_name,
                   const char *code_action, GError **error);

/* The absolute path of `name`, which may be NULL, in one of the folders above. */
char *course_path(const Site *site, const char *folder, const char *name);

/* A new, empty folder in one of them, by its absolute path. */
char *course_make_folder(const Site *site, const char *parent, GError **error);

/* A time as the pages' forms have it, in the course's zone; "" for 0. */
char *course_format_time(const Course *course, gint64 time);

/* The reverse. `what` is for the refusal. */
bool course_parse_time(const Course *course, const char *what, const char *text, gint64 *time,
                       GError **error);

/* Refuses a time that could not be shown in every zone, or would be taken for none. */
bool course_check_time(const char *what, gint64 time, GError **error);

/* Refuses a text that is NULL, blank or too long. */
bool course_check_text(const char *what, const char *text, long max_chars, GError **error);
