#include "parts.h"

#include <string.h>

#define HEADING "\n==> "
#define OPEN "«"
#define CLOSE "»"
#define COUNTER "§"

enum { MAX_EXPANDED_BYTES = 1024 * 1024, MAX_PARTS = 500 };

/* Where `mark` begins, or else `end`. */
static const char *find(const char *at, const char *end, const char *mark)
{
    size_t length = strlen(mark);
    for (; (at = memchr(at, *mark, end - at)); at++) {
        if ((size_t)(end - at) >= length && memcmp(at, mark, length) == 0) {
            return at;
        }
    }
    return end;
}

/* Just after `mark`, which `find` returned as `found`. */
static const char *after(const char *found, const char *end, const char *mark)
{
    return found == end ? end : found + strlen(mark);
}

static void repeat(GString *out, const char *at, const char *end)
{
    unsigned count = 0;
    for (; at < end && g_ascii_isdigit(*at); at++) {
        count = MIN(10 * count + g_ascii_digit_value(*at), MAX_EXPANDED_BYTES);
    }
    at += at < end && *at == ' ';
    const char *counter = find(at, end, COUNTER);
    const char *rest = after(counter, end, COUNTER);
    for (unsigned number = 1; number <= count && at < end && out->len < MAX_EXPANDED_BYTES;
         number++) {
        g_string_append_len(out, at, counter - at);
        if (counter < end) {
            g_string_append_printf(out, "%u", number);
            g_string_append_len(out, rest, end - rest);
        }
    }
}

static void expand(GString *out, const char *at, const char *end)
{
    while (at < end) {
        const char *open = find(at, end, OPEN);
        const char *close = find(open, end, CLOSE);
        g_string_append_len(out, at, open - at);
        repeat(out, after(open, close, OPEN), close);
        at = after(close, end, CLOSE);
    }
}

static void part_free(void *data)
{
    BundleFile *part = data;
    g_free(part->name);
    g_bytes_unref(part->content);
    g_free(part);
}

/* The line end before a heading belongs to the heading, so a content can end in any byte. */
Parts *parts_read(const char *input, size_t size)
{
    g_autoptr(GString) text = g_string_new("\n");
    expand(text, input, input + size);
    Parts *parts = g_ptr_array_new_with_free_func(part_free);
    const char *end = text->str + text->len;
    for (const char *at = find(text->str, end, HEADING); at < end && parts->len < MAX_PARTS;) {
        const char *name = at + strlen(HEADING);
        const char *name_end = find(name, end, "\n");
        at = find(name_end, end, HEADING);
        const char *content = after(name_end, at, "\n");
        BundleFile part = {g_strndup(name, name_end - name), g_bytes_new(content, at - content)};
        g_ptr_array_add(parts, g_memdup2(&part, sizeof part));
    }
    return parts;
}

GBytes *parts_find(const Parts *parts, const char *name)
{
    for (size_t index = 0; index < parts->len; index++) {
        const BundleFile *part = parts->pdata[index];
        if (strcmp(part->name, name) == 0) {
            return part->content;
        }
    }
    return NULL;
}

bool part_name_leads_downwards(const char *name)
{
    g_autofree char *framed = g_strconcat("/", name, "/", NULL);
    return strlen(name) <= NAME_MAX && !strstr(framed, "//") && !strstr(framed, "/./") &&
           !strstr(framed, "/../");
}

Bundle *parts_as_files(const Parts *parts)
{
    return parts_as_files_in(parts, "");
}

Bundle *parts_as_files_in(const Parts *parts, const char *folder)
{
    Bundle *files = bundle_new();
    for (size_t index = 0; index < parts->len; index++) {
        const BundleFile *part = parts->pdata[index];
        if (g_str_has_prefix(part->name, folder) && part_name_leads_downwards(part->name)) {
            bundle_put(files, part->name + strlen(folder), part->content);
        }
    }
    return files;
}

char *part_text(GBytes *content)
{
    size_t size = 0;
    const char *data = content ? g_bytes_get_data(content, &size) : NULL;
    return g_strndup(data ?: "", size);
}
