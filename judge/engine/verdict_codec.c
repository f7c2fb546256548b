#include "engine/verdict_codec.h"

#include "base/struct_codec.h"

static const StructField OUTCOME_FIELDS[] = {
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
    FIELD(Outcome, suggestion),
    FIELD(Outcome, dialogue),
    FIELD_CHARS(Outcome, refused_call),
    {0},
};

static json_t *encode_outcomes(Encoder *encoder, const void *object)
{
    return struct_encode_array(encoder, OUTCOME_FIELDS, ((const Verdict *)object)->outcomes);
}

static void decode_outcomes(Decoder *decoder, json_t *value, void *object)
{
    struct_decode_array(decoder, OUTCOME_FIELDS, value, ((Verdict *)object)->outcomes);
}

/* A TestVerdict with indices for pointers. */
typedef struct {
    size_t test;
    size_t ran_as; /* from 1 */
    double score;
} StoredTestVerdict;

static const StructField TEST_FIELDS[] = {
    FIELD(StoredTestVerdict, test),
    FIELD(StoredTestVerdict, ran_as),
    FIELD(StoredTestVerdict, score),
    {0},
};

static json_t *encode_tests(Encoder *encoder, const void *object)
{
    const GArray *tests = ((const Verdict *)object)->tests;
    json_t *list = json_array();
    for (size_t index = 0; index < tests->len; index++) {
        const TestVerdict *listed = &g_array_index(tests, TestVerdict, index);
        StoredTestVerdict stored = {
            .test = listed->test->index,
            .ran_as = listed->ran_as ? listed->ran_as->index + 1 : 0,
            .score = listed->score,
        };
        json_array_append_new(list, struct_encode(encoder, TEST_FIELDS, &stored));
    }
    return list;
}

static void decode_tests(Decoder *decoder, json_t *value, void *object)
{
    Verdict *verdict = object;
    const Problem *problem = verdict->problem;
    size_t count = problem->tests->len;
    for (size_t index = 0; index < json_array_size(value); index++) {
        StoredTestVerdict stored = {0};
        struct_decode(decoder, TEST_FIELDS, json_array_get(value, index), &stored);
        bool is_in_range = stored.test < count && stored.ran_as <= count;
        if (!decoder_expect(decoder, is_in_range && verdict->outcomes->len == count, "tests")) {
            return;
        }
        const Test *test = problem_test(problem, stored.test);
        TestVerdict listed = {
            .test = test,
            .outcome = &g_array_index(verdict->outcomes, Outcome, test->original->index),
            .ran_as = stored.ran_as ? problem_test(problem, stored.ran_as - 1) : NULL,
            .score = stored.score,
        };
        g_array_append_val(verdict->tests, listed);
    }
}

static json_t *encode_not_run(Encoder *encoder G_GNUC_UNUSED, const void *object)
{
    const GPtrArray *tests = ((const Verdict *)object)->not_run;
    json_t *list = json_array();
    for (size_t index = 0; index < tests->len; index++) {
        const Test *test = tests->pdata[index];
        json_array_append_new(list, json_integer((json_int_t)test->index));
    }
    return list;
}

static void decode_not_run(Decoder *decoder, json_t *value, void *object)
{
    Verdict *verdict = object;
    for (size_t index = 0; index < json_array_size(value); index++) {
        size_t test = json_integer_value(json_array_get(value, index));
        if (decoder_expect(decoder, test < verdict->problem->tests->len, "not_run")) {
            g_ptr_array_add(verdict->not_run, problem_test(verdict->problem, test));
        }
    }
}

/* A GroupVerdict with the group's name for its pointer. */
typedef struct {
    char *group;
    VerdictCode code;
    double score;
} StoredGroupVerdict;

static const StructField GROUP_FIELDS[] = {
    FIELD(StoredGroupVerdict, group),
    FIELD_ENUM(StoredGroupVerdict, code, VERDICT_NOT_RUN),
    FIELD(StoredGroupVerdict, score),
    {0},
};

