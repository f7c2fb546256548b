#include "report/explain/vary.h"

#include "base/pattern.h"

typedef struct {
    const Recipe *recipe;
    GRand *random; /* NULL to keep the seed, and cut numbers to just `most` */
    guint64 most;
    guint64 largest;
} Variation;

static void replace(const PatternMatch *match, GString *result, void *data)
{
    Variation *variation = data;
    g_autofree char *text = pattern_match_group(match, 0);
    guint64 number = g_ascii_strtoull(text, NULL, 10);
    bool is_seed = g_strcmp0(text, variation->recipe->seed) == 0;
    GRand *random = variation->random;
    variation->largest = is_seed ? variation->largest : MAX(variation->largest, number);
    if (is_seed && random) {
        g_string_append_printf(result, "%d", g_rand_int_range(random, 0, G_MAXINT32));
    } else if (!is_seed && variation->most > 0 && number > variation->most) {
        guint64 less = random ? g_rand_int_range(random, 0, (gint32)variation->most) : 0;
        g_string_append_printf(result, "%" G_GUINT64_FORMAT, variation->most - less);
    } else {
        g_string_append(result, text);
    }
}

static GStrv vary(Variation *variation)
{
    g_autoptr(Pattern) number = pattern_compile("(?<![\\w.])\\d{1,18}(?![\\w.])", 0, NULL);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (char **word = variation->recipe->arguments; word && *word; word++) {
        g_autofree char *varied = pattern_replace_with(number, *word, replace, variation);
        g_strv_builder_add(words, varied);
    }
    return g_strv_builder_end(words);
}

GStrv vary_at_random(const Recipe *recipe, GRand *random, unsigned most)
{
    return vary(&(Variation){.recipe = recipe, .random = random, .most = most});
}

guint64 vary_largest(const Recipe *recipe)
{
    Variation variation = {.recipe = recipe};
    g_strfreev(vary(&variation));
    return variation.largest;
}

GStrv vary_capped(const Recipe *recipe, guint64 most)
{
    return vary(&(Variation){.recipe = recipe, .most = most});
}
