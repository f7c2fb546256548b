#include "engine/cluster/manifest_tests.h"

static const Field GROUP_FIELDS[] = {
    FIELD(Group, name),
    FIELD(Group, is_subtask),
    FIELD(Group, scoring.stops_at_failure),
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

static const Field TEST_FIELDS[] = {
    FIELD(Test, name),
    FIELD_AS(Test, input_path, FIELD_FILE),
    FIELD_AS(Test, answer_path, FIELD_FILE),
    FIELD(Test, arguments),
    FIELD(Test, files),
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
    FIELD(Test, rule.contains),
    FIELD(Test, rule.regex),
    FIELD(Test, rule.any_output),
    {0},
};

static const Field EXPECTED_FIELDS[] = {
    FIELD_AS(ExpectedFile, name, FIELD_NAME),
    FIELD_AS(ExpectedFile, path, FIELD_FILE),
    {0},
};

static json_t *pack_test(Packing *packing, const Test *test)
{
    g_autoptr(Bundle) files = packing->error ? NULL : test_gather_files(test, &packing->error);
    Test gathered = *test;
    gathered.files = files;
    return json_pack("{so so sI}", "test", fields_pack(packing, TEST_FIELDS, &gathered), "expected",
                     fields_pack_each(packing, EXPECTED_FIELDS, test->expected_files), "original",
                     (json_int_t)test->original->index);
}

static json_t *pack_group(Packing *packing, const Problem *problem, const Group *group)
{
    json_t *members = json_array();
    for (size_t index = 0; index < group->members->len; index++) {
        GroupMember member = g_array_index(group->members, GroupMember, index);
        json_array_append_new(members, member.test ? pack_test(packing, member.test)
                                                   : pack_group(packing, problem, member.group));
    }
    json_t *required = json_array();
    for (size_t index = 0; index < group->scoring.required->len; index++) {
        const Group *other = group->scoring.required->pdata[index];
        json_array_append_new(required, fields_pack_text(other->name));
    }
    return json_pack("{so so so}", "group", fields_pack(packing, GROUP_FIELDS, group), "required",
                     required, "members", members);
}

json_t *manifest_pack_tests(Packing *packing, const Problem *problem)
{
    return pack_group(packing, problem, problem->root);
}

static void unpack_test(Unpacking *unpacking, json_t *packed, Problem *problem, Group *parent)
{
    Test *test = test_new("");
    problem_add_test(problem, parent, test);
    fields_unpack(unpacking, TEST_FIELDS, json_object_get(packed, "test"), test);
    fields_unpack_each(unpacking, EXPECTED_FIELDS, json_object_get(packed, "expected"),
                       test->expected_files);
    size_t original = json_integer_value(json_object_get(packed, "original"));
    test->original = problem_test(problem, MIN(original, test->index));
    test->compare.ignore = problem->course.ignore;
    fields_expect(unpacking, test->name && test->input_path && original <= test->index, "test");
    for (size_t index = 0; index < test->expected_files->len; index++) {
        const ExpectedFile *file = &g_array_index(test->expected_files, ExpectedFile, index);
        fields_expect(unpacking, file->name && file->path, "expected");
    }
}

/* Each group's list of the names that it requires is added to `requirements`. */
static void unpack_group(Unpacking *unpacking, json_t *packed, Problem *problem, Group *group,
                         GPtrArray *requirements)
{
    size_t index = 0;
    json_t *member = NULL;
    fields_unpack(unpacking, GROUP_FIELDS, json_object_get(packed, "group"), group);
    fields_expect(unpacking, group->name, "group");
    g_ptr_array_add(requirements, json_object_get(packed, "required"));
    json_array_foreach (json_object_get(packed, "members"), index, member) {
        if (json_object_get(member, "test")) {
            unpack_test(unpacking, member, problem, group);
        } else {
            unpack_group(unpacking, member, problem, problem_add_group(problem, group, ""),
                         requirements);
        }
    }
}

void manifest_unpack_tests(Unpacking *unpacking, json_t *packed, Problem *problem)
{
    g_autoptr(GPtrArray) requirements = g_ptr_array_new();
    unpack_group(unpacking, packed, problem, problem->root, requirements);
    for (size_t index = 0; index < problem->tests->len; index++) {
        size_t next = problem_test(problem, index)->after_failure;
        fields_expect(unpacking, next > index && next <= problem->tests->len, "after_failure");
    }
    for (size_t index = 0; index < requirements->len && !unpacking->error; index++) {
        const Group *group = problem->groups->pdata[index];
        size_t place = 0;
        json_t *item = NULL;
        json_array_foreach ((json_t *)requirements->pdata[index], place, item) {
            g_autofree char *name = fields_unpack_text(item);
            Group *other = name ? problem_find_group(problem, name) : NULL;
            if (fields_expect(unpacking, other, "required")) {
                g_ptr_array_add(group->scoring.required, other);
            }
        }
    }
}
