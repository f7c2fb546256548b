/* A course's people with all their names and ids, and which of them a sheet or a download means. */
#pragma once

#include "site/course/course_access.h"
#include "site/course/exchange/listed_student.h"

typedef struct {
    gint64 member;
    const char *username;
    const char *name;
    const char *student_id; /* this and the next may be "" */
    const char *group;
    bool is_student;
    bool is_removed;
    GArray *aliases;
} KnownPerson;

typedef struct KnownPeople KnownPeople;

/* Assistants and those who were removed are among them. */
KnownPeople *known_people_read(const CourseAccess *access, GError **error);
void known_people_free(KnownPeople *known);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KnownPeople, known_people_free)

size_t known_people_count(const KnownPeople *known);
const KnownPerson *known_people_at(const KnownPeople *known, size_t index);

/* Their id on that platform, if a sheet or a download of it has given one; otherwise NULL. */
const char *known_people_platform_id(const KnownPerson *person, Platform platform);

/* The name that a sheet has given them, or else their account's. */
const char *known_people_listed_name(const KnownPerson *person);

/* Makes all their names, and their ids that last, known as `index`. */
void known_people_add_to_directory(const KnownPerson *person, PersonDirectory *directory,
                                   int index);

/*
 * For each ListedStudent, an index, PERSON_UNKNOWN or PERSON_AMBIGUOUS. Nobody is given twice, and
 * nobody is chosen by name where ids disagree or a name is shared. The caller frees the result.
 */
int *known_people_match(const KnownPeople *known, const GPtrArray *listed);

/* The first with that name whose ids do not disagree and who is not `taken`, or PERSON_UNKNOWN. */
int known_people_find_namesake(const KnownPeople *known, const ListedStudent *listed,
                               const bool *taken);

bool known_people_have_name(const KnownPeople *known, const char *name);

/* Within a transaction: keeps the name and the ids for later matches. */
bool known_people_remember(const CourseAccess *access, gint64 member, const ListedStudent *listed,
                           GError **error);
