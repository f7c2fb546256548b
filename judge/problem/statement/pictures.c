#include "problem/statement/pictures.h"

#include "base/file.h"
#include "problem/statement/losses.h"

static const char *const IMAGE_KINDS[] = {"png", "jpg", "jpeg", "svg", "gif", "webp", "bmp", NULL};

bool pictures_is_image(const char *name)
{
    g_autofree char *kind = g_ascii_strdown(file_extension(name), -1);
    return g_strv_contains(IMAGE_KINDS, kind);
}

static const BundleFile *find_with(const Bundle *files, const char *stem, const char *kind)
{
    g_autofree char *name = g_strconcat(stem, ".", kind, NULL);
    return bundle_find(files, name);
}

const BundleFile *pictures_find(const Bundle *files, const char *name)
{
    const BundleFile *file = bundle_find(files, name);
    for (const char *const *kind = IMAGE_KINDS; !file && *kind; kind++) {
        file = find_with(files, name, *kind);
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
    return files->renderer->render(files->renderer->context, kind, source, files->all, error);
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
