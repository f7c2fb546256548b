#include "problem/formats/kattis/generator_case.h"

#include "base/file.h"
#include "base/pattern.h"
#include "base/text.h"
#include "base/words.h"
#include "base/yaml/setting.h"
#include "problem/description/narrowing.h"
#include "problem/statement/sample_files.h"

enum { MAX_COUNT = 10000, MAX_COPIED_BYTES = 1024 * 1024 * 1024 };

static const char *const KEYS[] = {
    "generate", "copy", "in",   "ans",   "count", "solution", "random_salt",     "retries",
    "hint",     "desc", "yaml", "match", "draw",  "bounds",   SAMPLE_FILE_KINDS, NULL,
};

/* A key that is left empty counts, so that its test is refused and does not just vanish. */
static bool has_input(const Node *node)
{
    return node->kind == NODE_MAP && (g_hash_table_contains(node->by_key, "generate") ||
                                      g_hash_table_contains(node->by_key, "copy") ||
                                      g_hash_table_contains(node->by_key, "draw") ||
                                      g_hash_table_contains(node->by_key, "in"));
}

void generator_case_warn_of_keys(Loading *loading, const Node *node)
{
    if (node->kind == NODE_MAP) {
        loading_warn_of_keys(loading, node, KEYS);
    }
}

bool generator_case_is_illustration(const Node *node)
{
    return !has_input(node) && (node_get(node, "in.statement") || node_get(node, "interaction"));
}

bool generator_case_is_case(const Node *node)
{
    return node->kind != NODE_MAP || has_input(node) || generator_case_is_illustration(node) ||
           node_get(node, "ans") || node_get(node, "count");
}

bool generator_case_narrow_scope(GeneratorScope *scope, const Node *node, GError **error)
{
    const Node *bounds = node_get(node, "bounds");
    if (bounds && scope->bounds_count == GENERATOR_MAX_BOUNDS) {
        return node_error(bounds, error, "bounds may be nested %d deep", GENERATOR_MAX_BOUNDS);
    }
    if (bounds) {
        scope->bounds[scope->bounds_count++] = bounds;
    }
    return setting_text(node, "random_salt", &scope->salt, error) &&
           setting_text(node, "solution", &scope->solution, error) &&
           setting_count(node, "retries", (Range){1, MAX_COUNT, "a number of attempts"},
                         &scope->attempts, error);
}

bool generator_case_describe_test(const Node *node, Test *test, GError **error)
{
    return setting_text(node, "hint", &test->hint, error) &&
           setting_text(node, "desc", &test->description, error) &&
           setting_map(node, "yaml", &test->case_settings, error);
}

static bool parse_integer(const char *text, gint64 *value)
{
    return text && g_ascii_string_to_signed(text, 10, G_MININT32, G_MAXINT32, value, NULL);
}

/* "3" is 1 to 3, and "2..=4" is 2 to 4. */
static bool parse_range(const char *text, gint64 *first, gint64 *last)
{
    g_auto(GStrv) ends = g_strsplit(text, "..=", 2);
    if (g_strv_length(ends) == 2) {
        if (!parse_integer(ends[0], first) || !parse_integer(ends[1], last)) {
            return false;
        }
    } else {
        *first = 1;
        if (!parse_integer(text, last)) {
            return false;
        }
    }
    return *first <= *last && *last - *first < MAX_COUNT;
}

static bool add_counts(const Node *count, GArray *counts)
{
    gint64 value = 1;
    gint64 last = 1;
    if (count && count->kind == NODE_LIST) {
        for (size_t index = 0; index < node_length(count); index++) {
            if (!parse_integer(node_item(count, index)->text, &value)) {
                return false;
            }
            g_array_append_val(counts, value);
        }
        return counts->len > 0;
    }
    if (count && (count->kind != NODE_TEXT || !parse_range(count->text, &value, &last))) {
        return false;
    }
    for (; value <= last; value++) {
        g_array_append_val(counts, value);
    }
    return true;
}

GArray *generator_case_read_counts(const Node *node, GError **error)
{
    const Node *count = node_get(node, "count");
    g_autoptr(GArray) counts = g_array_new(FALSE, FALSE, sizeof(gint64));
    if (!add_counts(count, counts)) {
        node_mismatch(count, "count", "a number up to 10000, a range such as 2..=5, or a list",
                      error);
        return NULL;
    }
    return g_steal_pointer(&counts);
}

guint32 generator_case_seed(const char *salt, const char *command, gint64 count)
{
    g_autofree char *repetition =
        count == 1 ? g_strdup("") : g_strdup_printf(":%" G_GINT64_FORMAT, count - 1);
    g_autofree char *stripped = g_strstrip(g_strdup(command));
    g_autofree char *text = g_strconcat(salt, repetition, stripped, NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA512, text, -1);
    return g_ascii_strtoull(digest + strlen(digest) - 8, NULL, 16) & G_MAXINT32;
}

