/* A statement's pictures, and making those that a browser cannot show into ones that it can. */
#pragma once

#include "base/bundle.h"

enum { PICTURES_MAX_RENDERED = 40, PICTURES_MAX_PAGES = 20 };

typedef enum {
    RENDER_TIKZ,       /* the TeX of a drawing, to one SVG */
    RENDER_PDF_FIGURE, /* its first page, to one SVG */
    RENDER_PDF_PAGES,  /* a PNG for each page, up to one more than PICTURES_MAX_PAGES */
} RenderKind;

/* The programs that do it are run by the engine: see engine/picture_renderer.h. */
typedef struct {
    /* At least one picture, in order; or NULL with the cause. A drawing may read `files`. */
    Bundle *(*render)(const void *context, RenderKind kind, GBytes *source, const Bundle *files,
                      GError **error);
    const void *context;
} PictureRenderer;

/* What the converters of one statement share. */
typedef struct {
    Bundle *all;                     /* those in its folder, and the pictures made since */
    Bundle *used;                    /* those that the page refers to */
    GArray *losses;                  /* may be NULL */
    const PictureRenderer *renderer; /* NULL if no page is wanted: a PDF then stays a link */
    unsigned made_pictures;
    unsigned renderings;
    gint64 rendering_us;
} StatementFiles;

/* Whether browsers show a file of this name as an image. */
bool pictures_is_image(const char *name);
const char *pictures_media_type(const char *name); /* NULL if they do not */

/* The file that `name` means, whose extension may be left off as in LaTeX; or NULL. */
const BundleFile *pictures_find(const Bundle *files, const char *name);

/* Puts a picture in `files->all`, under a new name. */
const BundleFile *pictures_add(StatementFiles *files, const char *extension, GBytes *content);

/*
 * Each adds what it makes to `files->all`. If it cannot, it returns NULL and notes the loss of
 * `written`, which is how the source has it.
 */
const BundleFile *pictures_from_tikz(StatementFiles *files, const char *tex, const char *written);
const BundleFile *pictures_from_pdf(StatementFiles *files, GBytes *pdf, const char *written);

/* The HTML that shows each page of a statement in PDF. */
char *pictures_show_pages(StatementFiles *files, const BundleFile *pdf, GError **error);
