#include "base/notebook.h"

#include "base/file.h"
#include "base/notebook_cell.h"
#include "base/pattern.h"
#include "base/saved_text.h"
#include "base/text.h"

#include <jansson.h>
#include <stdlib.h>

#define HEADING "# The code of a Jupyter notebook\n"
#define BROKEN_HEADING "# A Jupyter notebook that cannot be read: "
#define NO_CODE " is a notebook without any code"
#define CELL_MARK "# %% notebook cell "

enum { MAX_WRITTEN_FILES = 100, MAX_NAMED_LINES = 100, MAX_CAUSE_BYTES = 500 };

/* What a notebook has without asking, or may ask for in any cell. */
static const struct {
    const char *sign;
    const char *line;
} PROLOGUE[] = {
    {"^# from __future__ import .*annotations", "from __future__ import annotations\n"},
    {"^[^#\\n]*(?<![\\w.])(?<!def )display\\(", "display = print\n"},
};

bool notebook_recognises(const char *name)
{
    return g_ascii_strcasecmp(file_extension(name), "ipynb") == 0;
}

char *notebook_source_name(const char *name)
{
    if (!notebook_recognises(name)) {
        return g_strdup(name);
    }
    return g_strdup_printf("%.*spy", (int)(file_extension(name) - name), name);
}

static char *replace_all(const char *regex, const char *text, const char *replacement)
{
    g_autoptr(Pattern) pattern = pattern_compile(regex, PATTERN_BYTES, NULL);
    return pattern_replace(pattern, text, replacement);
}

/* Python writes NaN and half a surrogate pair into stored outputs, though JSON has neither. */
static json_t *parse(const BundleFile *file, GError **error)
{
    enum { FLAGS = JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL };
    g_autoptr(GBytes) clean = saved_text_clean(file->content);
    g_autofree char *text = g_strndup(g_bytes_get_data(clean, NULL) ?: "", g_bytes_get_size(clean));
    json_error_t failure;
    json_t *notebook = json_loads(text, FLAGS, &failure);
    if (!notebook) {
        g_autofree char *finite =
            replace_all("\"(?:[^\"\\\\]++|\\\\.)*+\"?(*SKIP)(*FAIL)|NaN|-?Infinity", text, "null");
        g_autofree char *whole = replace_all(
            "(?i)(?:\\\\\\\\|\\\\ud[89ab]..\\\\ud[c-f]..)(*SKIP)(*FAIL)|\\\\ud[89a-f]..", finite,
            "?");
        notebook = json_loads(whole, FLAGS, &failure);
    }
    if (!notebook) {
        error_input(error, "%s is a damaged notebook (not JSON at line %d); save it again",
                    file->name, failure.line);
    }
    return notebook;
}