static json_t *encode_groups(Encoder *encoder, const void *object)
{
    const GArray *groups = ((const Verdict *)object)->groups;
    json_t *list = json_array();
    for (size_t index = 0; index < groups->len; index++) {
        const GroupVerdict *graded = &g_array_index(groups, GroupVerdict, index);
        StoredGroupVerdict stored = {graded->group->name, graded->code, graded->score};
        json_array_append_new(list, struct_encode(encoder, GROUP_FIELDS, &stored));
    }
    return list;
}

static void decode_groups(Decoder *decoder, json_t *value, void *object)
{
    Verdict *verdict = object;
    for (size_t index = 0; index < json_array_size(value); index++) {
        StoredGroupVerdict stored = {0};
        struct_decode(decoder, GROUP_FIELDS, json_array_get(value, index), &stored);
        g_autofree char *name = stored.group;
        const Group *group = name ? problem_find_group(verdict->problem, name) : NULL;
        GroupVerdict graded = {group, stored.code, stored.score};
        if (decoder_expect(decoder, group, "groups")) {
            g_array_append_val(verdict->groups, graded);
        }
    }
}

/* The outcomes come before the tests, which point into them. */
static const StructField VERDICT_FIELDS[] = {
    FIELD(Verdict, refusal),
    FIELD(Verdict, language_reason),
    FIELD_ENUM(Verdict, mode, MODE_FUNCTION),
    FIELD_ENUM(Verdict, code, VERDICT_JE),
    FIELD(Verdict, breaks_rule),
    FIELD(Verdict, message),
    FIELD(Verdict, judge_message),
    FIELD(Verdict, suggestion),
    FIELD(Verdict, score),
    FIELD(Verdict, max_score),
    FIELD(Verdict, cpu_ms),
    FIELD(Verdict, wall_ms),
    FIELD(Verdict, memory_kib),
    FIELD_ENUM(Verdict, isolation, ISOLATION_COUNT - 1),
    FIELD(Verdict, worker),
    FIELD(Verdict, is_remembered),
    FIELD(Verdict, limits.cpu_us),
    FIELD(Verdict, limits.wall_us),
    FIELD(Verdict, limits.memory_kib),
    FIELD(Verdict, limits.stack_kib),
    FIELD(Verdict, limits.output_bytes),
    FIELD(Verdict, limits.processes),
    FIELD(Verdict, limits.threads),
    FIELD(Verdict, limits.open_files),
    FIELD(Verdict, limits.leak_check),
    FIELD(Verdict, limits.fakes_locks),
    FIELD(Verdict, compilation.ok),
    FIELD(Verdict, compilation.cached),
    FIELD(Verdict, compilation.wall_ms),
    FIELD(Verdict, compilation.toolchain),
    FIELD(Verdict, compilation.log),
    FIELD_BY(Verdict, outcomes, encode_outcomes, decode_outcomes),
    FIELD_BY(Verdict, tests, encode_tests, decode_tests),
    FIELD_BY(Verdict, not_run, encode_not_run, decode_not_run),
    FIELD_BY(Verdict, groups, encode_groups, decode_groups),
    {0},
};

json_t *verdict_encode(const Verdict *verdict)
{
    g_auto(Encoder) encoder = {0};
    const char *language = verdict->language ? verdict->language->id : NULL;
    return json_pack("{so* so}", "language", struct_encode_text(language), "verdict",
                     struct_encode(&encoder, VERDICT_FIELDS, verdict));
}

Verdict *verdict_decode(json_t *encoded, const Problem *problem, const char *submission,
                        const Languages *languages, GError **error)
{
    Decoder decoder = {0};
    g_autoptr(Verdict) verdict = verdict_new(problem, submission);
    g_autofree char *language = struct_decode_text(json_object_get(encoded, "language"));
    if (language) {
        verdict->language = languages_find(languages, language, NULL);
        decoder_expect(&decoder, verdict->language, "language");
    }
    struct_decode(&decoder, VERDICT_FIELDS, json_object_get(encoded, "verdict"), verdict);
    /* Only a program in some language can have been run. */
    if (!decoder_expect(&decoder, verdict->language || verdict->tests->len == 0, "language")) {
        g_propagate_error(error, decoder.error);
        return NULL;
    }
    return g_steal_pointer(&verdict);
}
