/* Who is who, between a download, a gradebook and the teacher's own lists. */
#pragma once

#include "base/error.h"

/* Neither is NULL; either may be empty. */
typedef struct {
    char *id;   /* the platform's; for a folder or a file per student, its name */
    char *name; /* as the platform spells it, which for Canvas is "familygiven" */
} Person;

enum { PERSON_UNKNOWN = -1, PERSON_AMBIGUOUS = -2 };

/* People by id and by name, for lookups in constant time. */
typedef struct Directory Directory;

Directory *directory_new(void);
void directory_free(Directory *directory);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Directory, directory_free)

/* Makes `person`, which is copied, known as `index`. An index may have several ids and names. */
void directory_add(Directory *directory, Person person, int index);

/*
 * The index of the one person with that id or, if `id` is empty, with that name; else one of the
 * two codes above. Names match whatever their letter case, accents, punctuation and the order of
 * family and given name. Either text may be NULL.
 */
int directory_find(const Directory *directory, const char *id, const char *name);

/* The same for a text that may be either. */
int directory_find_either(const Directory *directory, const char *text);

/* The words of `text` in lower case, without accents or punctuation, with one space between. */
char *person_fold(const char *text);
