#include "authoring/export/statement_page.h"

#include "authoring/export/katex_style.h"
#include "base/file.h"
#include "base/text.h"
#include "problem/statement/katex.h"
#include "problem/statement/samples.h"

FILE_EMBED(PAGE_START, "judge/authoring/export/statement_page.html");

enum { MAX_PAGE_MIB = 64 };

static size_t count_uses(const char *page, const char *start)
{
    size_t count = 0;
    for (const char *at = strstr(page, start); at; at = strstr(at + 1, start)) {
        count++;
    }
    return count;
}

/* False if the page would be too large. */
static bool embed_files(GString *page, const Bundle *files)
{
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        g_autofree char *address = g_uri_escape_string(file->name, "/", FALSE);
        g_autofree char *base64 =
            g_base64_encode(g_bytes_get_data(file->content, NULL), g_bytes_get_size(file->content));
        g_autofree char *data =
            g_strconcat("data:", pictures_media_type(file->name) ?: "application/octet-stream",
                        ";base64,", base64, NULL);
        g_autofree char *picture = g_strconcat("<img src=\"", address, "\"", NULL);
        g_autofree char *embedded_picture = g_strconcat("<img src=\"", data, "\"", NULL);
        g_autofree char *link = g_strconcat("<a href=\"", address, "\"", NULL);
        g_autofree char *embedded_link =
            g_strconcat("<a download=\"", address, "\" href=\"", data, "\"", NULL);
        size_t uses = count_uses(page->str, picture) + count_uses(page->str, link);
        if (page->len + uses * strlen(data) > (size_t)MAX_PAGE_MIB << 20) {
            return false;
        }
        text_replace_all(page, picture, embedded_picture);
        text_replace_all(page, link, embedded_link);
    }
    return true;
}

static void append_cell(GString *page, const json_t *sample, const char *key)
{
    const char *text = json_string_value(json_object_get(sample, key));
    if (text) {
        g_autofree char *cell = g_markup_printf_escaped("<td><pre>\n%s</pre>", text);
        g_string_append(page, cell);
    }
}

static bool append_samples(GString *page, const Problem *problem, GError **error)
{
    json_auto_t *samples = samples_describe(problem, error);
    for (size_t index = 0; index < json_array_size(samples); index++) {
        const json_t *sample = json_array_get(samples, index);
        g_string_append(page, "<table class=\"judge-sample\"><tr>");
        if (json_object_get(sample, "interaction")) {
            g_string_append_printf(page, "<th>Sample interaction %zu: you read &lt; and write &gt;",
                                   index + 1);
        } else {
            g_string_append_printf(page, "<th>Sample input %zu<th>Sample output %zu", index + 1,
                                   index + 1);
        }
        g_string_append(page, "\n<tr>");
        append_cell(page, sample, "input");
        append_cell(page, sample, "answer");
        append_cell(page, sample, "interaction");
        g_string_append(page, "</table>\n");
    }
    return samples != NULL;
}

char *statement_page_make(const Problem *problem, const StatementHtml *document, const char *title,
                          GError **error)
{
    g_autoptr(GString) page = g_string_new(PAGE_START);
    g_autofree char *heading =
        g_markup_printf_escaped("<title>%s</title>\n<h1>%s</h1>\n", title, title);
    g_string_append(g_string_append(page, heading), document->html);
    if (!embed_files(page, document->files)) {
        error_input(error, "%s: with its pictures, the statement is larger than %d MiB",
                    problem->shown_folder, MAX_PAGE_MIB);
        return NULL;
    }
    if (!append_samples(page, problem, error)) {
        return NULL;
    }
    if (strstr(document->html, "<x-equation")) {
        g_autofree char *style = katex_style_make();
        g_string_append_printf(
            page, "<!-- KaTeX, under the MIT License -->\n<style>%s</style>\n<script>%s</script>\n",
            style, katex_script());
    }
    return g_string_free(g_steal_pointer(&page), FALSE);
}
