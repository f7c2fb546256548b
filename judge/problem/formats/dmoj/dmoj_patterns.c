#include "problem/formats/dmoj/dmoj_patterns.h"

#include "base/file.h"
#include "base/text.h"
#include "base/yaml/setting.h"
#include "base/yaml/yaml_writer.h"

/* A name that has `word` in it, and ends in a case's number, which may follow a batch's. */
#define USUAL_PATTERN(word)                                                                        \
    "(?=.*?\\." word "|" word ").*?(?:(?:^|\\W)(?P<batch>\\d+)[^\\d\\s]+)?(?P<case>\\d+)[^\\d\\s]" \
    "*$"

enum { MAX_DEPTH = 8 };

static void list_files(const char *top, const char *folder, int depth, GPtrArray *names)
{
    g_autofree char *path = g_build_filename(top, folder, NULL);
    g_auto(GStrv) entries = depth < MAX_DEPTH ? file_list(path, NULL) : NULL;
    for (char **entry = entries; entry && *entry; entry++) {
        g_autofree char *name = g_build_filename(folder, *entry, NULL);
        g_autofree char *whole = g_build_filename(top, name, NULL);
        if (file_is_folder(whole)) {
            list_files(top, name, depth + 1, names);
        } else if (g_utf8_validate(name, -1, NULL)) {
            g_ptr_array_add(names, g_steal_pointer(&name));
        }
    }
}

/* A key that sorts as DMOJ's do: words first, and then numbers by their values. */
static char *make_key(const char *text)
{
    if (!text_is_digits(text)) {
        return g_strconcat("a", text, NULL);
    }
    const char *digits = text + strspn(text, "0");
    return g_strdup_printf("b%09zu%s", strlen(digits), digits);
}

static json_t *find_or_add(json_t *map, const char *text)
{
    g_autofree char *key = make_key(text);
    if (!json_object_get(map, key)) {
        json_object_set_new(map, key, json_object());
    }
    return json_object_get(map, key);
}

/* `found` gets {BATCH or CASE: {"is_batch": true, "cases": {CASE: {"in": NAME, "out": NAME}}}}. */
static bool add_match(const Node *place, const PatternMatch *match, const char *side,
                      const char *name, json_t *found, GError **error)
{
    g_autofree char *batch = pattern_match_named(match, "batch");
    g_autofree char *number = pattern_match_named(match, "case");
    if (!number) {
        return node_error(place, error, "the pattern gives %s no group called case", name);
    }
    json_t *entry = find_or_add(found, batch ?: number);
    if (!json_object_get(entry, "cases")) {
        json_object_set_new(entry, "cases", json_object());
    }
    json_object_set_new(entry, "is_batch", batch ? json_true() : NULL);
    json_t *files = find_or_add(json_object_get(entry, "cases"), number);
    if (json_object_get(files, side)) {
        return node_error(place, error, "%s and %s would be the same test; list the test_cases",
                          json_string_value(json_object_get(files, side)), name);
    }
    json_object_set_new(files, side, json_string(name));
    return true;
}

static bool match_files(const Node *place, const char *key, const char *regex, const char *side,
                        const GPtrArray *names, json_t *found, GError **error)
{
    if (!setting_text(place, key, &regex, error)) {
        return false;
    }
    g_autofree char *anchored = g_strconcat("\\A(?:", regex, ")", NULL);
    g_autoptr(GError) cause = NULL;
    g_autoptr(Pattern) pattern = pattern_compile(anchored, PATTERN_CASELESS, &cause);
    if (!pattern) {
        return node_error(node_get(place, key), error, "%s", cause->message);
    }
    for (size_t index = 0; index < names->len; index++) {
        g_autoptr(PatternMatch) match = pattern_find(pattern, names->pdata[index], -1);
        if (match && !add_match(place, match, side, names->pdata[index], found, error)) {
            return false;
        }
    }
    return true;
}

/* The values of `map`, in the order of their keys. */
static json_t *list_sorted(json_t *map)
{
    g_autoptr(GList) keys = NULL;
    for (void *each = json_object_iter(map); each; each = json_object_iter_next(map, each)) {
        keys = g_list_prepend(keys, (char *)json_object_iter_key(each));
    }
    keys = g_list_sort(keys, (GCompareFunc)strcmp);
    json_t *values = json_array();
    for (const GList *key = keys; key; key = key->next) {
        json_array_append(values, json_object_get(map, key->data));
    }
    return values;
}

static json_t *list_cases(json_t *found, const Node *points, GError **error)
{
    json_auto_t *entries = list_sorted(found);
    if (points && node_length(points) < json_array_size(entries)) {
        node_error(points, error, "case_points must list the points of all %zu tests or batches",
                   json_array_size(entries));
        return NULL;
    }
    json_t *cases = json_array();
    for (size_t index = 0; index < json_array_size(entries); index++) {
        json_t *entry = json_array_get(entries, index);
        json_auto_t *own = list_sorted(json_object_get(entry, "cases"));
        json_t *listed = json_object_get(entry, "is_batch") ? json_pack("{sO}", "batched", own)
                                                            : json_incref(json_array_get(own, 0));
        json_object_set_new(listed, "points",
                            points ? yaml_writer_node(node_item(points, index)) : NULL);
        json_array_append_new(cases, listed);
    }
    return cases;
}

const Node *dmoj_patterns_list_cases(const DmojPackage *dmoj, GError **error)
{
    const Node *patterns = node_get(dmoj->root, "test_cases");
    const Node *place = patterns ?: dmoj->root;
    if (!dmoj->archive) {
        node_error(place, error, "there must be a list of test_cases, or an archive");
        return NULL;
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    list_files(dmoj->archive, "", 0, names);
    json_auto_t *found = json_object();
    if (!dmoj_package_check_keys(patterns, "input_format output_format case_points", NULL, error) ||
        !match_files(place, "input_format", USUAL_PATTERN("in"), "in", names, found, error) ||
        !match_files(place, "output_format", USUAL_PATTERN("out"), "out", names, found, error)) {
        return NULL;
    }
    json_auto_t *cases = list_cases(found, node_get(patterns, "case_points"), error);
    if (!cases) {
        return NULL;
    }
    g_autoptr(GBytes) text = yaml_writer_emit(cases);
    Node *list =
        node_parse(place->file, g_bytes_get_data(text, NULL), g_bytes_get_size(text), error);
    if (list) {
        g_ptr_array_add(dmoj->loading->problem->documents, list);
    }
    return list;
}
