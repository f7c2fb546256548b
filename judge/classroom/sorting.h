/* Reading one attempt of a student, and deciding which of its files answer which problem. */
#pragma once

#include "classroom/assignment.h"
#include "classroom/download.h"

/* What one attempt has for one task. */
typedef struct {
    Bundle *files; /* NULL if there are none for the task */
    const Language *language;
    char *trouble; /* if set, why a person must look at it; safe to show the student */
} Pile;

bool pile_can_be_judged(const Pile *pile);

/*
 * Of Pile, one for each task. `unused`, unless NULL, gets the names of the files that are in none,
 * or NULL if there are no such files. Thread-safe.
 */
GArray *sorting_sort(const Assignment *assignment, const Languages *languages, const Handin *handin,
                     char **unused);

/* "list.c, list.h". */
char *sorting_name_files(const Bundle *files);

/* Whether a file of this name is a document, a picture or the like, and so never read. */
bool sorting_is_document(const char *name);