static const char *get_text(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

/* Colab may give only the kernel's name. Other kernels are named freely, after environments. */
static const char *find_language(const json_t *notebook)
{
    const json_t *metadata = json_object_get(notebook, "metadata");
    const json_t *kernel = json_object_get(metadata, "kernelspec");
    const char *language = get_text(kernel, "language");
    if (!language && pattern_matches("^(ir|julia.*|swift)$", 0, get_text(kernel, "name") ?: "")) {
        language = get_text(kernel, "display_name") ?: get_text(kernel, "name");
    }
    if (!language) {
        language = get_text(json_object_get(metadata, "language_info"), "name");
    }
    return language && *language ? language : "python";
}

static bool check_kind(const char *name, const json_t *notebook, GError **error)
{
    if (!json_is_array(json_object_get(notebook, "cells"))) {
        return error_input(error, "%s is not a notebook of format 4; save it again in Jupyter",
                           name);
    }
    const char *language = find_language(notebook);
    if (pattern_matches("python", PATTERN_CASELESS, language)) {
        return true;
    }
    g_autofree char *quoted = text_quote(language, strlen(language), 40);
    return error_input(error, "%s is a notebook in %s, and only those in Python can be judged",
                       name, quoted);
}

/* A cell's source is one text or a list of them. */
static char *read_code(const json_t *cell)
{
    const json_t *source = json_object_get(cell, "source");
    GString *joined = g_string_new(json_string_value(source));
    for (size_t index = 0; index < json_array_size(source); index++) {
        g_string_append(joined, json_string_value(json_array_get(source, index)) ?: "");
    }
    g_autoptr(GBytes) saved = g_string_free_to_bytes(joined);
    g_autoptr(GBytes) clean = saved_text_clean_source(saved);
    return g_strndup(g_bytes_get_data(clean, NULL) ?: "", g_bytes_get_size(clean));
}

/* A cell that begins with "%%writefile NAME" is that file. */
static void add_written_file(Bundle *made, const Pattern *writes, const char *code, size_t number)
{
    g_autoptr(PatternMatch) match = pattern_find(writes, code, -1);
    if (!match || made->len == MAX_WRITTEN_FILES) {
        return;
    }
    g_autofree char *name = pattern_match_named(match, "name");
    g_autofree char *appends = pattern_match_named(match, "appends");
    const BundleFile *earlier = appends ? bundle_find(made, name) : NULL;
    bool is_source = g_str_has_suffix(name, ".py");
    g_autoptr(GString) text = g_string_new(is_source && !earlier ? HEADING : "");
    if (earlier) {
        g_string_append_len(text, g_bytes_get_data(earlier->content, NULL),
                            (gssize)g_bytes_get_size(earlier->content));
    }
    if (is_source) {
        g_string_append_printf(text, "%s%zu\n\n", CELL_MARK, number);
    }
    g_string_append(text, code + pattern_match_end(match, 0));
    g_string_append(text, g_str_has_suffix(text->str, "\n") ? "" : "\n");
    bundle_put_text(made, name, text->str);
}

static void add_source(Bundle *made, const char *name, const char *cells)
{
    g_autoptr(GString) source = g_string_new(HEADING);
    for (size_t index = 0; index < G_N_ELEMENTS(PROLOGUE); index++) {
        if (pattern_matches(PROLOGUE[index].sign, PATTERN_MULTILINE, cells)) {
            g_string_append(source, PROLOGUE[index].line);
        }
    }
    g_autofree char *base = g_path_get_basename(name);
    g_autofree char *source_name = notebook_source_name(base);
    if (!bundle_find(made, source_name)) {
        bundle_put_text(made, source_name, g_string_append(source, cells)->str);
    }
}

/* The files that it stands for, by their names in its folder. */
static Bundle *convert(const BundleFile *file, GError **error)
{
    json_auto_t *notebook = parse(file, error);
    if (!notebook || !check_kind(file->name, notebook, error)) {
        return NULL;
    }
    g_autoptr(Pattern) writes = pattern_compile(
        "\\A\\s*%%(write)?file +(?<appends>-a +)?(?:\\./)?(?<name>\\w[\\w.-]{0,99}) *\\n", 0, NULL);
    g_autoptr(Bundle) made = bundle_new();
    g_autoptr(GString) source = g_string_new(NULL);
    const json_t *cells = json_object_get(notebook, "cells");
    for (size_t index = 0; index < json_array_size(cells); index++) {
        const json_t *cell = json_array_get(cells, index);
        g_autofree char *code = read_code(cell);
        if (g_strcmp0(get_text(cell, "cell_type"), "code") == 0 && code[strspn(code, " \t\n")]) {
            g_string_append_printf(source, "\n%s%zu\n", CELL_MARK, index + 1);
            notebook_cell_append(source, code);
            add_written_file(made, writes, code, index + 1);
        }
    }
    if (source->len == 0) {
        error_input(error, "%s" NO_CODE, file->name);
        return NULL;
    }
    add_source(made, file->name, source->str);
    return g_steal_pointer(&made);
}

static bool needs_converting(const Bundle *files, const BundleFile *file)
{
    g_autofree char *name = notebook_source_name(file->name);
    return !bundle_find(files, name);
}

/* One that cannot be read gives a source that holds only the cause, for notebook_check_all. */
static Bundle *convert_or_explain(const BundleFile *file)
{
    g_autoptr(GError) cause = NULL;
    Bundle *made = convert(file, &cause);
    if (made) {
        return made;
    }
    g_autofree char *base = g_path_get_basename(file->name);
    g_autofree char *name = notebook_source_name(base);
    /* A source of only a comment is taken for blank, but a damaged notebook may be the work. */
    const char *code = g_str_has_suffix(cause->message, NO_CODE) ? "" : "raise SystemExit(1)\n";
    g_autofree char *text =
        g_strconcat(BROKEN_HEADING, g_strdelimit(cause->message, "\r\n", ' '), "\n", code, NULL);
    made = bundle_new();
    bundle_put_text(made, name, text);
    return made;
}

void notebook_convert_all(Bundle *files)
{
    g_autoptr(Bundle) given = bundle_new();
    bundle_put_all(given, files);
    for (size_t index = 0; index < given->len; index++) {
        const BundleFile *file = bundle_file(given, index);
        if (!needs_converting(given, file)) {
            continue;
        }
        g_autoptr(Bundle) made = convert_or_explain(file);
        bundle_remove(files, file->name);
        const char *slash = strrchr(file->name, '/');
        g_autofree char *folder = g_strndup(file->name, slash ? slash + 1 - file->name : 0);
        for (size_t each = 0; each < made->len; each++) {
            g_autofree char *name = g_strconcat(folder, bundle_file(made, each)->name, NULL);
            if (!bundle_find(given, name)) {
                bundle_put(files, name, bundle_file(made, each)->content);
            }
        }
    }
}

static bool begins_with(GBytes *source, const char *heading)
{
    size_t size = 0;
    const char *text = g_bytes_get_data(source, &size);
    return size >= strlen(heading) && memcmp(text, heading, strlen(heading)) == 0;
}

static bool has_python_code(const Bundle *files)
{
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (g_str_has_suffix(file->name, ".py") && !begins_with(file->content, BROKEN_HEADING)) {
            return true;
        }
    }
    return false;
}

