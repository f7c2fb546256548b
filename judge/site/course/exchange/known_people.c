#include "site/course/exchange/known_people.h"

#include "base/text.h"

typedef struct {
    const char *kind; /* as in the table student_aliases */
    const char *text;
} Alias;

struct KnownPeople {
    GArray *people;
    GStringChunk *texts;
    PersonDirectory *directory;
    PersonDirectory *by_platform[PLATFORM_COUNT];
};

void known_people_free(KnownPeople *known)
{
    for (size_t index = 0; index < known->people->len; index++) {
        g_array_unref(known_people_at(known, index)->aliases);
    }
    for (Platform platform = 0; platform < PLATFORM_COUNT; platform++) {
        person_directory_free(known->by_platform[platform]);
    }
    person_directory_free(known->directory);
    g_array_unref(known->people);
    g_string_chunk_free(known->texts);
    g_free(known);
}

size_t known_people_count(const KnownPeople *known)
{
    return known->people->len;
}

const KnownPerson *known_people_at(const KnownPeople *known, size_t index)
{
    return &g_array_index(known->people, KnownPerson, index);
}

static const char *find_alias(const KnownPerson *person, const char *kind)
{
    for (size_t index = 0; index < person->aliases->len; index++) {
        Alias alias = g_array_index(person->aliases, Alias, index);
        if (strcmp(alias.kind, kind) == 0) {
            return alias.text;
        }
    }
    return NULL;
}

const char *known_people_platform_id(const KnownPerson *person, Platform platform)
{
    return find_alias(person, platform_name(platform));
}

const char *known_people_listed_name(const KnownPerson *person)
{
    return find_alias(person, "name") ?: person->name;
}

void known_people_add_to_directory(const KnownPerson *person, PersonDirectory *directory, int index)
{
    person_directory_add(directory, (Person){(char *)person->student_id, (char *)person->name},
                         index);
    person_directory_add_other_id(directory, person->username, index);
    for (size_t at = 0; at < person->aliases->len; at++) {
        Alias alias = g_array_index(person->aliases, Alias, at);
        if (strcmp(alias.kind, "name") == 0) {
            person_directory_add(directory, (Person){"", (char *)alias.text}, index);
        } else if (platform_find(alias.kind) != PLATFORM_MOODLE) {
            person_directory_add_other_id(directory, alias.text, index);
        }
    }
}

static const char *keep(const KnownPeople *known, StoreRows *rows, int column)
{
    return g_string_chunk_insert(known->texts, store_text(rows, column));
}

static void add_row(KnownPeople *known, StoreRows *rows)
{
    size_t count = known->people->len;
    if (count == 0 || known_people_at(known, count - 1)->member != store_integer(rows, 0)) {
        KnownPerson person = {
            .member = store_integer(rows, 0),
            .username = keep(known, rows, 1),
            .name = keep(known, rows, 2),
            .student_id = keep(known, rows, 3),
            .group = keep(known, rows, 4),
            .is_student = store_integer(rows, 5),
            .is_removed = store_integer(rows, 6),
            .aliases = g_array_new(FALSE, FALSE, sizeof(Alias)),
        };
        g_array_append_val(known->people, person);
    }
    if (!store_is_null(rows, 7)) {
        int index = (int)known->people->len - 1;
        Alias alias = {keep(known, rows, 7), keep(known, rows, 8)};
        g_array_append_val(known_people_at(known, index)->aliases, alias);
        if (platform_find(alias.kind) != PLATFORM_NONE) {
            person_directory_add(known->by_platform[platform_find(alias.kind)],
                                 (Person){(char *)alias.text, ""}, index);
        }
    }
}

