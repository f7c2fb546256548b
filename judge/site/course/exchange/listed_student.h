/* A student as a sheet or a download names them. */
#pragma once

#include "grading/gradebook/sheet.h"

/* What is not given is "". */
typedef struct {
    Platform platform;
    char *name;
    char *platform_id; /* that platform's own; Moodle's differs from one assignment to the next */
    char *student_id;  /* one that lasts */
    char *login;
    char *email;
    GStrv other_ids;
} ListedStudent;

/* Of ListedStudent, by row. */
GPtrArray *listed_student_read_sheet(const Sheet *sheet);

/* Of a submitter of a download. */
ListedStudent *listed_student_new(Platform platform, Person person);
void listed_student_free(ListedStudent *listed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ListedStudent, listed_student_free)

/* Whether they have any id that lasts. */
bool listed_student_has_id(const ListedStudent *listed);

/* "Ada Lovelace (101)". */
char *listed_student_describe(const ListedStudent *listed);
