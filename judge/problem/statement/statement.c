#include "problem/statement/statement.h"

#include "base/file.h"
#include "base/gather.h"
#include "base/pattern.h"
#include "base/saved_text.h"

enum { MAX_FILE_BYTES = 100 * 1024 * 1024 };

/* DOMjudge keeps a problem.pdf at the top, and a teacher may well do likewise. */
static bool add_loose_files(const Problem *problem, const char *stems, Bundle *files,
                            GError **error)
{
    g_autofree char *pattern =
        g_strconcat("\\A(", stems, ")(\\.[a-z]{2})?\\.(pdf|md|txt|html|tex)\\z", NULL);
    g_auto(GStrv) names = file_list(problem->folder, NULL);
    for (char **name = names; name && *name; name++) {
        if (!pattern_matches(pattern, PATTERN_CASELESS, *name)) {
            continue;
        }
        g_autofree char *path = g_build_filename(problem->folder, *name, NULL);
        g_autoptr(GBytes) content = file_read(path, MAX_FILE_BYTES, error);
        if (!content) {
            return false;
        }
        bundle_put(files, *name, content);
    }
    return true;
}

/* Any other .txt may be data, and HTML names its own encoding. */
static bool is_prose(const char *name)
{
    static const char PROSE[] =
        "\\.(md|tex)\\z|\\A(problem|statement|solution|editorial|tutorial)(\\.[a-z-]+)?\\.txt\\z";
    return pattern_matches(PROSE, PATTERN_CASELESS, name);
}

static Bundle *clean_prose(const Bundle *files)
{
    Bundle *cleaned = bundle_new();
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        g_autoptr(GBytes) content =
            is_prose(file->name) ? saved_text_clean(file->content) : g_bytes_ref(file->content);
        bundle_put(cleaned, file->name, content);
    }
    return cleaned;
}

bool statement_check_file(const Problem *problem, const BundleFile *file, GError **error)
{
    if (!is_prose(file->name)) {
        return true;
    }
    g_autofree char *shown = g_strconcat(problem->shown_folder, ": ", file->name, NULL);
    g_autoptr(GBytes) text = saved_text_clean_utf8(shown, file->content, error);
    return text != NULL;
}

bool statement_check_files(const Problem *problem, const Bundle *files, GError **error)
{
    for (size_t index = 0; index < files->len; index++) {
        if (!statement_check_file(problem, bundle_file(files, index), error)) {
            return false;
        }
    }
    return true;
}

Bundle *statement_read_folder(const char *folder, GError **error)
{
    g_autoptr(Bundle) files = file_is_folder(folder) ? gather_folder(folder, error) : bundle_new();
    return files ? clean_prose(files) : NULL;
}

/* From what CMS and TPS call them. */
static void rename_statements(Bundle *files)
{
    static const char *const NAMES[][2] = {
        {"index.md", "problem.md"},       {"testo.pdf", "problem.pdf"},
        {"statement.pdf", "problem.pdf"}, {"english.pdf", "problem.en.pdf"},
        {"en_US.pdf", "problem.en.pdf"},  {"italian.pdf", "problem.it.pdf"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(NAMES); index++) {
        const BundleFile *file = bundle_find(files, NAMES[index][0]);
        if (file && !bundle_find(files, NAMES[index][1])) {
            g_autoptr(GBytes) content = g_bytes_ref(file->content);
            bundle_remove(files, NAMES[index][0]);
            bundle_put(files, NAMES[index][1], content);
        }
    }
}

Bundle *statement_read_files(const Problem *problem, GError **error)
{
    g_autofree char *current = g_build_filename(problem->folder, "statement", NULL);
    const char *other_name = problem->format->other_statement_folder;
    g_autofree char *other =
        g_build_filename(problem->folder, other_name ?: "problem_statement", NULL);
    g_autoptr(Bundle) files =
        statement_read_folder(file_is_folder(current) ? current : other, error);
    if (files && other_name) {
        rename_statements(files);
    }
    if (!files || files->len > 0) {
        return g_steal_pointer(&files);
    }
    if (!add_loose_files(problem, "problem|statement", files, error)) {
        return NULL;
    }
    return clean_prose(files);
}

Bundle *statement_read_loose_editorial(const Problem *problem, GError **error)
{
    g_autoptr(Bundle) files = bundle_new();
    return add_loose_files(problem, "editorial|tutorial", files, error) ? clean_prose(files) : NULL;
}

char *statement_polygon_folder(const Problem *problem)
{
    const char *languages_in = problem->format->statement_languages_in;
    if (!languages_in) {
        return NULL;
    }
    g_autofree char *folder = g_build_filename(problem->folder, languages_in, NULL);
    g_auto(GStrv) languages = file_list(folder, NULL);
    if (!languages || !*languages) {
        return NULL;
    }
    bool has_english = g_strv_contains((const char *const *)languages, "english");
    return g_build_filename(folder, has_english ? "english" : *languages, NULL);
}
