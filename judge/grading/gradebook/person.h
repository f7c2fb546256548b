/* A person's id and name, and when two spellings are of one name. */
#pragma once

#include "base/error.h"

/* Neither is NULL; either may be empty. */
typedef struct {
    char *id;   /* the platform's; for a folder or a file per student, its name */
    char *name; /* as the platform spells it, which for Canvas is "familygiven" */
} Person;

/* False for a plain folder or file, whose name may be any kind of id, or the student's name. */
bool person_has_platform_id(Person person);

/* Of char: two names match if they have one of these in common. `name` may be NULL. */
GPtrArray *person_name_keys(const char *name);

/* Whatever their letter case, accents, punctuation and the order of family and given name. */
bool person_names_match(const char *name, const char *other);

/* Whether `other` has every word of `name`, and perhaps a middle name or the like too. */
bool person_name_is_within(const char *name, const char *other);

/* Whether `run`, as Canvas writes a name, begins with a family name and a given name of `name`. */
bool person_name_begins(const char *name, const char *run);

/* The words of `text` in lower case, without accents or punctuation, with one space between. */
char *person_fold(const char *text);

/* The same without the spaces. */
char *person_fold_tightly(const char *text);
