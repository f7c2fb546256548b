#include "language/compile/java.h"

#include "language/outline/outline.h"

bool java_declares_type(const Tokens *tokens, size_t index)
{
    return tokens_is(tokens, index - 1, "class interface enum record") &&
           !tokens_is(tokens, index - 2, ".") && tokens_is_word(tokens, index);
}

char *java_public_type(GBytes *source)
{
    g_autoptr(Tokens) tokens = tokens_read_saved(source, SYNTAX_JAVA);
    size_t index = tokens_find(tokens, (TokenRange){0, tokens->count}, "public");
    for (; index < tokens->count; index = tokens_after(tokens, index)) {
        if (java_declares_type(tokens, index)) {
            return tokens_text(tokens, index);
        }
    }
    return NULL;
}

char *java_package_folder(GBytes *source)
{
    g_autoptr(Tokens) tokens = tokens_read_saved(source, SYNTAX_JAVA);
    GString *folder = g_string_new(NULL);
    for (size_t index = 0; tokens_is(tokens, index, index == 0 ? "package" : "."); index += 2) {
        g_autofree char *part = tokens_text(tokens, index + 1);
        g_string_append_printf(folder, "%s/", part);
    }
    return g_string_free(folder, FALSE);
}

GStrv java_main_types(GBytes *source)
{
    g_autoptr(Outline) outline = outline_new("", source, SYNTAX_JAVA);
    outline_java(outline);
    g_autoptr(GStrvBuilder) types = g_strv_builder_new();
    for (size_t index = 0; index < outline->definitions->len; index++) {
        const Definition *method = outline_definition(outline, index);
        if (method->owner && strcmp(method->name, "main") == 0 &&
            tokens_find(outline->tokens, method->parameters, "String") < method->parameters.end) {
            g_strv_builder_add(types, method->owner);
        }
    }
    return g_strv_builder_end(types);
}

void java_add_top_types(GBytes *source, GStrvBuilder *names)
{
    g_autoptr(Tokens) tokens = tokens_read_saved(source, SYNTAX_JAVA);
    g_autofree char *package = g_strdelimit(java_package_folder(source), "/", '.');
    for (size_t index = 0; index < tokens->count; index = tokens_after(tokens, index)) {
        if (java_declares_type(tokens, index)) {
            g_autofree char *simple = tokens_text(tokens, index);
            g_autofree char *name = g_strconcat(package, simple, NULL);
            g_strv_builder_add(names, name);
        }
    }
}
