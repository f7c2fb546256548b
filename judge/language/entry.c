#include "language/entry.h"

#include "base/file.h"
#include "base/saved_text.h"

#define TEST_NAME "(^|/)(tests?/|test_)|(_test|\\.test|\\.spec)\\.\\w+$"

/* What follows the keyword in Python's, Rust's and JavaScript's ways to name another file. */
#define IMPORT \
    "(^[ \\t]*(import|from|(pub )?mod)[ \\t]|\\b(from|require|import)[ (]{0,4}(?=['\"]))\\K.*"

static const char *only(const Bundle *files)
{
    return files->len == 1 ? bundle_file(files, 0)->name : NULL;
}

/* Of several, the one nearest to the top folder. */
static const char *find_named(const Bundle *files, const char *const *stems)
{
    const char *best = NULL;
    for (; *stems && !best; stems++) {
        for (size_t index = 0; index < files->len; index++) {
            const char *name = bundle_file(files, index)->name;
            g_autofree char *stem = file_stem(name);
            if (g_ascii_strcasecmp(stem, *stems) == 0 && (!best || strlen(name) < strlen(best))) {
                best = name;
            }
        }
    }
    return best;
}

static Bundle *without_tests(const Bundle *files)
{
    Bundle *kept = bundle_new();
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (!g_regex_match_simple(TEST_NAME, file->name, G_REGEX_RAW, 0) &&
            !saved_text_is_blank(file->content)) {
            bundle_put(kept, file->name, file->content);
        }
    }
    return kept;
}

static Bundle *with_sign(const Bundle *files, const GRegex *sign)
{
    Bundle *kept = bundle_new();
    for (size_t index = 0; sign && index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        size_t size = 0;
        const char *text = g_bytes_get_data(file->content, &size);
        if (g_regex_match_full(sign, text, size, 0, 0, NULL, NULL)) {
            bundle_put(kept, file->name, file->content);
        }
    }
    return kept;
}

/* A file that imports its own name means the library of that name. */
static void cross_out_imports(const BundleFile *file, const GRegex *import, GHashTable *stems)
{
    g_autofree char *own = file_stem(file->name);
    size_t size = 0;
    const char *text = g_bytes_get_data(file->content, &size);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match_full(import, text, size, 0, 0, &match, NULL);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *line = g_match_info_fetch(match, 0);
        g_auto(GStrv) words = g_strsplit_set(line, " \t,;.()/'\"", -1);
        for (char **word = words; *word; word++) {
            if (strcmp(*word, own) != 0) {
                g_hash_table_remove(stems, *word);
            }
        }
    }
}

static Bundle *without_imported(const Bundle *files)
{
    g_autoptr(GRegex) import = g_regex_new(IMPORT, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GHashTable) stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t index = 0; index < files->len; index++) {
        g_hash_table_add(stems, file_stem(bundle_file(files, index)->name));
    }
    for (size_t index = 0; index < files->len; index++) {
        cross_out_imports(bundle_file(files, index), import, stems);
    }
    Bundle *kept = bundle_new();
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        g_autofree char *stem = file_stem(file->name);
        if (g_hash_table_contains(stems, stem)) {
            bundle_put(kept, file->name, file->content);
        }
    }
    return kept;
}

static Bundle *without(const Bundle *files, const Bundle *others)
{
    Bundle *kept = bundle_new();
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (!others || !bundle_find(others, file->name)) {
            bundle_put(kept, file->name, file->content);
        }
    }
    return kept;
}

/* An author's only source counts, even if it is named like a test. */
static Bundle *list_candidates(const Bundle *sources, const Bundle *included)
{
    g_autoptr(Bundle) own = without(sources, included);
    Bundle *candidates = without_tests(sources);
    if (own->len == 1) {
        bundle_put_all(candidates, own);
    }
    return candidates;
}

static const char *choose_unimported(const Bundle *unimported, const Bundle *included)
{
    static const char *const DRIVERS[] = {"driver", "grader", NULL};
    static const char *const LIKELY[] = {"index", "solution", NULL};
    g_autoptr(Bundle) own = without(unimported, included);
    g_autoptr(Bundle) supplied = without(unimported, own);
    const Bundle *pool = own->len > 0 ? own : supplied;
    const char *entry = find_named(supplied, DRIVERS) ?: only(pool) ?: find_named(pool, LIKELY);
    return entry ? bundle_find(unimported, entry)->name : NULL;
}

const char *entry_choose(const Language *language, const Bundle *sources, const Bundle *included)
{
    static const char *const MAIN[] = {"__main__", "main", NULL};
    if (sources->len == 1) {
        return only(sources);
    }
    g_autoptr(Bundle) candidates = list_candidates(sources, included);
    g_autoptr(Bundle) marked = with_sign(candidates, language->entry_sign);
    const char *entry = only(marked) ?: find_named(candidates, MAIN);
    g_autoptr(Bundle) unimported = entry ? NULL : without_imported(candidates);
    entry = entry ?: choose_unimported(unimported, included);
    return entry ? bundle_find(sources, entry)->name : NULL;
}
