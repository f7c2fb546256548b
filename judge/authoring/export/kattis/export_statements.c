#include "authoring/export/kattis/export_statements.h"

#include "authoring/export/kattis/tex.h"
#include "base/file.h"
#include "base/pattern.h"
#include "base/text.h"
#include "problem/constants.h"
#include "problem/statement/markdown.h"
#include "problem/statement/statement.h"
#include "problem/statement/statement_html.h"

/* The first group of `pattern` in `text`, or NULL. */
static char *find_part(const char *pattern, const char *text)
{
    g_autoptr(Pattern) regex = pattern_compile(pattern, PATTERN_MULTILINE, NULL);
    g_autoptr(PatternMatch) match = pattern_find(regex, text, -1);
    return match ? pattern_match_group(match, 1) : NULL;
}

/* NULL if the file is not a statement. */
static char *language_of(const char *name)
{
    g_autofree char *part =
        find_part("^problem(\\.[a-z]{2,3}(?:-[A-Z]{2})?|)\\.(tex|md|pdf)$", name);
    if (!part) {
        return NULL;
    }
    return g_strdup(*part ? part + 1 : "en");
}

static char *find_title(const Problem *problem, const char *language, const char *text)
{
    const Node *name = node_get(problem->metadata, "name");
    const Node *own = node_get(name, language);
    if (own && own->text) {
        return g_strdup(own->text);
    }
    const char *general = name ? name->text : NULL;
    if (general && strcmp(language, "en") == 0) {
        return g_strdup(general);
    }
    char *title = find_part("^%%\\s*plainproblemname:\\s*(.*\\S)", text);
    if (!title) {
        title = find_part("^[^%\\n]*\\\\problemname\\{([^\\\\${}]+)\\}", text);
    }
    if (!title) {
        title = g_strdup(general ?: problem->name);
    }
    return title;
}

/* Legacy's TeX has no constants, and puts the samples at the end. */
static void make_legacy_tex(const Problem *problem, GString *tex, const char *title)
{
    g_autoptr(GList) names = problem->constants ? text_sorted_keys(problem->constants) : NULL;
    for (const GList *name = names; name; name = name->next) {
        g_autofree char *use = g_strconcat("\\constant{", name->data, "}", NULL);
        text_replace_all(tex, use, g_hash_table_lookup(problem->constants, name->data));
    }
    text_replace_all(tex, "\\nextsample", "");
    text_replace_all(tex, "\\remainingsamples", "");
    text_replace_all(tex, "\\problemname{}", "");
    if (!strstr(tex->str, "\\problemname{")) {
        g_autofree char *escaped = tex_from_text(title);
        g_autofree char *plain = g_strdelimit(g_strdup(title), "\r\n", ' ');
        g_autofree char *heading =
            g_strconcat("\\problemname{", escaped, "}\n%% plainproblemname: ", plain, "\n\n", NULL);
        g_string_prepend(tex, heading);
    }
}

static void convert_markdown(Problem *problem, const char *name, GString *text)
{
    bool lossy = false;
    text_replace_all(text, "{{nextsample}}", "");
    text_replace_all(text, "{{remainingsamples}}", "");
    g_autofree char *tex = tex_from_markdown(text->str, &lossy);
    g_string_assign(text, tex);
    if (lossy) {
        problem_warn(problem,
                     "%s: its HTML, or an image that is not PNG, JPEG or PDF, is left out "
                     "of the TeX",
                     name);
    }
}