static GStrv expand_command(const char *template, GeneratorScope scope, gint64 count,
                            char **used_seed)
{
    g_autoptr(GString) command = g_string_new(template);
    g_autofree char *number = g_strdup_printf("%" G_GINT64_FORMAT, count);
    text_replace_all(command, "{count}", number);
    g_autofree char *seed =
        g_strdup_printf("%u", generator_case_seed(scope.salt, command->str, count));
    text_replace_all(command, "{name}", "testcase");
    g_autoptr(Pattern) placeholder = pattern_compile("\\{seed(:[0-9]+)?\\}", 0, NULL);
    g_autofree char *seeded = pattern_replace(placeholder, command->str, seed);
    if (strcmp(seeded, command->str) != 0) {
        *used_seed = g_steal_pointer(&seed);
    }
    return words_split_quoted(seeded);
}

/* A path that starts with a slash is from the problem's folder, any other from generators/. */
static char *generator_path(const Loading *loading, const char *path)
{
    g_autofree char *relative = g_build_filename(path[0] == '/' ? "." : "generators", path, NULL);
    return loading_path(loading, relative);
}

static bool read_command(const Loading *loading, Recipe *recipe, const Node *command,
                         GeneratorScope scope, gint64 count, GError **error)
{
    g_auto(GStrv) words =
        command->text ? expand_command(command->text, scope, count, &recipe->seed) : NULL;
    if (!words || !words[0]) {
        return node_mismatch(command, "generate",
                             "a generator and its arguments, with quotes in pairs", error);
    }
    recipe->arguments = g_strdupv(words + 1);
    recipe->generator = generator_path(loading, words[0]);
    if (!setting_words(scope.generators, words[0], &recipe->parts, error)) {
        return false;
    }
    for (char **part = recipe->parts; part && *part; part++) {
        g_autofree char *relative = *part;
        *part = generator_path(loading, relative);
    }
    if (!recipe->parts && !g_file_test(recipe->generator, G_FILE_TEST_EXISTS)) {
        return node_error(command, error, "there is no generator %s", recipe->generator);
    }
    return true;
}

static bool read_copy(const Loading *loading, Recipe *recipe, const Node *node, GError **error)
{
    const char *base = NULL;
    if (!setting_text(node, "copy", &base, error)) {
        return false;
    }
    if (!base) {
        return true;
    }
    g_autofree char *path = generator_path(loading, base);
    g_autofree char *input = g_strconcat(path, ".in", NULL);
    g_autofree char *answer = g_strconcat(path, ".ans", NULL);
    g_autoptr(GError) cause = NULL;
    recipe->input = file_read(input, MAX_COPIED_BYTES, &cause);
    if (!cause && g_file_test(answer, G_FILE_TEST_EXISTS)) {
        recipe->answer = file_read(answer, MAX_COPIED_BYTES, &cause);
    }
    if (cause) {
        return node_error(node, error, "%s", cause->message);
    }
    return true;
}

bool generator_case_list_sample_files(const Loading *loading, const Node *node, const char *name,
                                      GError **error)
{
    const Node *copied = node_get(node, "copy");
    g_autofree char *stem = copied && copied->text ? generator_path(loading, copied->text) : NULL;
    for (const char *const *kind = (const char *const[]){SAMPLE_FILE_KINDS, NULL}; *kind; kind++) {
        g_autofree char *path = stem ? g_strconcat(stem, ".", *kind, NULL) : NULL;
        g_autoptr(GBytes) content = NULL;
        if (path && file_is_regular(path)) {
            content = file_read(path, MAX_COPIED_BYTES, error);
            if (!content) {
                return false;
            }
        }
        if (!loading_read_content(node, *kind, &content, error)) {
            return false;
        }
        if (content) {
            g_autofree char *file_name = g_strconcat(name, ".", *kind, NULL);
            bundle_put(loading->problem->listed_sample_files, file_name, content);
        }
    }
    return true;
}

static GStrv split_words(const Node *node, const char *key, GError **error)
{
    if (node && !node->text) {
        node_mismatch(node, key, "words such as nums.length=1..1000", error);
        return NULL;
    }
    return setting_split(node ? node->text : "");
}

/* The words of all the bounds in `scope`, each of which lies within those before it. */
static GStrv read_bounds(const Problem *problem, GeneratorScope scope, GError **error)
{
    if (!problem->description) {
        node_error(scope.bounds[0], error, "bounds needs an \"input\" in judge.yaml");
        return NULL;
    }
    g_autoptr(Narrowing) narrowing = narrowing_new(problem->description);
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    for (size_t index = 0; index < scope.bounds_count; index++) {
        g_auto(GStrv) words = split_words(scope.bounds[index], "bounds", error);
        g_autoptr(GError) cause = NULL;
        if (!words) {
            return NULL;
        }
        if (!narrowing_add_bounds(narrowing, words, &cause)) {
            node_error(scope.bounds[index], error, "%s", cause->message);
            return NULL;
        }
        g_strv_builder_addv(all, (const char **)words);
    }
    return g_strv_builder_end(all);
}

