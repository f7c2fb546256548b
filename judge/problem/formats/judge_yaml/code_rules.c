#include "problem/formats/judge_yaml/code_rules.h"

#include "base/yaml/setting.h"
#include "language/constructs/construct.h"

#define CONSTRUCTS \
    "a name such as sorted, .sort or Math.max, a keyword, import MODULE, loop or recursion"

/* A text alone is one construct, since `import math` has a space in it. */
static bool read_constructs(const Node *settings, const char *key, GStrv *texts, GError **error)
{
    const Node *list = node_get(settings, key);
    if (!list) {
        return true;
    }
    bool is_list = list->kind == NODE_LIST;
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    for (size_t index = 0; index < (is_list ? node_length(list) : 1); index++) {
        const Node *item = is_list ? node_item(list, index) : list;
        g_auto(Construct) construct = {0};
        if (item->kind != NODE_TEXT || !construct_parse(item->text, &construct)) {
            g_autofree char *name = g_strdup_printf("each item of %s", key);
            return node_mismatch(item, name, CONSTRUCTS, error);
        }
        g_strv_builder_add(all, item->text);
    }
    *texts = g_strv_builder_end(all);
    return true;
}

static bool check_agreement(const Coursework *course, const Node *settings, GError **error)
{
    for (char **text = course->required; course->banned && text && *text; text++) {
        if (g_strv_contains((const char *const *)course->banned, *text)) {
            return node_error(node_get(settings, "required"), error,
                              "%s is both banned and required", *text);
        }
    }
    return true;
}

static bool read_seed(Problem *problem, const Node *settings, GError **error)
{
    static const Range SEEDS = {0, G_MAXINT32, "a whole number"};
    const Node *node = node_get(settings, "random_seed");
    unsigned seed = 0;
    if (!node || !setting_count(settings, "random_seed", SEEDS, &seed, error)) {
        return !node;
    }
    if (!problem->languages && !node_get(settings, "unit_tests")) {
        return node_error(node, error,
                          "each language makes other numbers from a seed, so random_seed needs "
                          "the language of the answers, as in \"languages: [python]\"");
    }
    problem->course.random_seed = g_strdup_printf("%u", seed);
    return true;
}

bool code_rules_load(Problem *problem, const Node *settings, GError **error)
{
    Coursework *course = &problem->course;
    return read_constructs(settings, "banned", &course->banned, error) &&
           read_constructs(settings, "required", &course->required, error) &&
           check_agreement(course, settings, error) && read_seed(problem, settings, error);
}
