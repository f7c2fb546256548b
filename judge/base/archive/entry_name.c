#include "base/archive/entry_name.h"

#include <limits.h>

enum { KEPT_BYTES = 200, DIGEST_CHARS = 16 };

static bool is_absolute(const char *name, EntryNameRules rules, const char **rest)
{
    *rest = name;
    if (rules.has_many_authors && g_ascii_isalpha(name[0]) && name[1] == ':' &&
        strspn(name + 2, "/\\") > 0) {
        *rest += 2;
    }
    return strspn(*rest, "/\\") > 0;
}

/*
 * Some Windows programs put backslashes between folders. But one may also be part of a person's
 * name, or of a character in Shift JIS, and that must not give two people one folder.
 */
static GStrv split(const char *name, EntryNameRules rules)
{
    g_auto(GStrv) parts = g_strsplit_set(name, "/\\", -1);
    const char *slash = strrchr(name, '/');
    bool may_keep_backslashes = rules.has_many_authors || !rules.is_utf8;
    bool may_lead_out =
        strspn(name, "./\\") > 0 || g_strv_contains((const char *const *)parts, "..");
    if (!slash || !may_keep_backslashes || may_lead_out) {
        return g_steal_pointer(&parts);
    }
    g_autofree char *copy = g_strdup(name);
    if (rules.is_utf8) {
        g_strdelimit(copy + (slash - name), "\\", '/');
    }
    return g_strsplit(copy, "/", -1);
}

/* Reports are UTF-8, in which all such bytes would look the same. */
static char *escape_invalid(const char *part)
{
    GString *escaped = g_string_new(NULL);
    const char *end = NULL;
    for (; !g_utf8_validate(part, -1, &end); part = end + 1) {
        g_string_append_len(escaped, part, end - part);
        g_string_append_printf(escaped, "%%%02X", (guchar)*end);
    }
    return g_string_free(g_string_append(escaped, part), FALSE);
}

/* The digest keeps apart two names that begin alike. */
static char *shorten(const char *part)
{
    g_autofree char *start = g_utf8_make_valid(part, -1);
    *g_utf8_find_prev_char(start, start + KEPT_BYTES) = '\0';
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, part, -1);
    return g_strdup_printf("%s…%.*s", start, DIGEST_CHARS, digest);
}

static void keep_first_flaw(EntryNameFlaw *flaw, EntryNameFlaw found)
{
    if (*flaw == ENTRY_NAME_OK) {
        *flaw = found;
    }
}

char *entry_name_to_path(const char *stored, EntryNameRules rules, EntryNameFlaw *flaw)
{
    const char *rest = NULL;
    *flaw = is_absolute(stored, rules, &rest) ? ENTRY_NAME_OUTSIDE : ENTRY_NAME_OK;
    g_auto(GStrv) parts = split(rest, rules);
    GString *path = g_string_new(NULL);
    for (char **part = parts; *part; part++) {
        if (!**part || strcmp(*part, ".") == 0) {
            continue;
        }
        if (strcmp(*part, "..") == 0 && path->len == 0) {
            *flaw = ENTRY_NAME_OUTSIDE;
            continue;
        }
        if (strcmp(*part, "..") == 0) {
            keep_first_flaw(flaw, ENTRY_NAME_CLIMBS);
            break;
        }
        g_autofree char *whole = rules.has_many_authors ? escape_invalid(*part) : g_strdup(*part);
        bool is_long = strlen(whole) > NAME_MAX;
        g_autofree char *kept = is_long ? shorten(whole) : g_strdup(whole);
        g_string_append_printf(path, "%s%s", path->len ? "/" : "", kept);
        if (is_long || path->len > ENTRY_NAME_MAX_BYTES) {
            keep_first_flaw(flaw, ENTRY_NAME_TOO_LONG);
            break;
        }
    }
    return g_string_free(path, FALSE);
}
