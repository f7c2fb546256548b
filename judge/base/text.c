#include "base/text.h"

#include "base/pattern.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    gunichar first;
    gunichar last;
} CharacterRange;

/* Characters that pass for ASCII or for nothing, beyond the Unicode spaces and format controls. */
static const CharacterRange LOOK_ALIKES[] = {
    {0x00b4, 0x00b4},   /* acute accent */
    {0x02b9, 0x02bd},   /* modifier primes and apostrophes */
    {0x034f, 0x034f},   /* grapheme joiner */
    {0x037e, 0x037e},   /* Greek question mark */
    {0x115f, 0x1160},   /* Hangul fillers */
    {0x2010, 0x2015},   /* hyphens and dashes */
    {0x2018, 0x201f},   /* curly quotes */
    {0x2024, 0x2026},   /* dot leaders, ellipsis */
    {0x2032, 0x2037},   /* primes */
    {0x2044, 0x2044},   /* fraction slash */
    {0x2212, 0x2212},   /* minus */
    {0x2215, 0x2217},   /* mathematical slashes and asterisk */
    {0x2800, 0x2800},   /* blank Braille cell */
    {0x3164, 0x3164},   /* Hangul filler */
    {0xfe00, 0xfe0f},   /* variation selectors */
    {0xff01, 0xff5e},   /* full-width ASCII */
    {0xffa0, 0xffa0},   /* half-width Hangul filler */
    {0xe0100, 0xe01ef}, /* more variation selectors */
};

/* Characters that reorder or break the text around them. */
static const CharacterRange LAYOUT_CONTROLS[] = {
    {0x061c, 0x061c},
    {0x200e, 0x200f},
    {0x2028, 0x202e},
    {0x2066, 0x2069},
};

static bool in_ranges(gunichar character, const CharacterRange *ranges, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (character >= ranges[i].first && character <= ranges[i].last) {
            return true;
        }
    }
    return false;
}

/* Whether a terminal would act on it, and not just show it. */
static bool is_active(gunichar character)
{
    return g_unichar_iscntrl(character) ||
           in_ranges(character, LAYOUT_CONTROLS, G_N_ELEMENTS(LAYOUT_CONTROLS));
}

static bool is_misleading(gunichar character)
{
    return !g_unichar_isgraph(character) || is_active(character) ||
           in_ranges(character, LOOK_ALIKES, G_N_ELEMENTS(LOOK_ALIKES));
}

static void append_byte_escape(GString *text, char byte)
{
    if (byte == '\n') {
        g_string_append(text, "\\n");
    } else if (byte == '\r') {
        g_string_append(text, "\\r");
    } else if (byte == '\t') {
        g_string_append(text, "\\t");
    } else {
        g_string_append_printf(text, "\\x%02x", (guchar)byte);
    }
}

/*
 * Appends the character at `at`, escaped if it is a control, invalid, or non-ASCII and picked by
 * `needs_escape`. Returns where the next one starts.
 */
static const char *append_character(GString *text, const char *at, const char *end,
                                    bool (*needs_escape)(gunichar))
{
    if (g_ascii_isprint(*at)) {
        g_string_append_c(text, *at);
        return at + 1;
    }
    gunichar character = g_utf8_get_char_validated(at, end - at);
    if (character < 0x80 || !g_unichar_validate(character)) {
        append_byte_escape(text, *at);
        return at + 1;
    }
    if (needs_escape(character)) {
        g_string_append_printf(text, "<U+%04X>", character);
    } else {
        g_string_append_unichar(text, character);
    }
    return g_utf8_next_char(at);
}

char *text_quote(const void *bytes, size_t length, size_t max_chars)
{
    const char *at = length > 0 ? bytes : "";
    const char *end = at + length;
    GString *text = g_string_new("\"");
    for (size_t shown = 0; at < end && shown < max_chars; shown++) {
        if (*at == '"' || *at == '\\') {
            g_string_append_c(text, '\\');
        }
        at = append_character(text, at, end, is_misleading);
    }
    g_string_append(text, at < end ? "…\"" : "\"");
    return g_string_free(text, FALSE);
}

