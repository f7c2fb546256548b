#include "problem/catalogue.h"

#include "base/text.h"

#include <math.h>

const Range CATALOGUE_DIFFICULTY = {1, 5, "a number"};

/* A step of difficulty away from the wanted one is as bad as this many topics in common. */
#define COST_OF_DIFFICULTY_STEP 2.5

static void entry_free(void *data)
{
    CatalogueEntry *entry = data;
    g_free(entry->id);
    g_free(entry->name);
    g_strfreev(entry->topics);
    g_free(entry);
}

GPtrArray *catalogue_new(void)
{
    return g_ptr_array_new_with_free_func(entry_free);
}

static Node *read_settings(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return node_read_map(path, NULL);
}

const CatalogueEntry *catalogue_add(GPtrArray *catalogue, const char *id, const char *folder)
{
    g_autoptr(Node) settings = folder ? read_settings(folder, "judge.yaml") : NULL;
    g_autoptr(Node) metadata = folder ? read_settings(folder, "problem.yaml") : NULL;
    const Node *name = node_get(node_get(metadata, "name"), "en") ?: node_get(metadata, "name");
    CatalogueEntry entry = {
        .id = g_utf8_make_valid(id, -1),
        .name = g_utf8_make_valid(name && name->text ? name->text : id, -1),
        .topics = setting_words_of(node_get(settings, "topics") ?: node_get(metadata, "keywords")),
    };
    setting_count(settings, "difficulty", CATALOGUE_DIFFICULTY, &entry.difficulty, NULL);
    for (char **topic = entry.topics; *topic; topic++) {
        g_autofree char *written = *topic;
        *topic = g_strdelimit(g_utf8_strdown(written, -1), " ", '-');
    }
    g_ptr_array_add(catalogue, g_memdup2(&entry, sizeof entry));
    return catalogue->pdata[catalogue->len - 1];
}

bool catalogue_parse_difficulty(const char *text, CatalogueFilter *filter, GError **error)
{
    g_auto(GStrv) ends = g_strsplit(text, "-", 2);
    double least = 0;
    double most = 0;
    if (!ends[0] || !setting_parse_number(ends[0], CATALOGUE_DIFFICULTY, &least) ||
        !setting_parse_number(ends[1] ?: ends[0], CATALOGUE_DIFFICULTY, &most) || least > most ||
        least != floor(least) || most != floor(most)) {
        return error_input(error, "a difficulty is 1 to 5, or a range such as 1-3, not \"%s\"",
                           text);
    }
    filter->least_difficulty = (unsigned)least;
    filter->most_difficulty = (unsigned)most;
    return true;
}

static unsigned count_shared(char *const *topics, char *const *others)
{
    unsigned shared = 0;
    for (char *const *topic = topics; *topic; topic++) {
        for (char *const *other = others; *other; other++) {
            shared += g_ascii_strcasecmp(*topic, *other) == 0;
        }
    }
    return shared;
}

static bool check_topics(const GPtrArray *catalogue, char *const *topics, GError **error)
{
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t index = 0; index < catalogue->len; index++) {
        for (char **own = ((CatalogueEntry *)catalogue->pdata[index])->topics; *own; own++) {
            g_hash_table_add(known, *own);
        }
    }
    for (char *const *topic = topics; topic && *topic; topic++) {
        g_autofree char *lower = g_ascii_strdown(*topic, -1);
        if (g_hash_table_contains(known, lower)) {
            continue;
        }
        g_autoptr(GList) names = text_sorted_keys(known);
        g_autoptr(GString) list = g_string_new(NULL);
        for (const GList *name = names; name; name = name->next) {
            g_string_append_printf(list, "%s%s", list->len ? ", " : "", (char *)name->data);
        }
        return error_input(error, "no problem has the topic \"%s\"; the topics are: %s", *topic,
                           list->len ? list->str : "none");
    }
    return true;
}

static bool passes(const CatalogueEntry *entry, CatalogueFilter filter)
{
    if (filter.most_difficulty > 0 && (entry->difficulty < filter.least_difficulty ||
                                       entry->difficulty > filter.most_difficulty)) {
        return false;
    }
    if (filter.used && g_hash_table_contains(filter.used, entry->id)) {
        return false;
    }
    return !filter.topics || !*filter.topics || count_shared(filter.topics, entry->topics) > 0;
}

static int compare_entries(const void *a, const void *b)
{
    const CatalogueEntry *first = *(CatalogueEntry *const *)a;
    const CatalogueEntry *second = *(CatalogueEntry *const *)b;
    return (int)first->difficulty - (int)second->difficulty ?: strcmp(first->id, second->id);
}

GPtrArray *catalogue_filter(const GPtrArray *catalogue, CatalogueFilter filter, GError **error)
{
    if (!check_topics(catalogue, filter.topics, error)) {
        return NULL;
    }
    GPtrArray *passing = g_ptr_array_new();
    for (size_t index = 0; index < catalogue->len; index++) {
        if (passes(catalogue->pdata[index], filter)) {
            g_ptr_array_add(passing, catalogue->pdata[index]);
        }
    }
    g_ptr_array_sort(passing, compare_entries);
    return passing;
}

static size_t find_best(const GPtrArray *left, const GPtrArray *picked, double difficulty)
{
    size_t best = 0;
    double least_cost = INFINITY;
    for (size_t index = 0; index < left->len; index++) {
        const CatalogueEntry *entry = left->pdata[index];
        double cost = COST_OF_DIFFICULTY_STEP * fabs(entry->difficulty - difficulty);
        for (size_t other = 0; other < picked->len; other++) {
            cost += count_shared(entry->topics, ((CatalogueEntry *)picked->pdata[other])->topics);
        }
        if (cost < least_cost) {
            best = index;
            least_cost = cost;
        }
    }
    return best;
}

GPtrArray *catalogue_pick(const GPtrArray *catalogue, CatalogueFilter filter, unsigned count,
                          GError **error)
{
    if (filter.most_difficulty == 0) {
        filter.least_difficulty = (unsigned)CATALOGUE_DIFFICULTY.least;
        filter.most_difficulty = (unsigned)CATALOGUE_DIFFICULTY.most;
    }
    g_autoptr(GPtrArray) left = catalogue_filter(catalogue, filter, error);
    if (!left) {
        return NULL;
    }
    if (left->len < count || count == 0) {
        error_input(error,
                    "too few unused problems fit: %u, and not %u; ask for fewer, or for more "
                    "difficulties or topics",
                    left->len, count);
        return NULL;
    }
    double easiest = ((CatalogueEntry *)left->pdata[0])->difficulty;
    double span = ((CatalogueEntry *)left->pdata[left->len - 1])->difficulty - easiest;
    GPtrArray *picked = g_ptr_array_new();
    /* Hard problems are few, so they have the first choice of topics. */
    for (unsigned place = count; place-- > 0;) {
        double wanted = easiest + span * (count == 1 ? 0.5 : (double)place / (count - 1));
        g_ptr_array_add(picked, g_ptr_array_steal_index(left, find_best(left, picked, wanted)));
    }
    g_ptr_array_sort(picked, compare_entries);
    return picked;
}
