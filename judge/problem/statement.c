#include "problem/statement.h"

#include "base/file.h"
#include "base/gather.h"

enum { MAX_FILE_BYTES = 100 * 1024 * 1024 };

/* DOMjudge keeps a problem.pdf at the top, and a teacher may well do likewise. */
static bool add_loose_files(const Problem *problem, Bundle *files, GError **error)
{
    g_auto(GStrv) names = file_list(problem->folder, NULL);
    for (char **name = names; name && *name; name++) {
        if (!g_regex_match_simple("\\A(problem|statement)(\\.[a-z]{2})?\\.(pdf|md|txt|html|tex)\\z",
                                  *name, G_REGEX_RAW | G_REGEX_CASELESS, 0)) {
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

Bundle *statement_read_files(const Problem *problem, GError **error)
{
    g_autofree char *current = g_build_filename(problem->folder, "statement", NULL);
    g_autofree char *legacy = g_build_filename(problem->folder, "problem_statement", NULL);
    const char *folder = file_is_folder(current) ? current : legacy;
    g_autoptr(Bundle) files = file_is_folder(folder) ? gather_folder(folder, error) : bundle_new();
    bool read = files && (files->len > 0 || add_loose_files(problem, files, error));
    return read ? g_steal_pointer(&files) : NULL;
}