char *text_inert(const void *bytes, gssize length)
{
    const char *at = length != 0 ? bytes : "";
    const char *end = at + (length < 0 ? strlen(at) : (size_t)length);
    GString *text = g_string_sized_new(end - at);
    while (at < end) {
        if (*at == '\r' && at + 1 < end && at[1] == '\n') {
            at++;
        }
        if (*at == '\n' || *at == '\t') {
            g_string_append_c(text, *at++);
        } else {
            at = append_character(text, at, end, is_active);
        }
    }
    return g_string_free(text, FALSE);
}

static bool same_letter(char a, char b)
{
    return g_ascii_tolower(a) == g_ascii_tolower(b);
}

/* The fewest insertions, deletions, replacements and swaps of neighbours that turn a into b. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t width = b_length + 1;
    g_autofree size_t *rows = g_new0(size_t, 3 * width);
    for (size_t j = 0; j < width; j++) {
        rows[j] = j;
    }
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows + i % 3 * width;
        const size_t *above = rows + (i + 2) % 3 * width;
        const size_t *two_above = rows + (i + 1) % 3 * width;
        row[0] = i;
        for (size_t j = 1; j < width; j++) {
            size_t replaced = above[j - 1] + !same_letter(a[i - 1], b[j - 1]);
            row[j] = MIN(replaced, MIN(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1])) {
                row[j] = MIN(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return rows[a_length % 3 * width + b_length];
}

const char *text_nearest(const char *word, const char *const *candidates)
{
    size_t word_length = strlen(word);
    const char *nearest = NULL;
    size_t nearest_distance = SIZE_MAX;
    for (; *candidates; candidates++) {
        size_t length = strlen(*candidates);
        size_t allowed = MAX(word_length, length) / 3;
        if (MAX(word_length, length) - MIN(word_length, length) > allowed) {
            continue;
        }
        size_t distance = edit_distance(word, word_length, *candidates, length);
        if (distance <= allowed && distance < nearest_distance) {
            nearest = *candidates;
            nearest_distance = distance;
        }
    }
    return nearest;
}

char *text_shell_word(const char *text)
{
    bool is_plain = pattern_matches("\\A[\\w./-]+\\z", PATTERN_UNICODE, text);
    return is_plain ? g_strdup(text) : g_shell_quote(text);
}

/* Compares the runs of digits at *a and *b by value, however long, and moves past them. */
static int compare_digit_runs(const char **a, const char **b)
{
    const char *a_digits = *a + strspn(*a, "0");
    const char *b_digits = *b + strspn(*b, "0");
    size_t a_length = strspn(a_digits, G_CSET_DIGITS);
    size_t b_length = strspn(b_digits, G_CSET_DIGITS);
    *a = a_digits + a_length;
    *b = b_digits + b_length;
    if (a_length != b_length) {
        return a_length < b_length ? -1 : 1;
    }
    return memcmp(a_digits, b_digits, a_length);
}

int text_compare_natural(const char *a, const char *b)
{
    const char *a_at = a;
    const char *b_at = b;
    int order = 0;
    while (order == 0 && (*a_at || *b_at)) {
        if (g_ascii_isdigit(*a_at) && g_ascii_isdigit(*b_at)) {
            order = compare_digit_runs(&a_at, &b_at);
        } else {
            order = (guchar)*a_at++ - (guchar)*b_at++;
        }
    }
    /* Names that differ only in leading zeros still need an order. */
    return order != 0 ? order : strcmp(a, b);
}

GList *text_sorted_keys(GHashTable *table)
{
    return g_list_sort(g_hash_table_get_keys(table), (GCompareFunc)strcmp);
}

void text_replace_all(GString *text, const char *old, const char *replacement)
{
    size_t length = strlen(old);
    const char *end = text->str + text->len;
    const char *match = length > 0 ? memmem(text->str, text->len, old, length) : NULL;
    if (!match) {
        return;
    }
    g_autoptr(GString) result = g_string_sized_new(text->len);
    const char *at = text->str;
    for (; match; match = memmem(at, end - at, old, length)) {
        g_string_append(g_string_append_len(result, at, match - at), replacement);
        at = match + length;
    }
    g_string_append_len(result, at, end - at);
    g_string_append_len(g_string_truncate(text, 0), result->str, (gssize)result->len);
}

bool text_is_digits(const char *text)
{
    return *text && !text[strspn(text, "0123456789")];
}