bool notebook_check_all(const Bundle *files, GError **error)
{
    bool has_code = has_python_code(files);
    for (size_t index = 0; index < files->len; index++) {
        GBytes *source = bundle_file(files, index)->content;
        if (!begins_with(source, BROKEN_HEADING)) {
            continue;
        }
        size_t size = 0;
        const char *text = g_bytes_get_data(source, &size);
        g_autofree char *line = g_utf8_make_valid(text, (gssize)MIN(size, MAX_CAUSE_BYTES));
        line[strcspn(line, "\n")] = '\0';
        const char *cause = line + strlen(BROKEN_HEADING);
        /* Jupyter leaves an Untitled.ipynb behind at a click. */
        if (!has_code || !g_str_has_suffix(cause, NO_CODE)) {
            return error_source(error, "%s", cause);
        }
    }
    return true;
}

bool notebook_made(GBytes *source)
{
    return begins_with(source, HEADING);
}

static void append_cell(GString *text, GBytes *source, unsigned long wanted)
{
    if (!notebook_made(source)) {
        return;
    }
    g_autofree char *code = g_strndup(g_bytes_get_data(source, NULL), g_bytes_get_size(source));
    unsigned long cell = 0;
    unsigned long mark_line = 0;
    const char *at = code;
    for (unsigned long line = 1; at && line < wanted; line++) {
        if (strncmp(at, CELL_MARK, strlen(CELL_MARK)) == 0) {
            cell = strtoul(at + strlen(CELL_MARK), NULL, 10);
            mark_line = line;
        }
        at = strchr(at, '\n');
        at = at ? at + 1 : NULL;
    }
    if (at && cell > 0) {
        g_string_append_printf(text, " (cell %lu, line %lu)", cell, wanted - mark_line);
    }
}

char *notebook_name_line(const BundleFile *file, unsigned line)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s:%u", file->name, line);
    append_cell(text, file->content, line);
    return g_string_free(text, FALSE);
}

char *notebook_name_cells(const char *log, const char *name, GBytes *source)
{
    g_autofree char *escaped = g_regex_escape_string(name, -1);
    g_autofree char *regex =
        g_strdup_printf("(?<![\\w.-])%s(?:\", line |:)(\\d++)(?! \\(cell )", escaped);
    g_autoptr(Pattern) pattern = pattern_compile(regex, PATTERN_BYTES, NULL);
    g_autoptr(PatternMatch) match = pattern ? pattern_find(pattern, log, -1) : NULL;
    GString *named = g_string_new(NULL);
    size_t copied = 0;
    for (unsigned count = 0; match && count < MAX_NAMED_LINES; count++) {
        size_t end = pattern_match_end(match, 0);
        g_string_append_len(named, log + copied, (gssize)(end - copied));
        append_cell(named, source, strtoul(log + pattern_match_start(match, 1), NULL, 10));
        copied = end;
        pattern_match_next(&match);
    }
    return g_string_free(g_string_append(named, log + copied), FALSE);
}
