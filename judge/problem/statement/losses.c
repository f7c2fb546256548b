#include "problem/statement/losses.h"

#include "base/pattern.h"

enum { MAX_LOSSES = 100, MAX_SOUGHT_BYTES = 1000, MAX_SHOWN_CHARS = 100 };

static void loss_clear(void *loss)
{
    g_free(((Loss *)loss)->written);
    g_free(((Loss *)loss)->effect);
}

GArray *losses_new(void)
{
    GArray *losses = g_array_new(FALSE, FALSE, sizeof(Loss));
    g_array_set_clear_func(losses, loss_clear);
    return losses;
}

void losses_add(GArray *losses, const char *written, const char *effect)
{
    if (!losses || losses->len == MAX_LOSSES) {
        return;
    }
    g_autofree char *start = g_strndup(written, MAX_SOUGHT_BYTES);
    for (size_t index = 0; index < losses->len; index++) {
        if (strcmp(g_array_index(losses, Loss, index).written, start) == 0) {
            return;
        }
    }
    Loss loss = {g_steal_pointer(&start), g_strdup(effect)};
    g_array_append_val(losses, loss);
}

static bool is_latex(const BundleFile *file)
{
    return pattern_matches("\\.tex\\z", PATTERN_CASELESS, file->name);
}

/* The first that has it outside a comment, or 0. */
static unsigned find_line(const BundleFile *file, const char *written)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(file->content, &size);
    g_autofree char *text = g_strndup(data ?: "", size);
    bool has_comments = is_latex(file);
    bool in_comment = false;
    size_t length = strlen(written);
    bool ends_in_word =
        length > 0 && length < MAX_SOUGHT_BYTES && g_ascii_isalpha(written[length - 1]);
    unsigned line = 1;
    for (const char *at = text; *at; at++) {
        if (!in_comment && strncmp(at, written, length) == 0 &&
            !(ends_in_word && g_ascii_isalpha(at[length]))) {
            return line;
        }
        bool starts_comment = has_comments && *at == '%' && (at == text || at[-1] != '\\');
        in_comment = *at != '\n' && (in_comment || starts_comment);
        line += *at == '\n';
    }
    return 0;
}

char *losses_describe(const Loss *loss, const BundleFile *source, const Bundle *files)
{
    const BundleFile *file = source;
    unsigned line = find_line(source, loss->written);
    /* It may have come in with \input. */
    for (size_t index = 0; line == 0 && is_latex(source) && index < files->len; index++) {
        file = bundle_file(files, index);
        line = is_latex(file) ? find_line(file, loss->written) : 0;
    }
    g_autofree char *valid = g_utf8_make_valid(loss->written, (gssize)strcspn(loss->written, "\n"));
    g_autofree char *shown =
        g_utf8_substring(valid, 0, MIN(g_utf8_strlen(valid, -1), MAX_SHOWN_CHARS));
    if (line == 0) {
        return g_strdup_printf("%s: %s %s", source->name, shown, loss->effect);
    }
    return g_strdup_printf("%s:%u: %s %s", file->name, line, shown, loss->effect);
}
