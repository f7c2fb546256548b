#include "authoring/export/kattis/export_metadata.h"

#include "base/pattern.h"
#include "base/yaml/setting.h"
#include "engine/time_limit.h"
#include "problem/formats/kattis/license.h"

/* Setting a key to NULL leaves it out. */
static void put_text(json_t *map, const char *key, const char *text)
{
    json_object_set_new(map, key, text && *text ? json_string(text) : NULL);
}

static const char *text_of(const Node *node)
{
    return node ? node->text : NULL;
}

/* The same problem must get the same one each time: a name-based UUID, version 5. */
static char *make_uuid(const KattisPackage *package)
{
    const char *given = text_of(node_get(package->problem->metadata, "uuid"));
    if (given && g_uuid_string_is_valid(given)) {
        return g_strdup(given);
    }
    g_autofree char *titles = json_dumps(package->titles, JSON_SORT_KEYS);
    g_autofree char *name = g_strconcat(given ?: package->problem->name, titles, NULL);
    g_autofree char *hex = g_compute_checksum_for_string(G_CHECKSUM_SHA1, name, -1);
    return g_strdup_printf("%.8s-%.4s-5%.3s-8%.3s-%.12s", hex, hex + 8, hex + 13, hex + 17,
                           hex + 20);
}

/* People or sources: a name, a map with a name, or a list of either. */
static char *join_names(const Node *node)
{
    if (!node || node->kind != NODE_LIST) {
        return g_strdup(text_of(node_get(node, "name") ?: node));
    }
    GString *names = g_string_new(NULL);
    for (size_t index = 0; index < node_length(node); index++) {
        g_autofree char *name = join_names(node_item(node, index));
        g_string_append_printf(names, "%s%s", index ? ", " : "", name ?: "");
    }
    return g_string_free(names, FALSE);
}

static void put_legacy_credits(json_t *map, const Node *metadata)
{
    const Node *credits = node_get(metadata, "credits") ?: node_get(metadata, "author");
    const Node *source = node_get(metadata, "source");
    g_autofree char *authors = join_names(node_get(credits, "authors") ?: credits);
    g_autofree char *sources = join_names(source);
    g_auto(GStrv) keywords = setting_words_of(node_get(metadata, "keywords"));
    for (char **keyword = keywords; *keyword; keyword++) {
        g_strdelimit(*keyword, " ", '-');
    }
    g_autofree char *joined = g_strjoinv(" ", keywords);
    put_text(map, "author", authors);
    put_text(map, "source", sources);
    if (sources) {
        put_text(map, "source_url",
                 text_of(node_get(source, "url") ?: node_get(metadata, "source_url")));
    }
    put_text(map, "keywords", joined);
}

static void put_2025_credits(json_t *map, const Node *metadata)
{
    g_autofree char *author = join_names(node_get(metadata, "author"));
    const char *source = text_of(node_get(metadata, "source"));
    const char *url = text_of(node_get(metadata, "source_url"));
    g_auto(GStrv) keywords = setting_words_of(node_get(metadata, "keywords"));
    if (author && *author) {
        g_auto(GStrv) authors =
            pattern_split("\\s*,\\s*(?:and\\s+)?|\\s+and\\s+", PATTERN_UNICODE, author);
        json_object_set_new(map, "credits",
                            json_pack("{so}", "authors", yaml_writer_words(authors)));
    }
    json_object_set_new(map, "credits", yaml_writer_node(node_get(metadata, "credits")));
    if (source && url) {
        json_object_set_new(map, "source", json_pack("{ssss}", "name", source, "url", url));
    } else {
        json_object_set_new(map, "source", yaml_writer_node(node_get(metadata, "source")));
    }
    if (*keywords) {
        json_object_set_new(map, "keywords", yaml_writer_words(keywords));
    }
    put_text(map, "version", text_of(node_get(metadata, "version")));
    put_text(map, "embargo_until", text_of(node_get(metadata, "embargo_until")));
}

static void put_license(json_t *map, Problem *problem)
{
    const char *given = text_of(node_get(problem->metadata, "license")) ?: "unknown";
    g_autofree char *license = g_ascii_strdown(given, -1);
    if (strcmp(license, "public domain") != 0) {
        put_text(map, "rights_owner", text_of(node_get(problem->metadata, "rights_owner")));
    }
    bool has_owner = json_object_get(map, "rights_owner") || json_object_get(map, "author") ||
                     json_object_get(map, "credits") || json_object_get(map, "source");
    if (!g_strv_contains(LICENSES, license)) {
        problem_warn(problem, "the license \"%s\" is left out: the format does not know it", given);
    } else if (!has_owner && license_needs_owner(license)) {
        problem_warn(problem, "the license \"%s\" is left out: it needs a rights_owner", given);
    } else {
        put_text(map, "license", license);
    }
}

static json_t *make_limits(const Problem *problem)
{
    const ProblemLimits *limits = &problem->limits;
    const Node *stated = node_get(problem->metadata, "limits");
    const struct {
        const char *key;
        double value;
    } optional[] = {
        {"code", limits->code_kib},
        {"compilation_time", limits->compile_seconds},
        {"compilation_memory", limits->compile_memory_mib},
        {"validation_time", limits->validator_seconds},
        {"validation_memory", limits->validator_memory_mib},
        {"validation_output", limits->validator_output_mib},
    };
    json_t *map = json_pack("{soso}", "memory", yaml_writer_number(ceil(limits->memory_mib)),
                            "output", yaml_writer_number(ceil(limits->output_mib)));
    for (size_t index = 0; index < G_N_ELEMENTS(optional); index++) {
        if (node_get(stated, optional[index].key)) {
            json_object_set_new(map, optional[index].key,
                                yaml_writer_number(ceil(optional[index].value)));
        }
    }
    return map;
}