KnownPeople *known_people_read(const CourseAccess *access, GError **error)
{
    g_autoptr(KnownPeople) known = g_new(KnownPeople, 1);
    known->people = g_array_new(FALSE, FALSE, sizeof(KnownPerson));
    known->texts = g_string_chunk_new(4096);
    known->directory = person_directory_new();
    for (Platform platform = 0; platform < PLATFORM_COUNT; platform++) {
        known->by_platform[platform] = person_directory_new();
    }
    g_autoptr(StoreRows) rows =
        store_select(access->site->store, error,
                     "SELECT id, username, name, student_id, group_name, " IS_STUDENT_SQL
                     ", role = 'removed', kind, alias FROM course_members"
                     " LEFT JOIN student_aliases USING (course, member)"
                     " JOIN members ON id = member WHERE course = ? ORDER BY id",
                     "i", access->course->key);
    while (store_next(rows, error)) {
        add_row(known, rows);
    }
    for (size_t index = 0; index < known->people->len; index++) {
        known_people_add_to_directory(known_people_at(known, index), known->directory, (int)index);
    }
    return *error ? NULL : g_steal_pointer(&known);
}

typedef bool NameTest(const char *name, const char *other);

static bool has_name(const KnownPerson *person, const char *name, NameTest *test)
{
    for (size_t index = 0; index < person->aliases->len; index++) {
        Alias alias = g_array_index(person->aliases, Alias, index);
        if (strcmp(alias.kind, "name") == 0 && test(alias.text, name)) {
            return true;
        }
    }
    return test(person->name, name);
}

static bool may_be_one_name(const char *name, const char *other)
{
    return person_names_match(name, other) || person_name_is_within(name, other) ||
           person_name_is_within(other, name) || person_name_begins(name, other);
}

static bool has_other_platform_id(const KnownPerson *person, const ListedStudent *listed)
{
    return listed->platform != PLATFORM_MOODLE && *listed->platform_id &&
           known_people_platform_id(person, listed->platform);
}

/* For one whom none of the ids has found. */
static bool ids_disagree(const KnownPerson *person, const ListedStudent *listed)
{
    return has_other_platform_id(person, listed) || (*listed->student_id && *person->student_id) ||
           (*listed->login && find_alias(person, "login")) ||
           (*listed->email && find_alias(person, "email"));
}

/* Two numbers of different kinds may be equal by chance, so there the name must fit too. */
static int find_by_one_id(const KnownPeople *known, const ListedStudent *listed, const char *id)
{
    int found = *id ? person_directory_find(known->directory, id, NULL) : PERSON_UNKNOWN;
    if (found < 0) {
        return text_is_digits(id) ? PERSON_UNKNOWN : found;
    }
    const KnownPerson *person = known_people_at(known, found);
    if (has_other_platform_id(person, listed)) {
        return PERSON_UNKNOWN;
    }
    if (!text_is_digits(id) || strcmp(person->username, listed->login) == 0) {
        return found;
    }
    if (!*listed->name || strcmp(listed->name, id) == 0) {
        return found;
    }
    return has_name(person, listed->name, may_be_one_name) ? found : PERSON_UNKNOWN;
}

static int merge_finds(int one, int other)
{
    if (one == PERSON_UNKNOWN || one == other) {
        return other;
    }
    return other == PERSON_UNKNOWN ? one : PERSON_AMBIGUOUS;
}

static int find_by_ids(const KnownPeople *known, const ListedStudent *listed)
{
    int own =
        person_directory_find_main_id(known->by_platform[listed->platform], listed->platform_id);
    if (own >= 0 && listed->platform != PLATFORM_MOODLE) {
        return own;
    }
    int found = find_by_one_id(known, listed, listed->student_id);
    found = merge_finds(found, find_by_one_id(known, listed, listed->login));
    found = merge_finds(found, find_by_one_id(known, listed, listed->email));
    for (char **id = listed->other_ids; *id; id++) {
        found = merge_finds(found, find_by_one_id(known, listed, *id));
    }
    /* Moodle's number for a participant may be a group's too. */
    if (found == PERSON_UNKNOWN && own >= 0 && !ids_disagree(known_people_at(known, own), listed) &&
        has_name(known_people_at(known, own), listed->name, person_names_match)) {
        return own;
    }
    return found;
}

