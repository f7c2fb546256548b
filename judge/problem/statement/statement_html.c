#include "problem/statement/statement_html.h"

#include "base/file.h"
#include "base/pattern.h"
#include "base/text.h"
#include "problem/constants.h"
#include "problem/statement/html.h"
#include "problem/statement/latex.h"
#include "problem/statement/latex_scan.h"
#include "problem/statement/losses.h"
#include "problem/statement/markdown.h"
#include "problem/statement/statement.h"

enum {
    MAX_TEXT_BYTES = 1024 * 1024,
    MAX_HTML_BYTES = 8 * 1024 * 1024,
    MAX_PDF_BYTES = 100 * 1024 * 1024
};

#define STATEMENT_NAMES "problem|statement"
#define EDITORIAL_NAMES "solution|editorial|tutorial"
#define REPLACEMENT_CHARACTER "\uFFFD"
#define ENGLISH "(\\.en(-[a-z]+)?)"
#define ANY_LANGUAGE "(\\.[a-z]{2,3}(-[a-z]+)?)"

void statement_html_free(StatementHtml *document)
{
    g_free(document->title);
    g_free(document->markdown);
    g_free(document->html);
    g_free(document->pdf);
    g_ptr_array_unref(document->files);
    g_ptr_array_unref(document->losses);
    g_free(document);
}

static bool matches(const char *pattern, const char *name)
{
    return pattern_matches(pattern, PATTERN_CASELESS, name);
}

/* The file NAME.LANGUAGE.KIND, by the best language and then by the first of `kinds`; or NULL. */
static const BundleFile *choose_file(const Bundle *files, const char *names,
                                     const char *const *kinds)
{
    static const char *const LANGUAGES[] = {ENGLISH, "", ANY_LANGUAGE, NULL};
    for (const char *const *language = LANGUAGES; *language; language++) {
        for (const char *const *kind = kinds; *kind; kind++) {
            g_autofree char *pattern =
                g_strdup_printf("\\A(%s)%s\\.%s\\z", names, *language, *kind);
            for (size_t index = 0; index < files->len; index++) {
                if (matches(pattern, bundle_file(files, index)->name)) {
                    return bundle_file(files, index);
                }
            }
        }
    }
    return NULL;
}

/* NULL if the problem's settings give none. */
static const char *stated_name(const Problem *problem)
{
    const Node *name = node_get(problem->metadata, "name");
    if (name && name->kind == NODE_MAP && node_length(name) > 0) {
        name = node_get(name, "en") ?: node_item(name, 0);
    }
    return name && name->text && *name->text ? name->text : NULL;
}

static void write_escaped_character(const PatternMatch *match, GString *title,
                                    void *data G_GNUC_UNUSED)
{
    g_autofree char *character = pattern_match_group(match, 1);
    g_string_append(title, character);
}

/* A page has a title of its own, so a first line such as "# Title" is not repeated under it. */
static char *take_heading(GString *markdown)
{
    size_t length = g_str_has_prefix(markdown->str, "# ") ? strcspn(markdown->str, "\n") : 0;
    if (length == 0 || strstr(markdown->str, "\n# ")) {
        return NULL;
    }
    g_autofree char *written = g_strstrip(g_strndup(markdown->str + 1, length - 1));
    g_autoptr(Pattern) escape = pattern_compile("\\\\([[:punct:]])", 0, NULL);
    char *title = pattern_replace_with(escape, written, write_escaped_character, NULL);
    g_string_erase(markdown, 0, (gssize)length);
    return title;
}

/* BAPCtools defines both. */
static char *define_problem_macros(const Problem *problem)
{
    g_autofree char *name = g_utf8_make_valid(stated_name(problem) ?: "", -1);
    g_autofree char *escaped = latex_scan_escape(name);
    return g_strdup_printf("\\def\\timelimit{%g}\\def\\problemyamlname{%s}",
                           problem->limits.seconds, escaped);
}

