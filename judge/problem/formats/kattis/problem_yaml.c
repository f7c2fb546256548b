#include "problem/formats/kattis/problem_yaml.h"

#include "problem/constants.h"
#include "problem/formats/limit_ranges.h"

enum { DEFAULT_MEMORY_MIB = 2048, DEFAULT_PASSES = 2 };

static const Range MARGIN_RANGE = {1, 10000, "a number"};
static const Range CODE_RANGE = {1, 1e9, "a number of KiB"};
static const Range PASSES_RANGE = {2, 100000, "a number of passes"};

static const char *const KEYS[] = {
    "problem_format_version",
    "type",
    "name",
    "uuid",
    "version",
    "credits",
    "author",
    "source",
    "source_url",
    "license",
    "rights_owner",
    "embargo_until",
    "limits",
    "keywords",
    "languages",
    "allow_file_writing",
    "constants",
    "validation",
    "validator_flags",
    "scoring",
    "grading",
    NULL,
};

static const char *const LIMIT_KEYS[] = {
    "time_limit",
    "time_multipliers",
    "time_resolution",
    "time_multiplier",
    "time_safety_margin",
    "memory",
    "output",
    "code",
    "compilation_time",
    "compilation_memory",
    "validation_time",
    "validation_memory",
    "validation_output",
    "validation_passes",
    NULL,
};

static bool read_version(const Node *metadata, bool *is_2025, GError **error)
{
    static const char *const VERSIONS[] = {
        "legacy",        "legacy-icpc", "2025-09", "2025-09-draft",
        "2023-07-draft", "2023-07",     "draft",   NULL,
    };
    enum { FIRST_2025_VERSION = 2 };
    int version = 0;
    if (!setting_choice(metadata, "problem_format_version", VERSIONS, &version, error)) {
        return false;
    }
    *is_2025 = version >= FIRST_2025_VERSION;
    return true;
}

bool problem_yaml_names_2025(const Node *metadata)
{
    bool is_2025 = false;
    return read_version(metadata, &is_2025, NULL) && is_2025;
}

static bool check_version(const Node *metadata, GError **error)
{
    bool is_2025 = false;
    return read_version(metadata, &is_2025, error);
}

/* The words of `type` and of legacy's `validation`, which real packages mix. */
static bool apply_word(Loading *loading, const char *word)
{
    Problem *problem = loading->problem;
    if (strcmp(word, "scoring") == 0) {
        problem->is_scored = true;
    } else if (strcmp(word, "score") == 0) {
        loading->declares_score = true;
    } else if (strcmp(word, "interactive") == 0) {
        loading->is_interactive = loading->declares_validator = true;
    } else if (strcmp(word, "multi-pass") == 0 || strcmp(word, "multipass") == 0) {
        problem->limits.passes = DEFAULT_PASSES;
        loading->declares_validator = true;
    } else if (strcmp(word, "submit-answer") == 0) {
        problem->is_output_only = true;
    } else if (strcmp(word, "custom") == 0) {
        loading->declares_validator = true;
    } else {
        return strcmp(word, "pass-fail") == 0 || strcmp(word, "default") == 0;
    }
    return true;
}

/* An early draft of 2025-09 wrote `validation: {interactive: true}`. */
static void apply_draft_flags(Loading *loading, const Node *map)
{
    for (size_t index = 0; index < node_length(map); index++) {
        bool on = false;
        if (setting_flag(map, node_key(map, index), &on, NULL) && on) {
            apply_word(loading, node_key(map, index));
        }
    }
}

static bool read_words(Loading *loading, const Node *metadata, const char *key, const char *wanted,
                       GError **error)
{
    const Node *node = node_get(metadata, key);
    if (node && node->kind == NODE_MAP) {
        apply_draft_flags(loading, node);
        return true;
    }
    g_auto(GStrv) words = NULL;
    if (!setting_words(metadata, key, &words, error)) {
        return false;
    }
    for (char **word = words; word && *word; word++) {
        g_autofree char *lower = g_ascii_strdown(*word, -1);
        if (!apply_word(loading, lower)) {
            return node_error(node, error, "%s must be %s, not \"%s\"", key, wanted, *word);
        }
    }
    return true;
}

static bool read_kind(Loading *loading, const Node *metadata, GError **error)
{
    static const char *const OBJECTIVES[] = {"max", "min", NULL};
    enum { MAXIMISE, MINIMISE };
    if (!read_words(loading, metadata, "type",
                    "pass-fail, scoring, interactive, multi-pass or submit-answer", error)) {
        return false;
    }
    if (!read_words(loading, metadata, "validation",
                    "default, or custom and any of interactive, score and multi-pass", error)) {
        return false;
    }
    const Node *scoring = node_get(metadata, "grading") ?: node_get(metadata, "scoring");
    int objective = MAXIMISE;
    if (!setting_choice(scoring, "objective", OBJECTIVES, &objective, error)) {
        return false;
    }
    loading->problem->minimises = objective == MINIMISE;
    return true;
}

