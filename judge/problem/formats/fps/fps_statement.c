#include "problem/formats/fps/fps_statement.h"

#include "base/pattern.h"
#include "base/text.h"

static const struct {
    const char *element;
    const char *heading; /* may be NULL */
} SECTIONS[] = {
    {"description", NULL}, {"input", "Input"},   {"output", "Output"},
    {"hint", "Hint"},      {"source", "Source"},
};

/* Each becomes a file beside the statement. */
static void put_pictures(const XmlElement *item, GString *html, Bundle *files)
{
    g_autoptr(GPtrArray) pictures = xml_all(item, "img");
    for (size_t index = 0; index < pictures->len; index++) {
        const char *address = xml_field(pictures->pdata[index], "src");
        const char *extension = strrchr(address, '.');
        if (!extension ||
            !pattern_matches("\\A\\.(png|jpe?g|gif|svg|bmp)\\z", PATTERN_CASELESS, extension)) {
            continue;
        }
        g_autofree char *name = g_strdup_printf("picture-%zu%s", index + 1, extension);
        g_autofree char *path = g_strconcat("statement/", name, NULL);
        size_t size = 0;
        guchar *data = g_base64_decode(xml_field(pictures->pdata[index], "base64"), &size);
        g_autoptr(GBytes) content = g_bytes_new_take(data, size);
        bundle_put(files, path, content);
        text_replace_all(html, address, name);
    }
}

void fps_statement_put(const XmlElement *item, Bundle *files)
{
    g_autofree char *heading = g_markup_printf_escaped("<h1>%s</h1>\n", xml_field(item, "title"));
    g_autoptr(GString) html = g_string_new(heading);
    for (size_t index = 0; index < G_N_ELEMENTS(SECTIONS); index++) {
        const char *text = xml_field(item, SECTIONS[index].element);
        if (*text && SECTIONS[index].heading) {
            g_string_append_printf(html, "<h2>%s</h2>\n", SECTIONS[index].heading);
        }
        g_string_append_printf(html, "<div>%s</div>\n", text);
    }
    put_pictures(item, html, files);
    bundle_put_text(files, "statement/problem.html", html->str);
}