static bool read_narrowing(const Problem *problem, const Node *node, GeneratorScope scope,
                           Recipe *recipe, GError **error)
{
    recipe->bounds = scope.bounds_count > 0 ? read_bounds(problem, scope, error) : NULL;
    if (scope.bounds_count > 0 && !recipe->bounds) {
        return false;
    }
    if (node->kind != NODE_MAP || !g_hash_table_contains(node->by_key, "draw")) {
        return true;
    }
    if (!problem->description) {
        return node_error(node, error, "draw needs an \"input\" in judge.yaml");
    }
    if (recipe->input || recipe->generator) {
        return node_error(node, error, "a test with draw cannot have generate, copy or in");
    }
    recipe->draw = split_words(node_get(node, "draw"), "draw", error);
    if (!recipe->draw) {
        return false;
    }
    g_autoptr(Narrowing) narrowing = narrowing_new(problem->description);
    g_autoptr(GError) cause = NULL;
    return (narrowing_add_bounds(narrowing, recipe->bounds, &cause) &&
            narrowing_add_draw(narrowing, recipe->draw, &cause)) ||
           node_error(node, error, "%s", cause->message);
}

bool generator_case_bound_included(const Problem *problem, GeneratorScope scope, const Test *target,
                                   GError **error)
{
    if (scope.bounds_count == 0) {
        return true;
    }
    GStrv words = read_bounds(problem, scope, error);
    if (!words) {
        return false;
    }
    g_ptr_array_add((target->files_of ?: target)->recipe->includers_bounds, words);
    return true;
}

/* As for a command, so that it depends on neither the test's name nor its place. */
static char *seed_of_draw(const Recipe *recipe, const char *salt, gint64 count)
{
    g_auto(GStrv) words = words_concat(recipe->bounds, recipe->draw);
    g_autofree char *command = g_strjoinv(" ", words);
    return g_strdup_printf("%u", generator_case_seed(salt, command, count));
}

/* `node` is one regular expression, a list of them, or NULL. */
static bool read_patterns(const Node *node, GPtrArray **patterns, GError **error)
{
    if (!node) {
        return true;
    }
    *patterns = g_ptr_array_new_with_free_func((GDestroyNotify)pattern_free);
    size_t count = node->kind == NODE_LIST ? node_length(node) : 1;
    for (size_t index = 0; index < count; index++) {
        const Node *item = node->kind == NODE_LIST ? node_item(node, index) : node;
        if (!item->text) {
            return node_mismatch(item, "match", "a regular expression or a list of them", error);
        }
        g_autofree char *regex = g_strconcat(RECIPE_PATTERN_START, item->text, NULL);
        g_autoptr(GError) cause = NULL;
        Pattern *pattern = pattern_compile_timed(regex, true, &cause);
        if (!pattern) {
            return node_error(item, error, "%s", cause->message);
        }
        g_ptr_array_add(*patterns, pattern);
    }
    return true;
}

static bool read_match(const Node *match, Recipe *recipe, GError **error)
{
    if (!match || match->kind != NODE_MAP) {
        return read_patterns(match, &recipe->input_patterns, error);
    }
    return setting_check_keys(match, (const char *const[]){"in", "ans", NULL}, error) &&
           read_patterns(node_get(match, "in"), &recipe->input_patterns, error) &&
           read_patterns(node_get(match, "ans"), &recipe->answer_patterns, error);
}

Recipe *generator_case_read(const Loading *loading, const Node *node, GeneratorScope scope,
                            gint64 count, GError **error)
{
    g_autoptr(Recipe) recipe = recipe_new("%s:%d", node->file, node->line);
    if (!generator_case_narrow_scope(&scope, node, error) ||
        !read_copy(loading, recipe, node, error) ||
        !read_match(node_get(node, "match"), recipe, error)) {
        return NULL;
    }
    /* Text that is given outright replaces what was copied. */
    if (!loading_read_content(node, "in", &recipe->input, error) ||
        !loading_read_content(node, "ans", &recipe->answer, error)) {
        return NULL;
    }
    const Node *command = node->kind == NODE_MAP ? node_get(node, "generate") : node;
    if (command && !read_command(loading, recipe, command, scope, count, error)) {
        return NULL;
    }
    if (command && strstr(command->text, "{count}") && !node_get(node, "count")) {
        node_error(command, error, "the command uses {count}, but the test has no count");
        return NULL;
    }
    if (!read_narrowing(loading->problem, node, scope, recipe, error)) {
        return NULL;
    }
    if (recipe->draw) {
        recipe->seed = seed_of_draw(recipe, scope.salt, count);
    }
    if (!recipe_makes_input(recipe)) {
        /* A misspelt key is the likely cause, and a failed load shows no warnings. */
        if (setting_check_keys(node, KEYS, error)) {
            node_error(node, error, "a test needs one of generate, copy, draw and in");
        }
        return NULL;
    }
    recipe->attempts = scope.attempts;
    if (scope.solution && *scope.solution) {
        recipe->solver = loading_path(loading, scope.solution);
    }
    return g_steal_pointer(&recipe);
}
