/* People by id and by name, for lookups in constant time. */
#pragma once

#include "grading/gradebook/person.h"

enum { PERSON_UNKNOWN = -1, PERSON_AMBIGUOUS = -2 };

typedef struct PersonDirectory PersonDirectory;

PersonDirectory *person_directory_new(void);
void person_directory_free(PersonDirectory *directory);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PersonDirectory, person_directory_free)

/* Makes `person`, which is copied, known as `index`. An index may have several ids and names. */
void person_directory_add(PersonDirectory *directory, Person person, int index);

/* A login, an e-mail address or the like, which counts where no main id fits. */
void person_directory_add_other_id(PersonDirectory *directory, const char *id, int index);

/*
 * A group is found like a person, by its name in any letter case, whether that is given as an id or
 * as a name. A text that is both a person's and a group's is ambiguous.
 */
void person_directory_add_group(PersonDirectory *directory, const char *name, int index);
int person_directory_find_group(const PersonDirectory *directory, const char *name);

/*
 * The index of the one person with that id or, if `id` is empty, with that name; else one of the
 * two codes above. Names match as in person_names_match, unless one matches letter for letter.
 * Either text may be NULL.
 */
int person_directory_find(const PersonDirectory *directory, const char *id, const char *name);

/* The same for a text that may be either. */
int person_directory_find_either(const PersonDirectory *directory, const char *text);

/* The same, by main ids alone. */
int person_directory_find_main_id(const PersonDirectory *directory, const char *id);
