#include "engine/cluster/result.h"

static const Field VERDICT_FIELDS[] = {
    FIELD(Verdict, worker),
    FIELD(Verdict, refusal),
    FIELD_ENUM(Verdict, mode, MODE_FUNCTION),
    FIELD_ENUM(Verdict, code, VERDICT_JE),
    FIELD(Verdict, message),
    FIELD(Verdict, judge_message),
    FIELD(Verdict, score),
    FIELD(Verdict, max_score),
    FIELD(Verdict, cpu_ms),
    FIELD(Verdict, wall_ms),
    FIELD(Verdict, memory_kib),
    FIELD_ENUM(Verdict, isolation, ISOLATION_COUNT - 1),
    FIELD(Verdict, limits.cpu_us),
    FIELD(Verdict, limits.wall_us),
    FIELD(Verdict, limits.memory_kib),
    FIELD(Verdict, limits.stack_kib),
    FIELD(Verdict, limits.output_bytes),
    FIELD(Verdict, limits.processes),
    FIELD(Verdict, limits.threads),
    FIELD(Verdict, limits.open_files),
    FIELD(Verdict, limits.leak_check),
    FIELD(Verdict, compilation.ok),
    FIELD(Verdict, compilation.cached),
    FIELD(Verdict, compilation.wall_ms),
    FIELD(Verdict, compilation.toolchain),
    FIELD(Verdict, compilation.log),
    {0},
};

static const Field OUTCOME_FIELDS[] = {
    FIELD_ENUM(Outcome, code, VERDICT_JE),
    FIELD_ENUM(Outcome, stop, STOP_NOT_STARTED),
    FIELD_ENUM(Outcome, award.kind, AWARD_SHARE),
    FIELD(Outcome, award.value),
    FIELD(Outcome, cpu_ms),
    FIELD(Outcome, wall_ms),
    FIELD(Outcome, memory_kib),
    FIELD(Outcome, exit_code),
    FIELD(Outcome, signal),
    FIELD(Outcome, detail),
    FIELD(Outcome, judge_message),
    FIELD(Outcome, dialogue),
    {0},
};

/* A TestVerdict, or a test that was not run, with indices for pointers. */
typedef struct {
    size_t test;
    size_t ran_as; /* from 1 */
    double score;
    bool is_not_run;
} TestRow;

static const Field TEST_FIELDS[] = {
    FIELD(TestRow, test),
    FIELD(TestRow, ran_as),
    FIELD(TestRow, score),
    FIELD(TestRow, is_not_run),
    {0},
};

typedef struct {
    char *name;
    VerdictCode code;
    double score;
} GroupRow;

static const Field GROUP_FIELDS[] = {
    FIELD(GroupRow, name),
    FIELD_ENUM(GroupRow, code, VERDICT_NOT_RUN),
    FIELD(GroupRow, score),
    {0},
};

static json_t *pack_tests(Packing *packing, const Verdict *verdict)
{
    json_t *list = json_array();
    for (size_t index = 0; index < verdict->tests->len; index++) {
        const TestVerdict *listed = &g_array_index(verdict->tests, TestVerdict, index);
        TestRow row = {listed->test->index, listed->ran_as ? listed->ran_as->index + 1 : 0,
                       .score = listed->score};
        json_array_append_new(list, fields_pack(packing, TEST_FIELDS, &row));
    }
    for (size_t index = 0; index < verdict->not_run->len; index++) {
        TestRow row = {((const Test *)verdict->not_run->pdata[index])->index, .is_not_run = true};
        json_array_append_new(list, fields_pack(packing, TEST_FIELDS, &row));
    }
    return list;
}

static json_t *pack_groups(Packing *packing, const GArray *groups)
{
    json_t *list = json_array();
    for (size_t index = 0; index < groups->len; index++) {
        const GroupVerdict *graded = &g_array_index(groups, GroupVerdict, index);
        GroupRow row = {graded->group->name, graded->code, graded->score};
        json_array_append_new(list, fields_pack(packing, GROUP_FIELDS, &row));
    }
    return list;
}

GBytes *result_pack(const Verdict *verdict)
{
    Packing packing = {0};
    return fields_to_bytes(
        json_pack("{so so so so so}", "verdict", fields_pack(&packing, VERDICT_FIELDS, verdict),
                  "language", fields_pack_text(verdict->language->id), "outcomes",
                  fields_pack_each(&packing, OUTCOME_FIELDS, verdict->outcomes), "tests",
                  pack_tests(&packing, verdict), "groups", pack_groups(&packing, verdict->groups)));
}

GBytes *result_pack_failure(const char *worker, const GError *error)
{
    g_autofree char *message = g_strdup_printf("worker %s: %s", worker, error->message);
    return fields_to_bytes(json_pack("{so}", "failure", fields_pack_text(message)));
}

static void unpack_test(Unpacking *unpacking, json_t *packed, Verdict *verdict)
{
    const Problem *problem = verdict->problem;
    TestRow row = {0};
    fields_unpack(unpacking, TEST_FIELDS, packed, &row);
    size_t count = problem->tests->len;
    if (!fields_expect(unpacking,
                       row.test < count && row.ran_as <= count && verdict->outcomes->len == count,
                       "tests")) {
        return;
    }
    Test *test = problem_test(problem, row.test);
    TestVerdict listed = {test, &g_array_index(verdict->outcomes, Outcome, test->original->index),
                          row.ran_as ? problem_test(problem, row.ran_as - 1) : NULL, row.score};
    if (row.is_not_run) {
        g_ptr_array_add(verdict->not_run, test);
    } else {
        g_array_append_val(verdict->tests, listed);
    }
}

static void unpack_group(Unpacking *unpacking, json_t *packed, Verdict *verdict)
{
    GroupRow row = {0};
    fields_unpack(unpacking, GROUP_FIELDS, packed, &row);
    g_autofree char *name = row.name;
    GroupVerdict graded = {name ? problem_find_group(verdict->problem, name) : NULL, row.code,
                           row.score};
    if (fields_expect(unpacking, graded.group, "groups")) {
        g_array_append_val(verdict->groups, graded);
    }
}

Verdict *result_unpack(GBytes *result, const Problem *problem, const char *submission,
                       const Languages *languages, GError **error)
{
    json_auto_t *packed = fields_from_bytes(result);
    g_autofree char *failure = fields_unpack_text(json_object_get(packed, "failure"));
    if (failure) {
        error_system(error, "%s", failure);
        return NULL;
    }
    Unpacking unpacking = {0};
    g_autoptr(Verdict) verdict = verdict_new(problem, submission);
    g_autofree char *language = fields_unpack_text(json_object_get(packed, "language"));
    verdict->language = language ? languages_find(languages, language, NULL) : NULL;
    fields_unpack(&unpacking, VERDICT_FIELDS, json_object_get(packed, "verdict"), verdict);
    fields_unpack_each(&unpacking, OUTCOME_FIELDS, json_object_get(packed, "outcomes"),
                       verdict->outcomes);
    size_t index = 0;
    json_t *item = NULL;
    json_array_foreach (json_object_get(packed, "tests"), index, item) {
        unpack_test(&unpacking, item, verdict);
    }
    json_array_foreach (json_object_get(packed, "groups"), index, item) {
        unpack_group(&unpacking, item, verdict);
    }
    if (!fields_expect(&unpacking, verdict->language && verdict->worker, "verdict")) {
        g_propagate_error(error, unpacking.error);
        return NULL;
    }
    return g_steal_pointer(&verdict);
}
