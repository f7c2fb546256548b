#include "language/project/c_includes.h"

#include "base/file.h"
#include "language/lexer/directive.h"

char *c_includes_read(const Tokens *tokens, size_t index)
{
    g_autofree char *path = directive_quoted_include(tokens, index);
    return path ? g_path_get_basename(path) : NULL;
}

/* #ifndef NAME, and then #define NAME. `words` are those of the directive at `index`. */
static bool is_guard(const Tokens *tokens, size_t index, const Tokens *words)
{
    g_autofree char *defined = directive_defined_macro(tokens, index + 1);
    return defined && tokens_is(words, 0, "ifndef") && tokens_is(words, 1, defined);
}

/* How many #if blocks are open after the token, of those inside any guards. */
static size_t follow_conditions(const Tokens *tokens, size_t index, size_t depth)
{
    g_autoptr(Tokens) words = tokens_read_directive(tokens, index);
    if (!words) {
        return depth;
    }
    if (depth == 0 && is_guard(tokens, index, words)) {
        return 0;
    }
    if (tokens_is(words, 0, "if ifdef ifndef")) {
        return depth + 1;
    }
    /*
     * Its #if was never counted. The #else of a skipped block is as certain as what is around
     * it.
     */
    if (tokens_at(tokens, index).ends_skipped_block) {
        bool needs_endif = tokens_is(words, 0, depth > 0 ? "else elif" : "elif");
        return needs_endif ? depth + 1 : depth;
    }
    if (tokens_is(words, 0, "endif") && depth > 0) {
        return depth - 1;
    }
    return depth;
}

/* A file that includes its own name means another file. */
static void add_names(GHashTable *names, const BundleFile *file, bool only_certain)
{
    g_autoptr(Tokens) tokens = tokens_read_saved(file->content, SYNTAX_C);
    g_autofree char *own = g_path_get_basename(file->name);
    size_t depth = 0;
    for (size_t index = 0; index < tokens->count; index++) {
        if (only_certain) {
            depth = follow_conditions(tokens, index, depth);
        }
        g_autofree char *name = c_includes_read(tokens, index);
        if (name && depth == 0 && strcmp(name, own) != 0) {
            g_hash_table_add(names, g_steal_pointer(&name));
        }
    }
}

static GHashTable *list_names(const Bundle *files, bool only_certain)
{
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (tokens_syntax_of(file->name) == SYNTAX_C) {
            add_names(names, file, only_certain);
        }
    }
    return names;
}

GHashTable *c_includes_list(const Bundle *files)
{
    return list_names(files, false);
}

GHashTable *c_includes_list_certain(const Bundle *files)
{
    return list_names(files, true);
}

bool c_includes_has(GHashTable *names, const char *name)
{
    const char *slash = strrchr(name, '/');
    return g_hash_table_contains(names, slash ? slash + 1 : name);
}

bool c_includes_is_header(const char *name)
{
    static const char *const EXTENSIONS[] = {"h", "hh", "hpp", "hxx", "tpp", NULL};
    return g_strv_contains(EXTENSIONS, file_extension(name));
}