/* Legacy's wide margins only derive a limit, whereas 2025-09 holds a stored limit to them. */
static void put_2025_timing(json_t *map, const Problem *problem)
{
    ProblemLimits limits = problem->limits;
    if (limits.source == TIME_LIMIT_STORED) {
        double steps = limits.seconds / limits.resolution_seconds;
        json_object_set_new(map, "time_limit", yaml_writer_number(limits.seconds));
        if (fabs(steps - round(steps)) > 1e-9) {
            limits.resolution_seconds = limits.seconds;
        }
        if (!problem->format->margins_apply_to_stored_limit) {
            limits.accepted_margin = fmin(limits.accepted_margin, 2);
            limits.too_slow_margin = fmin(limits.too_slow_margin, 1.5);
        }
    }
    json_object_set_new(map, "time_resolution", yaml_writer_number(limits.resolution_seconds));
    json_object_set_new(map, "time_multipliers",
                        json_pack("{soso}", "ac_to_time_limit",
                                  yaml_writer_number(limits.accepted_margin), "time_limit_to_tle",
                                  yaml_writer_number(limits.too_slow_margin)));
}

static void put_2025_judging(json_t *map, json_t *limits, const Problem *problem)
{
    const Node *metadata = problem->metadata;
    json_auto_t *type = json_pack("[ss*s*]", problem->is_scored ? "scoring" : "pass-fail",
                                  problem->interactor ? "interactive" : NULL,
                                  problem->limits.passes > 1 ? "multi-pass" : NULL);
    json_object_set(map, "type", json_array_size(type) > 1 ? type : json_array_get(type, 0));
    put_2025_timing(limits, problem);
    if (problem->limits.passes > 1) {
        json_object_set_new(limits, "validation_passes", json_integer(problem->limits.passes));
    }
    if (problem->languages && *problem->languages) {
        json_object_set_new(map, "languages", yaml_writer_words(problem->languages));
    }
    bool writes = false;
    if (setting_flag(metadata, "allow_file_writing", &writes, NULL) && writes) {
        json_object_set_new(map, "allow_file_writing", json_true());
    }
    json_object_set_new(map, "constants", yaml_writer_node(node_get(metadata, "constants")));
}

static void put_legacy_judging(json_t *map, json_t *limits, const KattisPackage *package)
{
    const Problem *problem = package->problem;
    g_autofree char *validation = g_strconcat(problem_has_validator(problem) ? "custom" : "default",
                                              problem->interactor ? " interactive" : "",
                                              package->declares_score ? " score" : "", NULL);
    put_text(map, "type", kattis_package_is_scored(package) ? "scoring" : "pass-fail");
    put_text(map, "validation", validation);
    put_text(map, "validator_flags", json_string_value(package->validator_flags));
    if (kattis_package_is_scored(package)) {
        bool shows = !problem->format->hides_groups_by_default;
        setting_flag(node_get(problem->metadata, "grading"), "show_test_data_groups", &shows, NULL);
        json_object_set_new(map, "grading",
                            json_pack("{sssb}", "objective",
                                      kattis_package_minimises(package) ? "min" : "max",
                                      "show_test_data_groups", shows));
    }
    json_object_set_new(limits, "time_multiplier",
                        yaml_writer_number(problem->limits.accepted_margin));
    json_object_set_new(limits, "time_safety_margin",
                        yaml_writer_number(problem->limits.too_slow_margin));
}

/* Legacy derives only whole seconds, and DOMjudge nothing, so then it is derived here and stored.
 */
static bool add_timelimit_file(KattisPackage *package, GError **error)
{
    const ProblemLimits *limits = &package->problem->limits;
    bool must_be_stored = package->for_domjudge || limits->resolution_seconds != 1;
    if (limits->source == TIME_LIMIT_UNKNOWN && must_be_stored &&
        !time_limit_recall_or_derive(package->engine, package->problem, package->options.judging,
                                     error)) {
        return false;
    }
    if (limits->source != TIME_LIMIT_UNKNOWN) {
        g_autofree char *text = g_strdup_printf("%.10g\n", limits->seconds);
        archive_writer_add_text(package->files, ".timelimit", text);
    }
    return true;
}

bool export_metadata_add(KattisPackage *package, GError **error)
{
    Problem *problem = package->problem;
    json_t *english = json_object_get(package->titles, "en");
    json_t *title = english ?: json_object_iter_value(json_object_iter(package->titles));
    bool has_one_name = package->legacy || (english && json_object_size(package->titles) == 1);
    g_autofree char *uuid = make_uuid(package);
    json_auto_t *limits = make_limits(problem);
    json_auto_t *map =
        json_pack("{sssOss}", "problem_format_version", package->legacy ? "legacy" : "2025-09",
                  "name", has_one_name ? title : package->titles, "uuid", uuid);
    if (package->legacy) {
        put_legacy_credits(map, problem->metadata);
        put_legacy_judging(map, limits, package);
    } else {
        put_2025_credits(map, problem->metadata);
        put_2025_judging(map, limits, problem);
    }
    put_license(map, problem);
    json_object_set(map, "limits", limits);
    kattis_package_add_yaml(package, "", "problem.yaml", map);
    if (package->legacy) {
        return add_timelimit_file(package, error);
    }
    return true;
}
