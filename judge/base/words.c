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
