#include "problem/statement/pictures.h"

#include "base/file.h"
#include "problem/statement/losses.h"

enum { MAX_SECONDS = 60 };

/* In the order in which an extension that is left off is tried. */
static const char *const IMAGE_TYPES[][2] = {
    {"png", "image/png"}, {"jpg", "image/jpeg"},  {"jpeg", "image/jpeg"}, {"svg", "image/svg+xml"},
    {"gif", "image/gif"}, {"webp", "image/webp"}, {"bmp", "image/bmp"},
};

const char *pictures_media_type(const char *name)
{
    for (size_t index = 0; index < G_N_ELEMENTS(IMAGE_TYPES); index++) {
        if (g_ascii_strcasecmp(file_extension(name), IMAGE_TYPES[index][0]) == 0) {
            return IMAGE_TYPES[index][1];
        }
    }
    return NULL;
}

bool pictures_is_image(const char *name)
{
    return pictures_media_type(name) != NULL;
}

static const BundleFile *find_with(const Bundle *files, const char *stem, const char *kind)
{
    g_autofree char *name = g_strconcat(stem, ".", kind, NULL);
    return bundle_find(files, name);
}

const BundleFile *pictures_find(const Bundle *files, const char *name)
{
    const BundleFile *file = bundle_find(files, name);
    for (size_t index = 0; !file && index < G_N_ELEMENTS(IMAGE_TYPES); index++) {
        file = find_with(files, name, IMAGE_TYPES[index][0]);
    }
    return file ?: find_with(files, name, "pdf");
}

const BundleFile *pictures_add(StatementFiles *files, const char *extension, GBytes *content)
{
    for (;;) {
        g_autofree char *name = g_strdup_printf("picture-%u.%s", ++files->made_pictures, extension);
        if (!bundle_find(files->all, name)) {
            bundle_put(files->all, name, content);
            return bundle_find(files->all, name);
        }
    }
}

static Bundle *render(StatementFiles *files, RenderKind kind, GBytes *source, GError **error)
{
    if (files->renderings++ >= PICTURES_MAX_RENDERED) {
        error_input(error, "a statement may have %d drawings and PDF figures",
                    PICTURES_MAX_RENDERED);
        return NULL;
    }
    if (!files->renderer) {
        error_input(error, "only a site or an export for DOMjudge can draw it");
        return NULL;
    }
    if (files->rendering_us > (gint64)MAX_SECONDS * G_USEC_PER_SEC) {
        error_input(error, "the pictures before it took more than %d s", MAX_SECONDS);
        return NULL;
    }
    gint64 start_us = g_get_monotonic_time();
    Bundle *made =
        files->renderer->render(files->renderer->context, kind, source, files->all, error);
    files->rendering_us += g_get_monotonic_time() - start_us;
    return made;
}

static const BundleFile *render_one(StatementFiles *files, RenderKind kind, GBytes *source,
                                    const char *written)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Bundle) made = render(files, kind, source, &error);
    if (!made) {
        g_autofree char *effect = g_strconcat("is not shown: ", error->message, NULL);
        losses_add(files->losses, written, effect);
        return NULL;
    }
    return pictures_add(files, "svg", bundle_file(made, 0)->content);
}

const BundleFile *pictures_from_tikz(StatementFiles *files, const char *tex, const char *written)
{
    g_autoptr(GBytes) source = g_bytes_new(tex, strlen(tex));
    return render_one(files, RENDER_TIKZ, source, written);
}

const BundleFile *pictures_from_pdf(StatementFiles *files, GBytes *pdf, const char *written)
{
    return render_one(files, RENDER_PDF_FIGURE, pdf, written);
}

char *pictures_show_pages(StatementFiles *files, const BundleFile *pdf, GError **error)
{
    g_autoptr(Bundle) pages = render(files, RENDER_PDF_PAGES, pdf->content, error);
    if (!pages) {
        return NULL;
    }
    if (pages->len > PICTURES_MAX_PAGES) {
        error_input(error, "it has more than %d pages", PICTURES_MAX_PAGES);
        return NULL;
    }
    GString *html = g_string_new(NULL);
    for (size_t index = 0; index < pages->len; index++) {
        const BundleFile *page = pictures_add(files, "png", bundle_file(pages, index)->content);
        bundle_put(files->used, page->name, page->content);
        g_string_append_printf(html,
                               "<img src=\"%s\" alt=\"Page %zu of the PDF\" class=\"pdf-page\">\n",
                               page->name, index + 1);
    }
    return g_string_free(html, FALSE);
}
