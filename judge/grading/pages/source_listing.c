#include "grading/pages/source_listing.h"

#include "base/saved_text.h"
#include "base/text.h"
#include "language/lexer/tokens.h"
#include "report/json.h"

enum { MAX_FILE_BYTES = 128 * 1024, MAX_BYTES = 256 * 1024, TONES = 5 };

#define KEYWORDS                                                                                   \
    "and as bool break case catch char class const continue def default do double elif else enum " \
    "except false final float fn for from func function if import in int let long new not or "     \
    "private public return short sizeof static struct switch throw true try typedef unsigned "     \
    "using var void while with None True False"

typedef struct {
    json_t *lines;
    json_t *pieces; /* of the last line */
    const GArray *highlights;
    unsigned file;
} SourceListing;

json_t *source_listing_view_highlight(const LineHighlight *highlight)
{
    return json_pack("{si si}", "passage", (int)highlight->number, "tone",
                     (int)((highlight->number - 1) % TONES + 1));
}

/* A line that is in several highlights belongs to the one that started last. */
static void start_line(SourceListing *listing)
{
    unsigned number = json_array_size(listing->lines) + 1;
    const LineHighlight *owner = NULL;
    json_t *starts = json_array();
    for (size_t index = 0; index < listing->highlights->len; index++) {
        const LineHighlight *each = &g_array_index(listing->highlights, LineHighlight, index);
        if (each->file != listing->file || number < each->first_line || number > each->last_line) {
            continue;
        }
        if (each->first_line == number) {
            json_array_append_new(starts, source_listing_view_highlight(each));
        }
        if (!owner || each->first_line >= owner->first_line) {
            owner = each;
        }
    }
    listing->pieces = json_array();
    json_array_append_new(listing->lines,
                          json_pack("{si so so so}", "number", (int)number, "highlight",
                                    owner ? source_listing_view_highlight(owner) : json_false(),
                                    "starts", starts, "pieces", listing->pieces));
}

static void add_text(SourceListing *listing, const char *kind, const char *start, const char *end)
{
    while (start < end) {
        const char *stop = memchr(start, '\n', end - start) ?: end;
        g_autofree char *text = text_inert(start, stop - start);
        if (*text) {
            json_array_append_new(listing->pieces,
                                  json_pack("{ss ss}", "kind", kind, "text", text));
        }
        if (stop < end && stop[1]) {
            start_line(listing);
        }
        start = stop + 1;
    }
}

static const char *kind_of(const Tokens *tokens, size_t index)
{
    TokenKind kind = tokens_at(tokens, index).kind;
    if (kind == TOKEN_LITERAL) {
        return "literal";
    }
    if (kind == TOKEN_DIRECTIVE || (kind == TOKEN_WORD && tokens_is(tokens, index, KEYWORDS))) {
        return "keyword";
    }
    return "";
}

/* Between tokens there are only white space and comments. */
static json_t *list_lines(const Tokens *tokens, const GArray *highlights, unsigned file)
{
    SourceListing listing = {json_array(), NULL, highlights, file};
    const char *plain = tokens->text; /* the start of what is not yet added */
    const char *gap = plain;
    start_line(&listing);
    for (size_t index = 0; index <= tokens->count; index++) {
        Token token = tokens_at(tokens, index);
        const char *start = index < tokens->count ? tokens->text + token.offset : strchr(gap, '\0');
        const char *kind = kind_of(tokens, index);
        if (gap + strspn(gap, " \t\n") < start) {
            add_text(&listing, "", plain, gap);
            add_text(&listing, "comment", gap, start);
            plain = start;
        }
        gap = start + token.length;
        if (*kind || index == tokens->count) {
            add_text(&listing, "", plain, start);
            add_text(&listing, kind, start, gap);
            plain = gap;
        }
    }
    return listing.lines;
}

json_t *source_listing_make(const Bundle *files, const GArray *highlights)
{
    json_t *list = json_array();
    size_t bytes = 0;
    for (unsigned index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        g_autoptr(GBytes) clean = saved_text_clean(file->content);
        size_t size = 0;
        const char *text = g_bytes_get_data(clean, &size);
        bool is_shown = size > 0 && size <= MAX_FILE_BYTES && bytes + size <= MAX_BYTES &&
                        !memchr(text, '\0', size);
        json_t *lines = NULL;
        if (is_shown) {
            g_autoptr(Tokens) tokens = tokens_read(text, size, tokens_syntax_of(file->name));
            lines = list_lines(tokens, highlights, index);
            bytes += size;
        }
        json_array_append_new(list, json_pack("{so so}", "file", json_from_text(file->name),
                                              "lines", lines ?: json_array()));
    }
    return list;
}