static void add_statement(KattisPackage *package, const char *folder, const char *language,
                          const BundleFile *file, const char *known_title)
{
    Problem *problem = package->problem;
    const char *kind = file_extension(file->name);
    bool is_markdown = strcmp(kind, "md") == 0;
    g_autoptr(GBytes) source =
        constants_fill(is_markdown ? problem->constants : NULL, file->content);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_append_len(text, g_bytes_get_data(source, NULL), (gssize)g_bytes_get_size(source));
    g_autofree char *found = g_strdup(known_title) ?: find_title(problem, language, text->str);
    g_autofree char *title = g_utf8_make_valid(found, -1);
    json_object_set_new(package->titles, language, json_string(title));
    if (package->legacy && is_markdown) {
        convert_markdown(problem, file->name, text);
        kind = "tex";
    }
    if (package->legacy && strcmp(kind, "tex") == 0) {
        make_legacy_tex(problem, text, title);
    }
    g_autofree char *name = g_strdup_printf("%s/problem.%s.%s", folder, language, kind);
    g_autoptr(GBytes) content = g_bytes_new(text->str, text->len);
    kattis_package_add(package, name, content);
}

/* Where a language has several statements, the kind that comes first here is taken. */
static bool add_statements(KattisPackage *package, const char *folder, const Bundle *files,
                           const char *title, GError **error)
{
    static const char *const KINDS[] = {".tex", ".md", ".pdf"};
    for (size_t kind = 0; kind < G_N_ELEMENTS(KINDS); kind++) {
        for (size_t index = 0; index < files->len; index++) {
            const BundleFile *file = bundle_file(files, index);
            g_autofree char *language = language_of(file->name);
            if (!language || !g_str_has_suffix(file->name, KINDS[kind]) ||
                json_object_get(package->titles, language)) {
                continue;
            }
            if (!statement_check_file(package->problem, file, error)) {
                return false;
            }
            add_statement(package, folder, language, file, title);
        }
    }
    return true;
}

/* Of a statement in HTML, or of a format with names and markup of its own: what a page would show.
 */
static Bundle *read_converted(Problem *problem, char **title, GError **error)
{
    g_autoptr(StatementHtml) document = statement_html_read(problem, NULL, error);
    if (!document) {
        return NULL;
    }
    statement_html_warn_of_losses(document, problem);
    Bundle *files = bundle_new();
    bundle_put_all(files, document->files);
    if (document->markdown && document->pdf) {
        bundle_remove(files, document->pdf);
    } else if (document->pdf && strcmp(document->pdf, "problem.pdf") != 0) {
        bundle_put(files, "problem.pdf", bundle_find(document->files, document->pdf)->content);
        bundle_remove(files, document->pdf);
    }
    if (document->markdown) {
        g_autofree char *markdown = markdown_without_additions(document->markdown);
        bundle_put_text(files, "problem.md", markdown);
    }
    *title = g_steal_pointer(&document->title);
    return files;
}

static bool has_statement(const Bundle *files)
{
    for (size_t index = 0; index < files->len; index++) {
        g_autofree char *language = language_of(bundle_file(files, index)->name);
        if (language) {
            return true;
        }
    }
    return false;
}

static Bundle *read_files(Problem *problem, char **title, GError **error)
{
    if (!problem->format->is_foreign) {
        g_autoptr(Bundle) files = statement_read_files(problem, error);
        if (!files || has_statement(files)) {
            return g_steal_pointer(&files);
        }
    }
    return read_converted(problem, title, error);
}

bool export_statements_add(KattisPackage *package, GError **error)
{
    const char *folder = package->legacy ? "problem_statement" : "statement";
    Problem *problem = package->problem;
    g_autofree char *title = NULL;
    g_autoptr(Bundle) files = read_files(problem, &title, error);
    if (!files || !add_statements(package, folder, files, title, error)) {
        return false;
    }
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        g_autofree char *language = language_of(file->name);
        g_autofree char *name = g_build_filename(folder, file->name, NULL);
        if (language) {
            continue;
        }
        if (!statement_check_file(package->problem, file, error)) {
            return false;
        }
        kattis_package_add(package, name, file->content);
    }
    if (json_object_size(package->titles) == 0) {
        return kattis_package_refuse(package, error,
                                     "it has no statement; write statement/problem.en.md");
    }
    return true;
}
