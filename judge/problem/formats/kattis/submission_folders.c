#include "problem/formats/kattis/submission_folders.h"

#include "base/gather.h"
#include "base/yaml/setting.h"

/* The versions of the format differ: legacy goes by the verdict, and 2025-09 by every test. */
typedef struct {
    const char *names; /* with a space at each end */
    Results verdict;
    Results permitted_legacy;
    Results permitted;
    bool not_best;
} SubmissionFolder;

static const SubmissionFolder FOLDERS[] = {
    {" accepted correct ", RESULT_AC, 0, RESULT_AC, false},
    {" wrong_answer ", RESULT_WA, RESULT_AC | RESULT_WA, RESULT_AC | RESULT_WA, false},
    {" time_limit_exceeded timelimit ", RESULT_TLE, RESULT_ANY & ~RESULT_RTE,
     RESULT_AC | RESULT_TLE, false},
    {" run_time_error runtime_error run_error memory_limit_exceeded memory_limit ", RESULT_RTE,
     RESULT_ANY, RESULT_AC | RESULT_RTE, false},
    {" rejected ", RESULT_FAILURE, RESULT_ANY, RESULT_ANY, false},
    {" brute_force ", RESULT_TLE | RESULT_RTE, RESULT_ANY & ~RESULT_WA, RESULT_ANY & ~RESULT_WA,
     false},
    {" no_output output_limit output_limit_exceeded ", RESULT_WA, 0, 0, false},
    {" compile_error compiler_error ", RESULT_CE, 0, 0, false},
    {" partially_accepted ", RESULT_AC, 0, 0, true},
    {" partial ", RESULT_ANY, 0, 0, true},
};

static const SubmissionFolder *find_folder(const char *name)
{
    g_autofree char *lower = g_strdelimit(g_ascii_strdown(name, -1), "- ", '_');
    g_autofree char *word = g_strconcat(" ", lower, " ", NULL);
    for (size_t index = 0; index < G_N_ELEMENTS(FOLDERS); index++) {
        if (strstr(FOLDERS[index].names, word)) {
            return &FOLDERS[index];
        }
    }
    return NULL;
}

bool submission_folders_is_known(const char *name)
{
    return find_folder(name) != NULL;
}

void submission_folders_infer_bounds(Expectation *expectation)
{
    expectation->bounds_limit_below = !(expectation->permitted & RESULT_TLE);
    expectation->bounds_limit_above = expectation->required == RESULT_TLE;
}

static Expectation *expect_folder(const Loading *loading, Example *example,
                                  const SubmissionFolder *folder)
{
    Expectation *expectation = example_expect(example);
    expectation->required = folder->verdict;
    expectation->not_best = folder->not_best;
    if (loading->group_rules == GROUP_RULES_2025 && folder->permitted) {
        expectation->permitted = folder->permitted;
        submission_folders_infer_bounds(expectation);
    } else {
        expectation->overall = folder->verdict;
        expectation->permitted = folder->permitted_legacy;
        expectation->bounds_limit_below = folder == &FOLDERS[0];
        expectation->bounds_limit_above = folder->verdict == RESULT_TLE;
    }
    return expectation;
}

Expectation *submission_folders_expect_accepted(const Loading *loading, Example *example)
{
    return expect_folder(loading, example, &FOLDERS[0]);
}

/* The rest of the line after `tag` in one of the files, or NULL. */
static char *find_tag(const Bundle *files, const char *tag)
{
    for (size_t index = 0; files && index < files->len; index++) {
        size_t size = 0;
        const char *text = g_bytes_get_data(bundle_file(files, index)->content, &size);
        const char *found = size > 0 ? memmem(text, size, tag, strlen(tag)) : NULL;
        if (found) {
            found += strlen(tag);
            const char *end = memchr(found, '\n', text + size - found) ?: text + size;
            return g_strndup(found, end - found);
        }
    }
    return NULL;
}

/* DOMjudge's tag lists the verdicts that will do. */
static Results tagged_verdicts(const Bundle *files)
{
    g_autofree char *tag = find_tag(files, "@EXPECTED_RESULTS@:");
    if (!tag) {
        return 0;
    }
    g_auto(GStrv) words = setting_split(g_strdelimit(tag, ",", ' '));
    Results verdicts = 0;
    for (char **word = words; *word; word++) {
        const SubmissionFolder *folder = find_folder(*word);
        if (folder) {
            verdicts |= folder->verdict;
        }
    }
    return verdicts;
}

/* A tag may widen what its folder expects. One that contradicts it was left there by a copy. */
static bool tag_overrides(Results tagged, const SubmissionFolder *folder)
{
    if (!folder) {
        return tagged != 0;
    }
    return (tagged & folder->verdict) && tagged != folder->verdict;
}

static void expect_tagged_score(Loading *loading, Example *example, const Bundle *files)
{
    g_autofree char *tag = find_tag(files, "@EXPECTED_SCORE@:");
    if (!tag) {
        return;
    }
    char *end = NULL;
    double score = g_ascii_strtod(tag, &end);
    if (end != tag) {
        loading->has_score_tags = true;
        Expectation *expectation = example_expect(example);
        expectation->least_score = score;
        expectation->most_score = score;
    }
}

Expectation *submission_folders_expect(Loading *loading, Example *example)
{
    g_autoptr(Bundle) files = gather(example->path, GATHER_TRUSTED, NULL);
    const SubmissionFolder *folder = find_folder(example->expected);
    Results tagged = tagged_verdicts(files);
    Expectation *expectation = NULL;
    if (tag_overrides(tagged, folder)) {
        expectation = expect_folder(loading, example, &(SubmissionFolder){.verdict = tagged});
    } else if (folder) {
        expectation = expect_folder(loading, example, folder);
    }
    expect_tagged_score(loading, example, files);
    return expectation;
}
