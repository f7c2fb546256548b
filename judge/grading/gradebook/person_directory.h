/* People by id and by name, for lookups in constant time. */
#pragma once

#include "grading/gradebook/person.h"

enum { PERSON_UNKNOWN = -1, PERSON_AMBIGUOUS = -2 };

typedef struct Directory Directory;

Directory *directory_new(void);
void directory_free(Directory *directory);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Directory, directory_free)

/* Makes `person`, which is copied, known as `index`. An index may have several ids and names. */
void directory_add(Directory *directory, Person person, int index);

/* A login, an e-mail address or the like, which counts where no main id fits. */
void directory_add_other_id(Directory *directory, const char *id, int index);

/*
 * A group is found like a person, by its name in any letter case, whether that is given as an id or
 * as a name. A text that is both a person's and a group's is ambiguous.
 */
void directory_add_group(Directory *directory, const char *name, int index);
int directory_find_group(const Directory *directory, const char *name);

/*
 * The index of the one person with that id or, if `id` is empty, with that name; else one of the
 * two codes above. Names match as in person_names_match, unless one matches letter for letter.
 * Either text may be NULL.
 */
int directory_find(const Directory *directory, const char *id, const char *name);

/* The same for a text that may be either. */
int directory_find_either(const Directory *directory, const char *text);

/* The same, by main ids alone. */
int directory_find_main_id(const Directory *directory, const char *id);