static char *read_markdown(const Problem *problem, StatementFiles *files, const BundleFile *file,
                           char **title)
{
    g_autoptr(GBytes) filled = constants_fill(problem->constants, file->content);
    g_autofree char *valid =
        g_utf8_make_valid(g_bytes_get_data(filled, NULL) ?: "", (gssize)g_bytes_get_size(filled));
    g_autoptr(GString) text = g_string_new(valid);
    text_replace_all(text, "{{nextsample}}", "");
    text_replace_all(text, "{{remainingsamples}}", "");
    if (matches("\\.tex\\z", file->name)) {
        g_autofree char *macros = define_problem_macros(problem);
        g_string_prepend(text, macros);
        return latex_to_markdown(text->str, problem->constants, files, title);
    }
    if (matches("\\.html\\z", file->name)) {
        g_autofree char *markdown = html_to_markdown(text->str, files);
        g_string_assign(text, markdown);
    }
    if (matches("\\.txt\\z", file->name)) {
        text_replace_all(text, "\n", "\n    ");
        g_string_prepend(text, "    ");
    }
    *title = take_heading(text);
    return g_strdup(text->str);
}

static void add_loss(const Problem *problem, StatementHtml *document, const char *loss)
{
    g_ptr_array_add(document->losses, g_strconcat(problem->shown_folder, ": ", loss, NULL));
}

static bool show_text(const Problem *problem, StatementFiles *files, const BundleFile *text,
                      StatementHtml *document, GError **error)
{
    document->markdown = read_markdown(problem, files, text, &document->title);
    /* A file that it takes in with \input may have been garbled. */
    if (strstr(document->markdown, REPLACEMENT_CHARACTER) &&
        !statement_check_files(problem, files->all, error)) {
        return false;
    }
    document->html = markdown_to_html(document->markdown, files);
    for (size_t index = 0; index < files->losses->len; index++) {
        const Loss *loss = &g_array_index(files->losses, Loss, index);
        g_autofree char *message = losses_describe(loss, text, files->all);
        add_loss(problem, document, message);
    }
    return true;
}

static void show_pdf(const Problem *problem, StatementFiles *files, const BundleFile *pdf,
                     StatementHtml *document)
{
    g_autoptr(GError) error = NULL;
    document->html = pictures_show_pages(files, pdf, &error);
    if (!document->html) {
        g_autofree char *message =
            g_strconcat(pdf->name, " is only a link on the page: ", error->message, NULL);
        add_loss(problem, document, message);
    }
}

/* NULL if there is none that can be read. Other systems take any encoding, so it stops nothing. */
static const BundleFile *choose_html(const Problem *problem, const Bundle *files, const char *names,
                                     StatementHtml *document)
{
    const BundleFile *file = choose_file(files, names, (const char *const[]){"html", NULL});
    if (!file) {
        return NULL;
    }
    size_t size = 0;
    const char *data = g_bytes_get_data(file->content, &size);
    if (size <= MAX_HTML_BYTES && g_utf8_validate_len(data, size, NULL)) {
        return file;
    }
    const char *cause = size > MAX_HTML_BYTES ? "it is larger than 8 MiB" : "save it as UTF-8";
    g_autofree char *message = g_strconcat(file->name, " is not shown: ", cause, NULL);
    add_loss(problem, document, message);
    return NULL;
}

static StatementHtml *render(const Problem *problem, Bundle *all, const char *names,
                             const PictureRenderer *renderer, GError **error)
{
    const BundleFile *text =
        choose_file(all, names, (const char *const[]){"md", "tex", "txt", NULL});
    const BundleFile *pdf = choose_file(all, names, (const char *const[]){"pdf", NULL});
    if (text && g_bytes_get_size(text->content) > MAX_TEXT_BYTES) {
        error_input(error, "%s: %s is larger than 1 MiB; shorten it, or give a PDF in its place",
                    problem->shown_folder, text->name);
        return NULL;
    }
    if (text && !statement_check_file(problem, text, error)) {
        return NULL;
    }
    g_autoptr(StatementHtml) document = g_new0(StatementHtml, 1);
    document->files = bundle_new();
    document->losses = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) losses = losses_new();
    StatementFiles files = {
        .all = all, .used = document->files, .losses = losses, .renderer = renderer};
    text = text ?: choose_html(problem, all, names, document);
    if (text && !show_text(problem, &files, text, document, error)) {
        return NULL;
    }
    if (pdf) {
        document->pdf = g_strdup(pdf->name);
        bundle_put(document->files, pdf->name, pdf->content);
    }
    if (pdf && !text && renderer) {
        show_pdf(problem, &files, pdf, document);
    }
    return g_steal_pointer(&document);
}

