#include "report/explain/generator_arguments.h"

#include "base/pattern.h"

typedef struct {
    const Recipe *recipe;
    GRand *random; /* NULL to keep the seed, and cut numbers to just `most` */
    guint64 most;
    guint64 largest;
} ArgumentVariation;

static void replace(const PatternMatch *match, GString *result, void *data)
{
    ArgumentVariation *variation = data;
    g_autofree char *text = pattern_match_group(match, 0);
    guint64 number = g_ascii_strtoull(text, NULL, 10);
    GRand *random = variation->random;
    if (g_strcmp0(text, variation->recipe->seed) == 0) {
        if (random) {
            g_string_append_printf(result, "%d", g_rand_int_range(random, 0, G_MAXINT32));
        } else {
            g_string_append(result, text);
        }
        return;
    }
    variation->largest = MAX(variation->largest, number);
    if (variation->most == 0 || number <= variation->most) {
        g_string_append(result, text);
        return;
    }
    guint64 less = random ? g_rand_int_range(random, 0, (gint32)variation->most) : 0;
    g_string_append_printf(result, "%" G_GUINT64_FORMAT, variation->most - less);
}

static GStrv vary(ArgumentVariation *variation)
{
    g_autoptr(Pattern) number = pattern_compile("(?<![\\w.])\\d{1,18}(?![\\w.])", 0, NULL);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (char **word = variation->recipe->arguments; word && *word; word++) {
        g_autofree char *varied = pattern_replace_with(number, *word, replace, variation);
        g_strv_builder_add(words, varied);
    }
    return g_strv_builder_end(words);
}

GStrv generator_arguments_random(const Recipe *recipe, GRand *random, unsigned most)
{
    return vary(&(ArgumentVariation){.recipe = recipe, .random = random, .most = most});
}

guint64 generator_arguments_largest(const Recipe *recipe)
{
    ArgumentVariation variation = {.recipe = recipe};
    g_strfreev(vary(&variation));
    return variation.largest;
}

GStrv generator_arguments_capped(const Recipe *recipe, guint64 most)
{
    return vary(&(ArgumentVariation){.recipe = recipe, .most = most});
}
