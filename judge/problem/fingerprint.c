#include "problem/fingerprint.h"

#include "base/cache.h"
#include "base/digest.h"
#include "base/file.h"
#include "base/text.h"
#include "language/compile/sanitize.h"

static void add_settings(const Problem *problem, GChecksum *digest)
{
    const ProblemLimits *limits = &problem->limits;
    const Coursework *course = &problem->course;
    double time_factor = course->sanitize ? sanitize_time_factor() : 0;
    const double numbers[] = {limits->seconds,   limits->memory_mib, limits->output_mib,
                              limits->processes, problem->is_scored, limits->passes,
                              limits->code_kib,  limits->timeouts,   course->numbers_only,
                              time_factor};
    for (size_t index = 0; index < G_N_ELEMENTS(numbers); index++) {
        digest_add_number(digest, numbers[index]);
    }
    if (course->is_plain) {
        digest_add_number(digest, limits->import_seconds);
    }
    digest_add_list(digest, problem->languages);
    digest_add_text(digest, course->ignore ? pattern_text(course->ignore) : NULL);
    digest_add_text(digest, problem->input_file);
    digest_add_text(digest, problem->output_file);
}

void problem_add_build_to_digest(const Problem *problem, GChecksum *digest)
{
    const Coursework *course = &problem->course;
    if (course->is_plain) {
        digest_add_text(digest, "lenient build");
    }
    digest_add_text(digest, course->make);
    digest_add_text(digest, course->entrypoint);
    description_add_to_digest(problem->description, digest);
    for (size_t index = 0; index < problem->flags->len; index++) {
        const LanguageFlags *flags = &g_array_index(problem->flags, LanguageFlags, index);
        digest_add_text(digest, flags->language);
        digest_add_list(digest, flags->words);
    }
    if (course->starter) {
        bundle_add_to_digest(course->starter, digest);
    }
    g_autoptr(GList) languages = text_sorted_keys(problem->included);
    for (const GList *language = languages; language; language = language->next) {
        digest_add_text(digest, language->data);
        bundle_add_to_digest(g_hash_table_lookup(problem->included, language->data), digest);
    }
}

static void add_programs(const Problem *problem, GChecksum *digest)
{
    for (size_t index = 0; index < problem->checkers->len; index++) {
        digest_add_text(digest, ((const Tool *)problem->checkers->pdata[index])->digest);
    }
    digest_add_text(digest, problem->interactor ? problem->interactor->digest : NULL);
    digest_add_text(digest, problem->grader ? problem->grader->digest : NULL);
    problem_add_build_to_digest(problem, digest);
}

/* What its validator's flags do not say. */
static void add_comparison(const Test *test, GChecksum *digest)
{
    const CompareOptions *compare = &test->compare;
    const struct {
        bool is_set;
        const char *name;
    } settings[] = {
        {compare->case_sensitive, "case"},
        {compare->line_sensitive, "lines"},
        {compare->ignores_prompts, "prompts"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(settings); index++) {
        if (settings[index].is_set) {
            digest_add_text(digest, settings[index].name);
        }
    }
    if (output_rule_is_set(&test->rule)) {
        output_rule_add_to_digest(&test->rule, digest);
    }
}

static void add_test(const Test *test, GChecksum *digest)
{
    digest_add_text(digest, test->name);
    digest_add_text(digest, test->original->name);
    digest_add_list(digest, test->validator_flags);
    test_add_to_digest(test, digest);
    add_comparison(test, digest);
    digest_add_number(digest, test->checks_leaks);
    digest_add_number(digest, test->points);
    digest_add_number(digest, test->full_award);
    for (size_t index = 0; index < test->expected_files->len; index++) {
        digest_add_text(digest, g_array_index(test->expected_files, ExpectedFile, index).name);
    }
}

static void add_group(const Group *group, GChecksum *digest)
{
    const Scoring *scoring = &group->scoring;
    const double numbers[] = {
        group->first,
        group->end,
        scoring->stops_at_failure,
        scoring->verdict_rule,
        scoring->accepts_if_any,
        scoring->score_rule,
        scoring->max_score,
        scoring->accept_score,
        scoring->reject_score,
        scoring->score_ignored,
        scoring->verdict_ignored,
        scoring->validator_score,
    };
    digest_add_text(digest, group->name);
    digest_add_list(digest, scoring->grader_flags);
    for (size_t index = 0; index < G_N_ELEMENTS(numbers); index++) {
        digest_add_number(digest, numbers[index]);
    }
    for (size_t index = 0; index < scoring->required->len; index++) {
        digest_add_text(digest, ((const Group *)scoring->required->pdata[index])->name);
    }
}

static GPtrArray *list_files(const Problem *problem)
{
    GPtrArray *paths = g_ptr_array_new();
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Test *test = problem_test(problem, index);
        if (test->original == test) {
            g_ptr_array_add(paths, test->input_path);
            g_ptr_array_add(paths, test->answer_path ?: test->input_path);
        }
        for (size_t file = 0; file < test->expected_files->len; file++) {
            g_ptr_array_add(paths, g_array_index(test->expected_files, ExpectedFile, file).path);
        }
    }
    return paths;
}

/* A key that changes whenever any of the files does, or NULL if that cannot be relied on. */
static char *stamp_files(const Problem *problem, const GPtrArray *paths)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_add_text(digest, problem->exact_bytes ? "exact test files" : "clean test files");
    for (size_t index = 0; index < paths->len; index++) {
        struct stat status;
        if (stat(paths->pdata[index], &status) < 0 || !digest_stamp_is_settled(&status)) {
            return NULL;
        }
        digest_add_stamp(digest, &status);
    }
    return g_strdup(g_checksum_get_string(digest));
}

static char *read_files(const Problem *problem, const GPtrArray *paths, GError **error)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    for (size_t index = 0; index < paths->len; index++) {
        auto_fd fd = problem_open_test_file(problem, paths->pdata[index], error);
        g_autofree char *content = fd < 0 ? NULL : digest_fd(fd);
        if (fd >= 0 && !content) {
            error_errno(error, JUDGE_ERROR_INPUT, "%s", (char *)paths->pdata[index]);
        }
        if (!content) {
            return NULL;
        }
        digest_add_text(digest, content);
    }
    return g_strdup(g_checksum_get_string(digest));
}

static char *digest_files(const Problem *problem, GError **error)
{
    g_autoptr(GPtrArray) paths = list_files(problem);
    g_autofree char *key = stamp_files(problem, paths);
    g_autoptr(GVariant) known = key ? cache_get(key, "s") : NULL;
    if (known) {
        return g_variant_dup_string(known, NULL);
    }
    char *digest = read_files(problem, paths, error);
    if (key && digest) {
        cache_put(key, g_variant_new_string(digest));
    }
    return digest;
}

bool problem_fingerprint(Problem *problem, GError **error)
{
    g_autofree char *files = digest_files(problem, error);
    if (!files) {
        return false;
    }
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_add_text(digest, files);
    add_settings(problem, digest);
    add_programs(problem, digest);
    for (size_t index = 0; index < problem->groups->len; index++) {
        add_group(problem->groups->pdata[index], digest);
    }
    for (size_t index = 0; index < problem->tests->len; index++) {
        add_test(problem_test(problem, index), digest);
    }
    g_free(problem->hash);
    problem->hash = g_strdup(g_checksum_get_string(digest));
    return true;
}