typedef struct {
    const Node *map;
    const char *key;
    Range range;
    double *value;
} LimitSetting;

static bool read_numbers(const LimitSetting *settings, size_t count, GError **error)
{
    for (const LimitSetting *each = settings; each < settings + count; each++) {
        if (!setting_number(each->map, each->key, each->range, each->value, error)) {
            return false;
        }
    }
    return true;
}

static bool read_timing(Loading *loading, const Node *map, GError **error)
{
    static const char *const MARGIN_KEYS[] = {"ac_to_time_limit", "time_limit_to_tle", NULL};
    ProblemLimits *limits = &loading->problem->limits;
    limits->source = node_get(map, "time_limit") ? TIME_LIMIT_STORED : TIME_LIMIT_UNKNOWN;
    limits->accepted_margin = loading->problem->format->accepted_margin;
    limits->too_slow_margin = loading->problem->format->too_slow_margin;
    const Node *margins = NULL;
    if (!setting_map(map, "time_multipliers", &margins, error)) {
        return false;
    }
    loading_warn_of_keys(loading, margins, MARGIN_KEYS);
    /* 2025-09's names for the margins come after legacy's, and so override them. */
    const LimitSetting numbers[] = {
        {map, "time_limit", TIME_LIMIT_RANGE, &limits->seconds},
        {map, "time_resolution", TIME_LIMIT_RANGE, &limits->resolution_seconds},
        {map, "time_multiplier", MARGIN_RANGE, &limits->accepted_margin},
        {map, "time_safety_margin", MARGIN_RANGE, &limits->too_slow_margin},
        {margins, "ac_to_time_limit", MARGIN_RANGE, &limits->accepted_margin},
        {margins, "time_limit_to_tle", MARGIN_RANGE, &limits->too_slow_margin},
    };
    return read_numbers(numbers, G_N_ELEMENTS(numbers), error);
}

static bool read_limits(Loading *loading, const Node *metadata, GError **error)
{
    ProblemLimits *limits = &loading->problem->limits;
    limits->memory_mib = DEFAULT_MEMORY_MIB;
    const Node *map = NULL;
    if (!setting_map(metadata, "limits", &map, error)) {
        return false;
    }
    loading_warn_of_keys(loading, map, LIMIT_KEYS);
    const LimitSetting numbers[] = {
        {map, "memory", MEMORY_LIMIT_RANGE, &limits->memory_mib},
        {map, "output", MEMORY_LIMIT_RANGE, &limits->output_mib},
        {map, "code", CODE_RANGE, &limits->code_kib},
        {map, "compilation_time", TIME_LIMIT_RANGE, &limits->compile_seconds},
        {map, "compilation_memory", MEMORY_LIMIT_RANGE, &limits->compile_memory_mib},
        {map, "validation_time", TIME_LIMIT_RANGE, &limits->validator_seconds},
        {map, "validation_memory", MEMORY_LIMIT_RANGE, &limits->validator_memory_mib},
        {map, "validation_output", MEMORY_LIMIT_RANGE, &limits->validator_output_mib},
    };
    if (!read_timing(loading, map, error) || !read_numbers(numbers, G_N_ELEMENTS(numbers), error)) {
        return false;
    }
    if (limits->passes > 1) {
        return setting_count(map, "validation_passes", PASSES_RANGE, &limits->passes, error);
    }
    return true;
}

static bool read_languages(Problem *problem, const Node *metadata, GError **error)
{
    if (!setting_words(metadata, "languages", &problem->languages, error)) {
        return false;
    }
    if (problem->languages && g_strv_contains((const char *const *)problem->languages, "all")) {
        g_clear_pointer(&problem->languages, g_strfreev);
    }
    return true;
}

bool problem_yaml_load(Loading *loading, GError **error)
{
    Problem *problem = loading->problem;
    g_autofree char *path = loading_path(loading, "problem.yaml");
    const Node *metadata = problem_load_document(problem, path, error);
    if (!metadata || !check_version(metadata, error)) {
        return false;
    }
    /* The kind comes first, since it says whether validation_passes counts. */
    if (!read_kind(loading, metadata, error) || !read_limits(loading, metadata, error)) {
        return false;
    }
    const Node *constants = NULL;
    if (!setting_map(metadata, "constants", &constants, error) ||
        !setting_words(metadata, "validator_flags", &loading->validator_flags, error) ||
        !read_languages(problem, metadata, error)) {
        return false;
    }
    loading_warn_of_keys(loading, metadata, KEYS);
    problem->metadata = metadata;
    problem->constants = constants_read(constants);
    return true;
}
