#include "grading/gradebook/person_directory.h"

#include "base/pattern.h"

#include <string.h>

/* Each table maps a key to an index, or to PERSON_AMBIGUOUS once two people have it. */
typedef struct {
    GHashTable *exact;
    GHashTable *loose;
} IdTables;

struct PersonDirectory {
    IdTables main_ids;
    IdTables other_ids;
    GHashTable *names;
    GHashTable *exact_names;
    IdTables groups;
};

static GHashTable *table_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

PersonDirectory *person_directory_new(void)
{
    PersonDirectory *directory = g_new(PersonDirectory, 1);
    *directory = (PersonDirectory){
        .main_ids = {table_new(), table_new()},
        .other_ids = {table_new(), table_new()},
        .names = table_new(),
        .exact_names = table_new(),
        .groups = {table_new(), table_new()},
    };
    return directory;
}

static void ids_clear(IdTables *ids)
{
    g_hash_table_unref(ids->exact);
    g_hash_table_unref(ids->loose);
}

void person_directory_free(PersonDirectory *directory)
{
    if (directory) {
        ids_clear(&directory->main_ids);
        ids_clear(&directory->other_ids);
        ids_clear(&directory->groups);
        g_hash_table_unref(directory->names);
        g_hash_table_unref(directory->exact_names);
        g_free(directory);
    }
}

/* What is left of an id after a spreadsheet took it for a number, or a person retyped it. */
static char *loose_id(const char *id)
{
    g_autofree char *valid = g_utf8_make_valid(id, -1);
    g_autofree char *plain = g_utf8_normalize(valid, -1, G_NORMALIZE_NFKC);
    char *loose = g_strstrip(g_utf8_strdown(plain, -1));
    size_t digits = strspn(loose, "0123456789");
    if (digits == 0 ||
        (loose[digits] && !pattern_matches("^\\d+([,. ']\\d{3})*([.,]00?)?$", 0, loose))) {
        return loose;
    }
    /* Keep the digits, without leading zeros, separators or a ".00" at the end. */
    char *end = loose;
    for (const char *at = loose; *at && (g_ascii_isdigit(*at) || strlen(at) > 3); at++) {
        if (g_ascii_isdigit(*at) && (*at != '0' || end > loose)) {
            *end++ = *at;
        }
    }
    if (end == loose) {
        *end++ = '0';
    }
    *end = '\0';
    return loose;
}

static int look_up(GHashTable *table, const char *key)
{
    void *index = NULL;
    return g_hash_table_lookup_extended(table, key, NULL, &index) ? GPOINTER_TO_INT(index)
                                                                  : PERSON_UNKNOWN;
}

static int merge(int one, int other)
{
    if (one == PERSON_UNKNOWN || one == other) {
        return other;
    }
    return other == PERSON_UNKNOWN ? one : PERSON_AMBIGUOUS;
}

static void enter(GHashTable *table, const char *key, int index)
{
    g_hash_table_insert(table, g_strdup(key), GINT_TO_POINTER(merge(look_up(table, key), index)));
}

static void ids_add(const IdTables *ids, const char *id, int index)
{
    if (*id) {
        g_autofree char *loose = loose_id(id);
        enter(ids->exact, id, index);
        enter(ids->loose, loose, index);
    }
}

static int ids_find(const IdTables *ids, const char *id)
{
    g_autofree char *loose = loose_id(id);
    int exact = look_up(ids->exact, id);
    return exact != PERSON_UNKNOWN ? exact : look_up(ids->loose, loose);
}

void person_directory_add_other_id(PersonDirectory *directory, const char *id, int index)
{
    ids_add(&directory->other_ids, id, index);
}

int person_directory_find_main_id(const PersonDirectory *directory, const char *id)
{
    return *id ? ids_find(&directory->main_ids, id) : PERSON_UNKNOWN;
}

/* "Lee, Ann" is "Ann Lee". */
static char *exact_key(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name ?: "", -1);
    g_autofree char *composed = g_utf8_normalize(valid, -1, G_NORMALIZE_NFC);
    g_autofree char *lower = g_utf8_casefold(composed, -1);
    g_auto(GStrv) parts = g_strsplit(lower, ", ", 2);
    if (g_strv_length(parts) == 2) {
        return g_strconcat(parts[1], " ", parts[0], NULL);
    }
    return g_steal_pointer(&lower);
}

void person_directory_add(PersonDirectory *directory, Person person, int index)
{
    g_autofree char *exact = exact_key(person.name);
    if (*exact) {
        enter(directory->exact_names, exact, index);
    }
    ids_add(&directory->main_ids, person.id, index);
    g_autoptr(GPtrArray) keys = person_name_keys(person.name);
    for (guint at = 0; at < keys->len; at++) {
        enter(directory->names, keys->pdata[at], index);
    }
}

void person_directory_add_group(PersonDirectory *directory, const char *name, int index)
{
    ids_add(&directory->groups, name, index);
}

int person_directory_find_group(const PersonDirectory *directory, const char *name)
{
    return name && *name ? ids_find(&directory->groups, name) : PERSON_UNKNOWN;
}

static int find_id(const PersonDirectory *directory, const char *id)
{
    int found = person_directory_find_main_id(directory, id);
    return found == PERSON_UNKNOWN && *id ? ids_find(&directory->other_ids, id) : found;
}

static int find_name(const PersonDirectory *directory, const char *name)
{
    g_autofree char *exact = exact_key(name);
    int found = look_up(directory->exact_names, exact);
    if (found != PERSON_UNKNOWN) {
        return found;
    }
    g_autoptr(GPtrArray) keys = person_name_keys(name);
    for (guint at = 0; at < keys->len; at++) {
        found = merge(found, look_up(directory->names, keys->pdata[at]));
    }
    return found;
}

int person_directory_find(const PersonDirectory *directory, const char *id, const char *name)
{
    if (id && *id) {
        return merge(find_id(directory, id), person_directory_find_group(directory, id));
    }
    return merge(find_name(directory, name), person_directory_find_group(directory, name));
}

int person_directory_find_either(const PersonDirectory *directory, const char *text)
{
    int found = text ? find_id(directory, text) : PERSON_UNKNOWN;
    if (found == PERSON_UNKNOWN) {
        found = find_name(directory, text);
    }
    return merge(found, person_directory_find_group(directory, text));
}
