#include "grading/gradebook/person.h"

#include "base/text.h"

#include <stdlib.h>

enum { MAX_NAME_WORDS = 12 };

bool person_has_platform_id(Person person)
{
    return *person.id && *person.name && !g_str_equal(person.id, person.name);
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
    text_replace_all(tight, " ", "");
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
GPtrArray *person_name_keys(const char *name)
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
    g_autoptr(GPtrArray) keys = person_name_keys(name);
    g_autoptr(GPtrArray) other_keys = person_name_keys(other);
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
