#include "grading/gradebook/person.h"

#include "base/pattern.h"

#include <stdlib.h>

/* Each table maps a key to an index, or to PERSON_AMBIGUOUS once two people have it. */
typedef struct {
    GHashTable *exact;
    GHashTable *loose;
} Ids;

struct Directory {
    Ids main_ids;
    Ids other_ids;
    GHashTable *names;
    GHashTable *exact_names;
    Ids groups;
};

enum { MAX_NAME_WORDS = 12 };

bool person_has_platform_id(Person person)
{
    return *person.id && *person.name && !g_str_equal(person.id, person.name);
}

static GHashTable *table_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

Directory *directory_new(void)
{
    Directory *directory = g_new(Directory, 1);
    *directory = (Directory){
        .main_ids = {table_new(), table_new()},
        .other_ids = {table_new(), table_new()},
        .names = table_new(),
        .exact_names = table_new(),
        .groups = {table_new(), table_new()},
    };
    return directory;
}

static void ids_clear(Ids *ids)
{
    g_hash_table_unref(ids->exact);
    g_hash_table_unref(ids->loose);
}

void directory_free(Directory *directory)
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

/* Letters such as ø and ł have no accent to take off, so they are spelled in ASCII. */
static void append_letter(GString *out, gunichar letter)
{
    static const struct {
        gunichar letter;
        const char *plain;
    } SPELLINGS[] = {{U'ø', "o"}, {U'ł', "l"},  {U'đ', "d"},  {U'ð', "d"},
                     {U'ı', "i"}, {U'æ', "ae"}, {U'œ', "oe"}, {U'þ', "th"},
                     {U'ħ', "h"}, {U'ŧ', "t"},  {U'ŋ', "n"}};
    for (size_t at = 0; at < G_N_ELEMENTS(SPELLINGS); at++) {
        if (SPELLINGS[at].letter == letter) {
            g_string_append(out, SPELLINGS[at].plain);
            return;
        }
    }
    g_string_append_unichar(out, letter);
}

char *person_fold(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *apart = g_utf8_normalize(valid, -1, G_NORMALIZE_NFKD);
    g_autofree char *lower = g_utf8_casefold(apart, -1);
    GString *out = g_string_new(NULL);
    for (const char *at = lower; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        /* Only these marks are accents: those of Indic scripts, say, are vowels. */
        bool is_accent = character >= 0x300 && character <= 0x36f;
        if (is_accent || character == '\'' || character == 0x2019) {
            continue;
        }
        if (g_unichar_isalnum(character) || g_unichar_ismark(character)) {
            append_letter(out, character);
        } else if (out->len > 0 && out->str[out->len - 1] != ' ') {
            g_string_append_c(out, ' ');
        }
    }
    return g_strchomp(g_string_free(out, false));
}

char *person_fold_tightly(const char *text)
{
    g_autofree char *folded = person_fold(text);
    GString *tight = g_string_new(folded);
    g_string_replace(tight, " ", "", 0);
    return g_string_free(tight, FALSE);
}