int known_people_find_namesake(const KnownPeople *known, const ListedStudent *listed,
                               const bool *taken)
{
    for (size_t index = 0; index < known->people->len; index++) {
        const KnownPerson *person = known_people_at(known, index);
        if (!taken[index] && !ids_disagree(person, listed) &&
            has_name(person, listed->name, person_names_match)) {
            return (int)index;
        }
    }
    return PERSON_UNKNOWN;
}

bool known_people_have_name(const KnownPeople *known, const char *name)
{
    return person_directory_find(known->directory, NULL, name) != PERSON_UNKNOWN;
}

static int find_by_name(const KnownPeople *known, const ListedStudent *listed,
                        const PersonDirectory *all_listed, const bool *taken)
{
    int found = person_directory_find(known->directory, NULL, listed->name);
    if (found == PERSON_AMBIGUOUS) {
        return known_people_find_namesake(known, listed, taken) < 0 ? PERSON_UNKNOWN : found;
    }
    if (found < 0 || taken[found] || ids_disagree(known_people_at(known, found), listed)) {
        return PERSON_UNKNOWN;
    }
    return person_directory_find(all_listed, NULL, listed->name) < 0 ? PERSON_AMBIGUOUS : found;
}

int *known_people_match(const KnownPeople *known, const GPtrArray *listed)
{
    int *found = g_new(int, listed->len + 1);
    g_autofree bool *taken = g_new0(bool, known->people->len + 1);
    g_autofree int *claims = g_new0(int, known->people->len + 1);
    g_autoptr(PersonDirectory) all_listed = person_directory_new();
    for (size_t at = 0; at < listed->len; at++) {
        const ListedStudent *student = listed->pdata[at];
        person_directory_add(all_listed, (Person){"", student->name}, (int)at);
        found[at] = find_by_ids(known, student);
        if (found[at] >= 0) {
            taken[found[at]] = true;
        }
    }
    for (size_t at = 0; at < listed->len; at++) {
        if (found[at] == PERSON_UNKNOWN) {
            found[at] = find_by_name(known, listed->pdata[at], all_listed, taken);
        }
        if (found[at] >= 0) {
            claims[found[at]]++;
        }
    }
    for (size_t at = 0; at < listed->len; at++) {
        if (found[at] >= 0 && claims[found[at]] > 1) {
            found[at] = PERSON_AMBIGUOUS;
        }
    }
    return found;
}

static bool remember(const CourseAccess *access, gint64 member, Alias alias, GError **error)
{
    g_autofree char *text = g_utf8_make_valid(alias.text, -1);
    return !*text || store_change(access->site->store, error,
                                  "INSERT OR IGNORE INTO student_aliases VALUES (?, ?, ?, ?)",
                                  "iiss", access->course->key, member, alias.kind, text);
}

bool known_people_remember(const CourseAccess *access, gint64 member, const ListedStudent *listed,
                           GError **error)
{
    const Alias aliases[] = {{"name", listed->name},
                             {"login", listed->login},
                             {"email", listed->email},
                             {"other", listed->student_id},
                             {platform_name(listed->platform), listed->platform_id}};
    if (listed->platform == PLATFORM_MOODLE &&
        !store_change(access->site->store, error,
                      "DELETE FROM student_aliases WHERE course = ? AND kind = ? AND alias = ?",
                      "iss", access->course->key, platform_name(PLATFORM_MOODLE),
                      listed->platform_id)) {
        return false;
    }
    for (size_t index = 0; index < G_N_ELEMENTS(aliases); index++) {
        if (!remember(access, member, aliases[index], error)) {
            return false;
        }
    }
    for (char **id = listed->other_ids; *id; id++) {
        if (!remember(access, member, (Alias){"other", *id}, error)) {
            return false;
        }
    }
    return true;
}
