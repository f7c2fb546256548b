#include "engine/unit_tests/source_names.h"

#include "language/compile/java.h"

GHashTable *source_names_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

void source_names_add_mentioned(const BundleFile *file, GHashTable *names)
{
    g_autoptr(Tokens) tokens = tokens_read_saved(file->content, tokens_syntax_of(file->name));
    for (size_t index = 0; index < tokens->count; index++) {
        if (tokens_is_word(tokens, index)) {
            g_hash_table_add(names, tokens_text(tokens, index));
        }
    }
}

static bool python_declares(const Tokens *tokens, size_t index)
{
    return tokens_is(tokens, index - 1, "def class") && tokens_column(tokens, index - 1) == 0;
}

void source_names_add_defined(const BundleFile *file, GHashTable *names)
{
    Syntax syntax = tokens_syntax_of(file->name);
    g_autoptr(Tokens) tokens = tokens_read_saved(file->content, syntax);
    for (size_t index = 0; index < tokens->count; index = tokens_after(tokens, index)) {
        if (syntax == SYNTAX_JAVA ? java_declares_type(tokens, index)
                                  : python_declares(tokens, index)) {
            g_hash_table_add(names, tokens_text(tokens, index));
        }
    }
}
