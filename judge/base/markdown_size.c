#include "base/markdown_size.h"

#include <glib.h>
#include <md4c.h>
#include <string.h>

enum { MAX_BYTES = 16 * 1024 * 1024, MARKUP_BYTES = 8 };

/* A negative result ends the parse. */
static int spend(size_t *spent, size_t bytes)
{
    *spent += bytes;
    return *spent > MAX_BYTES ? -1 : 0;
}

static int count_block(MD_BLOCKTYPE type G_GNUC_UNUSED, void *detail G_GNUC_UNUSED, void *spent)
{
    return spend(spent, MARKUP_BYTES);
}

static int count_span(MD_SPANTYPE type, void *detail, void *spent)
{
    if (type == MD_SPAN_A) {
        const MD_SPAN_A_DETAIL *link = detail;
        return spend(spent, link->href.size + link->title.size);
    }
    if (type == MD_SPAN_IMG) {
        const MD_SPAN_IMG_DETAIL *image = detail;
        return spend(spent, image->src.size + image->title.size);
    }
    return 0;
}

static int count_text(MD_TEXTTYPE type G_GNUC_UNUSED, const char *text G_GNUC_UNUSED, MD_SIZE size,
                      void *spent)
{
    return spend(spent, size);
}

bool markdown_size_is_modest(const char *markdown, unsigned flags)
{
    const MD_PARSER parser = {
        .flags = flags,
        .enter_block = count_block,
        .leave_block = count_block,
        .enter_span = count_span,
        .leave_span = count_span,
        .text = count_text,
    };
    size_t spent = 0;
    md_parse(markdown, strlen(markdown), &parser, &spent);
    return spent <= MAX_BYTES;
}