static int compare_words(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/*
 * The words run together, as Canvas writes them, starting from each in turn, since any may begin
 * the family name; and sorted, for a "Jr." that stays last when the others change places.
 */
static GPtrArray *name_keys(const char *name)
{
    GPtrArray *keys = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *folded = person_fold(name ? name : "");
    g_auto(GStrv) words = g_strsplit(folded, " ", MAX_NAME_WORDS);
    guint count = g_strv_length(words);
    for (guint first = 0; first < count; first++) {
        GString *key = g_string_new(NULL);
        for (guint at = 0; at < count; at++) {
            g_string_append(key, words[(first + at) % count]);
        }
        g_ptr_array_add(keys, g_string_free(key, false));
    }
    if (count > 2) {
        qsort(words, count, sizeof *words, compare_words);
        g_ptr_array_add(keys, g_strjoinv(" ", words));
    }
    return keys;
}

bool person_names_match(const char *name, const char *other)
{
    g_autoptr(GPtrArray) keys = name_keys(name);
    g_autoptr(GPtrArray) other_keys = name_keys(other);
    for (guint at = 0; at < keys->len; at++) {
        if (g_ptr_array_find_with_equal_func(other_keys, keys->pdata[at], g_str_equal, NULL)) {
            return true;
        }
    }
    return false;
}

bool person_name_is_within(const char *name, const char *other)
{
    g_autofree char *folded = person_fold(name);
    g_autofree char *other_folded = person_fold(other);
    g_auto(GStrv) words = g_strsplit(folded, " ", -1);
    g_auto(GStrv) other_words = g_strsplit(other_folded, " ", -1);
    char **word = words;
    while (*word && g_strv_contains((const char *const *)other_words, *word)) {
        word++;
    }
    return word > words && !*word;
}

bool person_name_begins(const char *name, const char *run)
{
    g_autofree char *folded = person_fold(name);
    g_autofree char *tight = person_fold_tightly(run);
    g_auto(GStrv) words = g_strsplit(folded, " ", MAX_NAME_WORDS);
    bool is_family_first = strchr(name, ',') != NULL;
    for (guint other = 1; other < g_strv_length(words); other++) {
        g_autofree char *start = is_family_first ? g_strconcat(words[0], words[other], NULL)
                                                 : g_strconcat(words[other], words[0], NULL);
        if (g_str_has_prefix(tight, start)) {
            return true;
        }
    }
    return false;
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

static void ids_add(const Ids *ids, const char *id, int index)
{
    if (*id) {
        g_autofree char *loose = loose_id(id);
        enter(ids->exact, id, index);
        enter(ids->loose, loose, index);
    }
}

static int ids_find(const Ids *ids, const char *id)
{
    g_autofree char *loose = loose_id(id);
    int exact = look_up(ids->exact, id);
    return exact != PERSON_UNKNOWN ? exact : look_up(ids->loose, loose);
}

void directory_add_other_id(Directory *directory, const char *id, int index)
{
    ids_add(&directory->other_ids, id, index);
}

int directory_find_main_id(const Directory *directory, const char *id)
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

void directory_add(Directory *directory, Person person, int index)
{
    g_autofree char *exact = exact_key(person.name);
    if (*exact) {
        enter(directory->exact_names, exact, index);
    }
    ids_add(&directory->main_ids, person.id, index);
    g_autoptr(GPtrArray) keys = name_keys(person.name);
    for (guint at = 0; at < keys->len; at++) {
        enter(directory->names, keys->pdata[at], index);
    }
}

void directory_add_group(Directory *directory, const char *name, int index)
{
    ids_add(&directory->groups, name, index);
}

int directory_find_group(const Directory *directory, const char *name)
{
    return name && *name ? ids_find(&directory->groups, name) : PERSON_UNKNOWN;
}

static int find_id(const Directory *directory, const char *id)
{
    int found = directory_find_main_id(directory, id);
    return found == PERSON_UNKNOWN && *id ? ids_find(&directory->other_ids, id) : found;
}

static int find_name(const Directory *directory, const char *name)
{
    g_autofree char *exact = exact_key(name);
    int found = look_up(directory->exact_names, exact);
    if (found != PERSON_UNKNOWN) {
        return found;
    }
    g_autoptr(GPtrArray) keys = name_keys(name);
    for (guint at = 0; at < keys->len; at++) {
        found = merge(found, look_up(directory->names, keys->pdata[at]));
    }
    return found;
}

int directory_find(const Directory *directory, const char *id, const char *name)
{
    if (id && *id) {
        return merge(find_id(directory, id), directory_find_group(directory, id));
    }
    return merge(find_name(directory, name), directory_find_group(directory, name));
}

int directory_find_either(const Directory *directory, const char *text)
{
    int found = text ? find_id(directory, text) : PERSON_UNKNOWN;
    if (found == PERSON_UNKNOWN) {
        found = find_name(directory, text);
    }
    return merge(found, directory_find_group(directory, text));
}
