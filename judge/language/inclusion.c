#include "language/inclusion.h"

#include "base/file.h"

char *inclusion_read(const Tokens *tokens, size_t index)
{
    Token directive = tokens_at(tokens, index);
    if (directive.kind != TOKEN_DIRECTIVE) {
        return NULL;
    }
    g_autoptr(Tokens) words =
        tokens_read(tokens->text + directive.offset + 1, directive.length - 1, SYNTAX_JAVA);
    Token quoted = tokens_at(words, 1);
    if (!tokens_is(words, 0, "include") || quoted.length <= 2 ||
        words->text[quoted.offset] != '"') {
        return NULL;
    }
    g_autofree char *path = g_strndup(words->text + quoted.offset + 1, quoted.length - 2);
    return g_path_get_basename(path);
}

/* A file that includes its own name means another file. */
static void add_names(GHashTable *names, const BundleFile *file)
{
    g_autoptr(Tokens) tokens = tokens_read_saved(file->content, SYNTAX_C);
    g_autofree char *own = g_path_get_basename(file->name);
    for (size_t index = 0; index < tokens->count; index++) {
        g_autofree char *name = inclusion_read(tokens, index);
        if (name && strcmp(name, own) != 0) {
            g_hash_table_add(names, g_steal_pointer(&name));
        }
    }
}

GHashTable *inclusion_list(const Bundle *files)
{
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (tokens_syntax_of(file->name) == SYNTAX_C) {
            add_names(names, file);
        }
    }
    return names;
}

bool inclusion_has(GHashTable *names, const char *name)
{
    const char *slash = strrchr(name, '/');
    return g_hash_table_contains(names, slash ? slash + 1 : name);
}

bool inclusion_is_header(const char *name)
{
    static const char *const EXTENSIONS[] = {"h", "hh", "hpp", "hxx", "tpp", NULL};
    return g_strv_contains(EXTENSIONS, file_extension(name));
}
