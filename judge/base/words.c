#include "base/words.h"

void words_add(GStrvBuilder *builder, char *const *words)
{
    if (words) {
        g_strv_builder_addv(builder, (const char **)words);
    }
}

GStrv words_concat(char *const *first, char *const *second)
{
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    words_add(all, first);
    words_add(all, second);
    return g_strv_builder_end(all);
}

GStrv words_split_quoted(const char *command)
{
    g_autofree char *masked = g_strdelimit(g_strdup(command), "#", '\1');
    GStrv words = NULL;
    g_shell_parse_argv(masked, NULL, &words, NULL);
    for (char **word = words; word && *word; word++) {
        g_strdelimit(*word, "\1", '#');
    }
    return words;
}

bool words_text_has(const char *text, const char *word)
{
    g_autofree char *spaced = g_strconcat(" ", word, " ", NULL);
    return strstr(text, spaced) != NULL;
}
