/* Who is who, between a download, a gradebook and the teacher's own lists. */
#pragma once

#include "base/error.h"

/* Neither is NULL; either may be empty. */
typedef struct {
    char *id;   /* the platform's; for a folder or a file per student, its name */
    char *name; /* as the platform spells it, which for Canvas is "familygiven" */
} Person;

/* A folder's name is all that is known of its student, and may be any kind of id, or a name. */
bool person_has_platform_id(Person person);

enum { PERSON_UNKNOWN = -1, PERSON_AMBIGUOUS = -2 };

/* People by id and by name, for lookups in constant time. */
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
 * two codes above. Names match whatever their letter case, accents, punctuation and the order of
 * family and given name, unless one matches letter for letter. Either text may be NULL.
 */
int directory_find(const Directory *directory, const char *id, const char *name);

/* The same for a text that may be either. */
int directory_find_either(const Directory *directory, const char *text);

/* The same, by main ids alone. */
int directory_find_main_id(const Directory *directory, const char *id);

/* Whether two names match, as above. */
bool person_names_match(const char *name, const char *other);

/* Whether `other` has every word of `name`, and perhaps a middle name or the like too. */
bool person_name_is_within(const char *name, const char *other);

/* Whether `run`, as Canvas writes a name, begins with a family name and a given name of `name`. */
bool person_name_begins(const char *name, const char *run);

/* The words of `text` in lower case, without accents or punctuation, with one space between. */
char *person_fold(const char *text);

/* The same without the spaces. */
char *person_fold_tightly(const char *text);
