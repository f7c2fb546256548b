#include "engine/unit_tests/native/compiler_errors.h"

#include "base/pattern.h"

#define LOCATED "^(?<file>[^:]+):(?<line>\\d+):(?:\\d+:)? +(?<text>.*)"
#define NEW_CONTEXT "^[^:]+: (In|At) "
#define REQUIRED "^(recursively )?required (from|by) |^in 'constexpr' expansion"
#define EXPANDED "^note: (in expansion of macro|in instantiation of|expanded from)"

/* The last part of a quoted name, also where that has a type before it or parameters after. */
#define QUOTED "'(?:[^'(]*[ :*&])?(?<name>\\w+)(?:<[^'(]*>)?(?:\\([^']*)?'"
#define NAMED                                                                                 \
    "(?:no member named|declaration of function|undeclared (?:identifier|function)|type name" \
    "|for call to|arguments to function|incomplete type|undefined type|request for "          \
    "member) " QUOTED "|error: " QUOTED                                                       \
    " (?:was not|has not|undeclared|is not a|does not name|is private"                        \
    "|is protected|in namespace)"

static void error_free(void *data)
{
    CompilerError *error = data;
    g_free(error->message);
    g_free(error->name);
    g_array_unref(error->places);
    g_free(error);
}

static bool read_place(const PatternMatch *match, const Bundle *files, ErrorPlace *place)
{
    g_autofree char *path = pattern_match_named(match, "file");
    g_autofree char *line = pattern_match_named(match, "line");
    g_autofree char *absolute = g_canonicalize_filename(path, "/");
    const BundleFile *file = *path == '/' ? NULL : bundle_find(files, absolute + 1);
    if (file) {
        *place = (ErrorPlace){file->name, g_ascii_strtoull(line, NULL, 10)};
    }
    return file != NULL;
}

typedef struct {
    Pattern *located;
    Pattern *named;
    const Bundle *files;
    GArray *context; /* of ErrorPlace: what the template at hand was instantiated from */
    GPtrArray *errors;
} LogReader;

static CompilerError *add_error(const LogReader *reader, const char *line)
{
    g_autoptr(PatternMatch) match = pattern_find(reader->named, line, -1);
    CompilerError *error = g_new(CompilerError, 1);
    *error = (CompilerError){
        .message = g_strdup(line),
        .name = match ? pattern_match_named(match, "name") : g_strdup(""),
        .places = g_array_copy(reader->context),
    };
    g_ptr_array_add(reader->errors, error);
    return error;
}

/* Returns the error that the next line may be a note on, as `current` is for this one. */
static CompilerError *read_line(const LogReader *reader, const char *line, CompilerError *current)
{
    g_autoptr(PatternMatch) match = pattern_find(reader->located, line, -1);
    if (!match) {
        if (pattern_matches(NEW_CONTEXT, 0, line)) {
            g_array_set_size(reader->context, 0);
        }
        return current;
    }
    g_autofree char *text = pattern_match_named(match, "text");
    ErrorPlace place;
    bool is_listed = read_place(match, reader->files, &place);
    if (g_str_has_prefix(text, "error: ") || g_str_has_prefix(text, "fatal error: ")) {
        CompilerError *error = add_error(reader, line);
        g_array_append_vals(error->places, &place, is_listed);
        return error;
    }
    if (is_listed && pattern_matches(REQUIRED, 0, text)) {
        g_array_prepend_val(reader->context, place);
    } else if (is_listed && current && pattern_matches(EXPANDED, 0, text)) {
        g_array_insert_val(current->places, reader->context->len, place);
    }
    bool continues =
        g_str_has_prefix(text, "note: in ") || g_str_has_prefix(text, "note: expanded");
    return continues ? current : NULL;
}

GPtrArray *compiler_errors_read(const char *log, const Bundle *files)
{
    g_autoptr(Pattern) located = pattern_compile(LOCATED, 0, NULL);
    g_autoptr(Pattern) named = pattern_compile(NAMED, 0, NULL);
    g_autoptr(GArray) context = g_array_new(FALSE, FALSE, sizeof(ErrorPlace));
    LogReader reader = {located, named, files, context, g_ptr_array_new_with_free_func(error_free)};
    g_auto(GStrv) lines = g_strsplit(log ?: "", "\n", -1);
    CompilerError *current = NULL;
    for (char **line = lines; *line; line++) {
        if (**line != ' ') {
            current = read_line(&reader, *line, current);
        }
    }
    return reader.errors;
}

static GStrv list_symbols(const char *log, const char *regex)
{
    g_autoptr(Pattern) pattern = pattern_compile(regex, 0, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GStrvBuilder) symbols = g_strv_builder_new();
    for (PatternMatch *match = pattern_find(pattern, log ?: "", -1); match;
         pattern_match_next(&match)) {
        char *symbol = pattern_match_group(match, 1);
        if (g_hash_table_add(seen, symbol)) {
            g_strv_builder_add(symbols, symbol);
        }
    }
    return g_strv_builder_end(symbols);
}

GStrv compiler_errors_undefined(const char *log)
{
    return list_symbols(log, "undefined (?:reference to [`']|symbol: )(\\w+)");
}

GStrv compiler_errors_duplicates(const char *log)
{
    return list_symbols(log, "(?:multiple definition of [`']|duplicate symbol: )(\\w+)");
}

/* A mangled name has each of its parts after that part's length. */
char *compiler_errors_name_of(const char *symbol)
{
    if (!g_str_has_prefix(symbol, "_Z")) {
        return g_strdup(symbol);
    }
    const char *at = symbol + strcspn(symbol, "0123456789");
    bool is_nested = memchr(symbol, 'N', at - symbol) != NULL;
    char *name = NULL;
    while (g_ascii_isdigit(*at) && (is_nested || !name)) {
        char *start = NULL;
        size_t length = g_ascii_strtoull(at, &start, 10);
        g_free(name);
        name = g_strndup(start, MIN(length, strlen(start)));
        at = start + strlen(name);
    }
    return name ?: g_strdup("");
}
