#include "report/html.h"

#include "base/text.h"

#include <stdbool.h>

typedef struct TemplateScope {
    json_t *value;
    const struct TemplateScope *outer;
} TemplateScope;

typedef struct {
    GString *page;
    const HtmlPart *parts;
} TemplateOutput;

typedef struct {
    const char *start; /* of its braces; NULL if there are no more tags */
    const char *end;
    char kind;
    const char *name;
    size_t length;
} TemplateTag;

static TemplateTag next_tag(const char *at, const char *end)
{
    const char *start = memmem(at, end - at, "{{", 2);
    const char *close = start ? memmem(start, end - start, "}}", 2) : NULL;
    if (!close) {
        return (TemplateTag){0};
    }
    bool has_kind = strchr("#^?/>", start[2]) != NULL;
    const char *name = start + 2 + has_kind;
    return (TemplateTag){start, close + 2, has_kind ? start[2] : '\0', name, close - name};
}

static bool opens_section(TemplateTag tag)
{
    return tag.kind == '#' || tag.kind == '^' || tag.kind == '?';
}

static TemplateTag find_closing(TemplateTag opening, const char *end)
{
    TemplateTag tag = opening;
    for (int depth = 1; depth > 0 && tag.start;) {
        tag = next_tag(tag.end, end);
        depth += opens_section(tag) - (tag.kind == '/');
    }
    g_assert(tag.start);
    return tag;
}

static json_t *look_up(const TemplateScope *scope, TemplateTag tag)
{
    if (*tag.name == '.') {
        return scope->value;
    }
    json_t *value = NULL;
    for (; scope && !value; scope = scope->outer) {
        g_autofree char *name = g_strndup(tag.name, tag.length);
        value = json_object_get(scope->value, name);
    }
    return value;
}

static bool is_set(json_t *value)
{
    return json_is_true(value) || json_object_size(value) > 0 || json_array_size(value) > 0 ||
           json_string_length(value) > 0 || json_number_value(value) != 0;
}

static void append_value(GString *page, json_t *value)
{
    if (json_is_number(value)) {
        g_string_append_printf(page, "%.10g", json_number_value(value));
    } else if (json_is_string(value)) {
        g_autofree char *inert = text_inert(json_string_value(value), -1);
        g_autofree char *escaped = g_markup_escape_text(inert, -1);
        g_string_append(page, escaped);
    }
}

static void render(const TemplateOutput *output, const char *at, const char *end,
                   const TemplateScope *scope);

static void render_section(const TemplateOutput *output, TemplateTag opening, TemplateTag closing,
                           const TemplateScope *scope)
{
    json_t *value = look_up(scope, opening);
    if (is_set(value) == (opening.kind == '^')) {
        return;
    }
    if (opening.kind != '#') {
        render(output, opening.end, closing.start, scope);
    } else if (json_is_array(value)) {
        for (size_t index = 0; index < json_array_size(value); index++) {
            TemplateScope item = {json_array_get(value, index), scope};
            render(output, opening.end, closing.start, &item);
        }
    } else {
        render(output, opening.end, closing.start, &(TemplateScope){value, scope});
    }
}

static void render_part(const TemplateOutput *output, TemplateTag tag, const TemplateScope *scope)
{
    const HtmlPart *part = output->parts;
    while (part->name &&
           (strlen(part->name) != tag.length || memcmp(part->name, tag.name, tag.length) != 0)) {
        part++;
    }
    g_assert(part->name);
    render(output, part->template, strchr(part->template, '\0'), scope);
}

static void render(const TemplateOutput *output, const char *at, const char *end,
                   const TemplateScope *scope)
{
    for (TemplateTag tag = next_tag(at, end); tag.start; tag = next_tag(at, end)) {
        g_string_append_len(output->page, at, tag.start - at);
        at = tag.end;
        if (opens_section(tag)) {
            TemplateTag closing = find_closing(tag, end);
            render_section(output, tag, closing, scope);
            at = closing.end;
        } else if (tag.kind == '>') {
            render_part(output, tag, scope);
        } else {
            append_value(output->page, look_up(scope, tag));
        }
    }
    g_string_append_len(output->page, at, end - at);
}

GBytes *html_render(const char *template, const HtmlPart *parts, json_t *values)
{
    TemplateOutput output = {g_string_new(NULL), parts};
    render(&output, template, strchr(template, '\0'), &(TemplateScope){values, NULL});
    return g_string_free_to_bytes(output.page);
}