/* With the PDF called `pdf_name`, which Polygon keeps apart. */
static Bundle *read_polygon_files(const char *folder, const char *pdf_name, GError **error)
{
    Bundle *files = statement_read_folder(folder, error);
    g_autofree char *language = g_path_get_basename(folder);
    g_autofree char *path = g_build_filename(folder, "../.pdf", language, pdf_name, NULL);
    g_autoptr(GBytes) pdf = files ? file_read(path, MAX_PDF_BYTES, NULL) : NULL;
    if (pdf) {
        bundle_put(files, pdf_name, pdf);
    }
    return files;
}

/* Leaves out files that are named like solutions. Images stay, as the statement may show them. */
static Bundle *without_solutions(const Bundle *files)
{
    Bundle *shown = bundle_new();
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (pictures_is_image(file->name) ||
            !matches("(^|[/_. -])(" EDITORIAL_NAMES "|answer|properties)s?([/_. -]|$)",
                     file->name)) {
            bundle_put(shown, file->name, file->content);
        }
    }
    return shown;
}

StatementHtml *statement_html_read(const Problem *problem, const PictureRenderer *renderer,
                                   GError **error)
{
    g_autofree char *polygon = statement_polygon_folder(problem);
    g_autoptr(Bundle) files = polygon ? read_polygon_files(polygon, "problem.pdf", error)
                                      : statement_read_files(problem, error);
    if (!files) {
        return NULL;
    }
    g_autoptr(Bundle) shown = without_solutions(files);
    /* DOMjudge has the PDF at the top, even where the sources are in a folder. */
    g_autofree char *path = g_build_filename(problem->folder, "problem.pdf", NULL);
    g_autoptr(GBytes) pdf = file_read(path, MAX_PDF_BYTES, NULL);
    if (pdf && !bundle_find(shown, "problem.pdf")) {
        bundle_put(shown, "problem.pdf", pdf);
    }
    return render(problem, shown, STATEMENT_NAMES, renderer, error);
}

static Bundle *read_editorial_files(const Problem *problem, GError **error)
{
    g_autofree char *polygon = statement_polygon_folder(problem);
    if (polygon) {
        return read_polygon_files(polygon, "tutorial.pdf", error);
    }
    g_autofree char *own = g_build_filename(problem->folder, "solution", NULL);
    g_autoptr(Bundle) files = file_is_folder(own) ? statement_read_folder(own, error)
                                                  : statement_read_files(problem, error);
    g_autoptr(Bundle) loose = files ? statement_read_loose_editorial(problem, error) : NULL;
    if (!loose) {
        return NULL;
    }
    bundle_put_all(loose, files);
    return g_steal_pointer(&loose);
}

StatementHtml *statement_html_read_editorial(const Problem *problem,
                                             const PictureRenderer *renderer, GError **error)
{
    g_autoptr(Bundle) files = read_editorial_files(problem, error);
    StatementHtml *document =
        files ? render(problem, files, EDITORIAL_NAMES, renderer, error) : NULL;
    /* Slides lose much that does not matter, so one message stands for all. */
    if (document && document->losses->len > 1) {
        g_autofree char *first = document->losses->pdata[0];
        document->losses->pdata[0] = g_strdup_printf("%s; the editorial has %u more such losses",
                                                     first, document->losses->len - 1);
        g_ptr_array_set_size(document->losses, 1);
    }
    return document;
}

void statement_html_warn_of_losses(const StatementHtml *document, Problem *problem)
{
    for (size_t index = 0; index < document->losses->len; index++) {
        problem_warn(problem, "%s", (const char *)document->losses->pdata[index]);
    }
}

char *statement_html_choose_title(const Problem *problem, const StatementHtml *statement)
{
    return g_utf8_make_valid(stated_name(problem) ?: statement->title ?: problem->name, -1);
}
