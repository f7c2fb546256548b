/*
 * A group is {"group": FIELDS, "required": [NAME…], "members": [GROUP or TEST…]}, and a test is
 * {"test": FIELDS, "original": INDEX}.
 */
#include "problem/snapshot/manifest_tests.h"

#include "problem/problem.h"

static const StructField GROUP_FIELDS[] = {
    FIELD(Group, name),
    FIELD(Group, is_subtask),
    FIELD(Group, scoring.stops_at_failure),
    FIELD(Group, scoring.stops_at_crash),
    FIELD_ENUM(Group, scoring.verdict_rule, VERDICT_RULE_ALWAYS_ACCEPT),
    FIELD(Group, scoring.accepts_if_any),
    FIELD_ENUM(Group, scoring.score_rule, SCORE_AVERAGE),
    FIELD(Group, scoring.max_score),
    FIELD(Group, scoring.accept_score),
    FIELD(Group, scoring.reject_score),
    FIELD_ENUM(Group, scoring.validator_score, VALIDATOR_SCORE_REQUIRED),
    FIELD(Group, scoring.grader_flags),
    FIELD(Group, scoring.score_ignored),
    FIELD(Group, scoring.verdict_ignored),
    {0},
};

static const StructField EXPECTED_FILE_FIELDS[] = {
    FIELD_AS(ExpectedFile, name, FIELD_FILE_NAME),
    FIELD(ExpectedFile, content),
    {0},
};

static json_t *encode_expected_files(Encoder *encoder, const void *object)
{
    GArray *files = ((const Test *)object)->expected_files;
    return files->len > 0 ? struct_encode_array(encoder, EXPECTED_FILE_FIELDS, files) : NULL;
}

static void decode_expected_files(Decoder *decoder, json_t *value, void *object)
{
    GArray *files = ((Test *)object)->expected_files;
    struct_decode_array(decoder, EXPECTED_FILE_FIELDS, value, files);
    for (size_t index = 0; index < files->len; index++) {
        const ExpectedFile *file = &g_array_index(files, ExpectedFile, index);
        decoder_expect(decoder, file->name && file->content, "expected_files");
    }
}

static const StructField TEST_FIELDS[] = {
    FIELD(Test, name),
    FIELD(Test, input),
    FIELD(Test, answer),
    FIELD(Test, unit.id),
    FIELD(Test, unit.file),
    FIELD(Test, unit.is_shown),
    FIELD(Test, snippet.code),
    FIELD(Test, snippet.setup),
    FIELD(Test, snippet.is_shown),
    FIELD(Test, snippet.counts_loading),
    FIELD(Test, snippet.may_exit),
    FIELD(Test, arguments),
    FIELD(Test, working_files),
    FIELD_BY(Test, expected_files, encode_expected_files, decode_expected_files),
    FIELD(Test, exit_status),
    FIELD(Test, checks_leaks),
    FIELD(Test, is_sample),
    FIELD(Test, points),
    FIELD(Test, full_award),
    FIELD(Test, is_repeated),
    FIELD(Test, after_failure),
    FIELD(Test, validator_flags),
    FIELD(Test, compare.case_sensitive),
    FIELD(Test, compare.space_change_sensitive),
    FIELD(Test, compare.absolute_tolerance),
    FIELD(Test, compare.relative_tolerance),
    FIELD(Test, compare.numbers_only),
    FIELD(Test, compare.line_sensitive),
    FIELD(Test, compare.ignores_prompts),
    FIELD_ENUM(Test, compare.equality, EQUALITY_NEAR),
    FIELD(Test, rule.contains),
    FIELD(Test, rule.regex),
    FIELD(Test, rule.any_output),
    FIELD(Test, rule.trimmed.equals),
    FIELD(Test, rule.trimmed.includes),
    FIELD(Test, rule.trimmed.matches),
    {0},
};

static json_t *encode_test(Encoder *encoder, const Test *test)
{
    return json_pack("{so sI}", "test", struct_encode(encoder, TEST_FIELDS, test), "original",
                     (json_int_t)test->original->index);
}

static json_t *encode_group(Encoder *encoder, const Group *group)
{
    json_t *members = json_array();
    for (size_t index = 0; index < group->members->len; index++) {
        GroupMember member = g_array_index(group->members, GroupMember, index);
        if (member.test) {
            json_array_append_new(members, encode_test(encoder, member.test));
        } else {
            json_array_append_new(members, encode_group(encoder, member.group));
        }
    }
    json_t *required = json_array();
    for (size_t index = 0; index < group->scoring.required->len; index++) {
        const Group *other = group->scoring.required->pdata[index];
        json_array_append_new(required, struct_encode_text(other->name));
    }
    return json_pack("{so so so}", "group", struct_encode(encoder, GROUP_FIELDS, group), "required",
                     required, "members", members);
}

json_t *manifest_tests_encode(Encoder *encoder, const void *object)
{
    return encode_group(encoder, ((const Problem *)object)->root);
}

static void decode_test(Decoder *decoder, json_t *encoded, Problem *problem, Group *parent)
{
    Test *test = test_new("");
    test->working_files = bundle_new();
    problem_add_test(problem, parent, test);
    struct_decode(decoder, TEST_FIELDS, json_object_get(encoded, "test"), test);
    size_t original = json_integer_value(json_object_get(encoded, "original"));
    test->original = problem_test(problem, MIN(original, test->index));
    test->compare.ignore = problem->course.ignore;
    bool is_whole =
        test->name && test->input && test->answer && (!test->unit.id || test->unit.file);
    decoder_expect(decoder, is_whole && original <= test->index, "test");
}

/* A group may require a later one, so its list of names is only added to `requirements`. */
static void decode_group(Decoder *decoder, json_t *encoded, Problem *problem, Group *group,
                         GPtrArray *requirements)
{
    size_t index = 0;
    json_t *member = NULL;
    struct_decode(decoder, GROUP_FIELDS, json_object_get(encoded, "group"), group);
    decoder_expect(decoder, group->name, "group");
    g_ptr_array_add(requirements, json_object_get(encoded, "required"));
    json_array_foreach (json_object_get(encoded, "members"), index, member) {
        if (json_object_get(member, "test")) {
            decode_test(decoder, member, problem, group);
        } else {
            decode_group(decoder, member, problem, problem_add_group(problem, group, ""),
                         requirements);
        }
    }
}

static void decode_required(Decoder *decoder, json_t *names, const Problem *problem, Group *group)
{
    size_t index = 0;
    json_t *item = NULL;
    json_array_foreach (names, index, item) {
        g_autofree char *name = struct_decode_text(item);
        Group *other = name ? problem_find_group(problem, name) : NULL;
        if (decoder_expect(decoder, other, "required")) {
            g_ptr_array_add(group->scoring.required, other);
        }
    }
}

void manifest_tests_decode(Decoder *decoder, json_t *value, void *object)
{
    Problem *problem = object;
    g_autoptr(GPtrArray) requirements = g_ptr_array_new();
    decode_group(decoder, value, problem, problem->root, requirements);
    for (size_t index = 0; index < problem->tests->len; index++) {
        size_t next = problem_test(problem, index)->after_failure;
        decoder_expect(decoder, next > index && next <= problem->tests->len, "after_failure");
    }
    for (size_t index = 0; index < requirements->len && !decoder->error; index++) {
        decode_required(decoder, requirements->pdata[index], problem,
                        problem->groups->pdata[index]);
    }
}
