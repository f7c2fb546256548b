#include "authoring/export/kattis/export_tests.h"

#include "authoring/export/kattis/export_adapter.h"
#include "authoring/export/kattis/export_scoring.h"
#include "base/file.h"
#include "engine/input_validator.h"

/* Each kind of arguments by its name in 2025-09, and in legacy. */
static const struct {
    const char *current;
    const char *legacy;
} ARGUMENT_KEYS[] = {
    {"args", NULL},
    {"input_validator_args", "input_validator_flags"},
    {"output_validator_args", "output_validator_flags"},
};

/* Without the test's own `args`, which the format adds by itself. */
static json_t *flags_for(const Test *test, const Tool *validator)
{
    Test bare = {.input_validator_flags = test->input_validator_flags};
    g_auto(GStrv) words = input_validator_arguments(validator, &bare);
    return yaml_writer_words(words);
}

static json_t *input_arguments(const Problem *problem, const Test *test)
{
    const GPtrArray *validators = problem->input_validators;
    if (validators->len == 0) {
        return json_array();
    }
    json_auto_t *first = flags_for(test, validators->pdata[0]);
    json_auto_t *by_name = json_object();
    bool all_alike = true;
    for (size_t index = 0; index < validators->len; index++) {
        const Tool *validator = validators->pdata[index];
        g_autofree char *file = kattis_package_program_name(validator->path, validator->files);
        g_autofree char *name = file_is_folder(validator->path) ? g_strdup(file) : file_stem(file);
        json_t *own = flags_for(test, validator);
        all_alike = all_alike && json_equal(own, first);
        json_object_set_new(by_name, name, own);
    }
    return json_incref(all_alike ? first : by_name);
}

/* The comparison's flags are made afresh, since 2025-09 forbids one to override another. */
static json_t *output_arguments(const KattisPackage *package, const Test *test)
{
    const Problem *problem = package->problem;
    if (export_adapter_is_needed(problem)) {
        return export_adapter_arguments(package, test);
    }
    if (problem_has_validator(problem)) {
        return yaml_writer_words(test->validator_flags);
    }
    const CompareOptions *compare = &test->compare;
    const double tolerances[] = {compare->absolute_tolerance, compare->relative_tolerance};
    const char *const names[] = {"float_absolute_tolerance", "float_relative_tolerance"};
    json_t *flags = json_pack("[s*s*]", compare->case_sensitive ? "case_sensitive" : NULL,
                              compare->space_change_sensitive ? "space_change_sensitive" : NULL);
    for (size_t index = 0; index < G_N_ELEMENTS(names); index++) {
        if (tolerances[index] >= 0) {
            json_array_append_new(flags, json_string(names[index]));
            json_array_append_new(flags, json_sprintf("%.15g", tolerances[index]));
        }
    }
    return flags;
}

/* In the order of ARGUMENT_KEYS. */
static json_t *arguments_of(const KattisPackage *package, const Test *test)
{
    return json_pack("[ooo]", yaml_writer_words(test->arguments),
                     input_arguments(package->problem, test), output_arguments(package, test));
}

/* Legacy's form of a list. NULL if it has none: for a map, or a word with a space. */
static json_t *join_words(json_t *words)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t index = 0; index < json_array_size(words); index++) {
        const char *word = json_string_value(json_array_get(words, index));
        if (!*word || strpbrk(word, " \t\n")) {
            return NULL;
        }
        g_string_append_printf(text, "%s%s", index ? " " : "", word);
    }
    return json_is_array(words) ? json_string(text->str) : NULL;
}

/* DOMjudge reads problem.yaml's flags only, so those that all tests share go there. */
static json_t *find_shared_flags(const KattisPackage *package)
{
    const Problem *problem = package->problem;
    json_auto_t *first = output_arguments(package, problem_test(problem, 0));
    for (size_t index = 1; index < problem->tests->len; index++) {
        json_auto_t *own = output_arguments(package, problem_test(problem, index));
        if (!json_equal(own, first)) {
            return NULL;
        }
    }
    return join_words(first);
}

static bool put_legacy_arguments(KattisPackage *package, const Test *test, json_t *settings,
                                 GError **error)
{
    json_auto_t *arguments = arguments_of(package, test);
    if ((test->arguments && *test->arguments) || test->files_folder) {
        return kattis_package_refuse(package, error, "%s gives the submission arguments or files",
                                     test->name);
    }
    /* The output validator's come last, and may be in problem.yaml already. */
    size_t end = G_N_ELEMENTS(ARGUMENT_KEYS) - (package->validator_flags != NULL);
    for (size_t index = 1; index < end; index++) {
        const char *key = ARGUMENT_KEYS[index].legacy;
        json_auto_t *text = join_words(json_array_get(arguments, index));
        json_t *earlier = json_object_get(settings, key);
        if (!text || (earlier && !json_equal(earlier, text))) {
            return kattis_package_refuse(
                package, error,
                "the %s of %s differ within its group or by validator, or have "
                "a space in a word",
                ARGUMENT_KEYS[index].current, test->name);
        }
        json_object_set(settings, key, text);
    }
    return true;
}

/* A group's first test sets its arguments, and a test that differs gets a file of its own. */
static void put_2025_arguments(KattisPackage *package, const Test *test, const char *name,
                               json_t *settings, bool is_first)
{
    json_auto_t *arguments = arguments_of(package, test);
    json_auto_t *none = json_array();
    json_auto_t *own = json_object();
    for (size_t index = 0; index < G_N_ELEMENTS(ARGUMENT_KEYS); index++) {
        const char *key = ARGUMENT_KEYS[index].current;
        json_t *value = json_array_get(arguments, index);
        if (!json_equal(value, json_object_get(settings, key) ?: none)) {
            json_object_set(is_first ? settings : own, key, value);
        }
    }
    g_autofree char *file = g_strconcat(name, ".yaml", NULL);
    kattis_package_add_yaml(package, "data", file, own);
}

static void add_file(KattisPackage *package, const char *name, const char *ending, const char *path)
{
    g_autofree char *target = g_strconcat("data/", name, ending, NULL);
    if (path) {
        archive_writer_add_file(package->files, target, path);
    } else {
        archive_writer_add_text(package->files, target, "");
    }
}

static void add_annotations(KattisPackage *package, const Test *test, const char *name)
{
    static const char *const LEGACY[] = {".interaction", ".png",  ".jpg",  ".jpeg",
                                         ".svg",         ".hint", ".desc", NULL};
    static const char *const CURRENT[] = {
        ".interaction",  ".png",           ".jpg",         ".jpeg",         ".svg", ".out",
        ".in.statement", ".ans.statement", ".in.download", ".ans.download", NULL,
    };
    for (const char *const *ending = package->legacy ? LEGACY : CURRENT; *ending; ending++) {
        g_autofree char *own_name = g_strconcat(test->name, *ending, NULL);
        g_autofree char *path = g_build_filename(package->problem->data_folder, own_name, NULL);
        const BundleFile *listed = bundle_find(package->problem->listed_sample_files, own_name);
        if (listed) {
            g_autofree char *target = g_strconcat("data/", name, *ending, NULL);
            archive_writer_add(package->files, target, listed->content);
        } else if (file_is_regular(path) && g_strcmp0(path, test->answer_path) != 0) {
            add_file(package, name, *ending, path);
        }
    }
}

static bool add_test(KattisPackage *package, const Test *test, const char *name, json_t *settings,
                     bool is_first, GError **error)
{
    g_hash_table_insert(package->new_names, (void *)test, g_strdup(name));
    add_file(package, name, ".in", test->input_path);
    add_file(package, name, ".ans", test->answer_path);
    add_annotations(package, test, name);
    if (package->for_domjudge) {
        return true;
    }
    if (package->legacy) {
        return put_legacy_arguments(package, test, settings, error);
    }
    put_2025_arguments(package, test, name, settings, is_first);
    g_autofree char *files = g_strconcat("data/", name, ".files", NULL);
    if (!test->files_folder) {
        return true;
    }
    return kattis_package_copy_folder(package, test->files_folder, files, error);
}

/* Folders that are not groups are flattened. If that upsets the order, all get a number. */
static GStrv name_members(const GArray *members, const char *old_folder)
{
    GStrv names = g_new0(char *, members->len + 1);
    bool in_order = true;
    for (size_t index = 0; index < members->len; index++) {
        GroupMember member = g_array_index(members, GroupMember, index);
        const char *old = member.test ? member.test->name : member.group->name;
        size_t length = strlen(old_folder);
        if (length > 0 && g_str_has_prefix(old, old_folder) && old[length] == '/') {
            old += length + 1;
        }
        names[index] = g_strdelimit(kattis_package_valid_name(old), "/", '-');
        in_order = in_order && strcmp(names[index], "test_group") != 0 &&
                   (index == 0 || strcmp(names[index - 1], names[index]) < 0);
    }
    for (size_t index = 0; index < members->len && !in_order; index++) {
        g_autofree char *plain = names[index];
        names[index] = g_strdup_printf("%0*zu-%s", (int)log10(members->len) + 1, index + 1, plain);
    }
    return names;
}

static GArray *list_tests(const Problem *problem, const Group *group)
{
    GArray *members = g_array_new(FALSE, FALSE, sizeof(GroupMember));
    for (size_t index = group->first; index < group->end; index++) {
        GroupMember member = {.test = problem_test(problem, index)};
        g_array_append_val(members, member);
    }
    return members;
}

/* 2025-09 has groups only directly in `secret`, and then no tests beside them. */
static GArray *list_members(const KattisPackage *package, const Group *group)
{
    bool keeps_groups = strcmp(group->name, "secret") == 0;
    for (size_t index = 0; index < group->members->len; index++) {
        keeps_groups = keeps_groups && g_array_index(group->members, GroupMember, index).group;
    }
    if (package->legacy || keeps_groups) {
        return g_array_ref(group->members);
    }
    return list_tests(package->problem, group);
}

static void add_settings(KattisPackage *package, const Group *group, const char *name,
                         json_t *settings)
{
    g_autofree char *folder = g_build_filename("data", name, NULL);
    export_scoring_describe(package, group, settings);
    /* It is the file that makes a folder a group. */
    if (json_object_size(settings) == 0 && strchr(name, '/')) {
        json_object_set_new(settings, "args", json_array());
    }
    kattis_package_add_yaml(package, folder, package->legacy ? "testdata.yaml" : "test_group.yaml",
                            settings);
}

static bool add_group(KattisPackage *package, const Group *group, const GArray *members,
                      const char *name, GError **error)
{
    g_auto(GStrv) names = name_members(members, group->parent ? group->name : name);
    json_auto_t *settings = json_object();
    g_hash_table_insert(package->new_names, (void *)group, g_strdup(name));
    for (size_t index = 0; index < members->len; index++) {
        GroupMember member = g_array_index(members, GroupMember, index);
        g_autofree char *path = g_build_filename(name, names[index], NULL);
        if (member.group) {
            g_autoptr(GArray) inner = list_members(package, member.group);
            if (!add_group(package, member.group, inner, path, error)) {
                return false;
            }
        } else if (!add_test(package, member.test, path, settings, index == 0, error)) {
            return false;
        }
    }
    add_settings(package, group, name, settings);
    return true;
}

/* Tests that lie in neither sample/ nor secret/, as those of a plain folder do. */
static bool add_loose_tests(KattisPackage *package, GError **error)
{
    const Problem *problem = package->problem;
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(GroupMember));
    g_autoptr(GArray) secret = g_array_new(FALSE, FALSE, sizeof(GroupMember));
    for (size_t index = 0; index < problem->tests->len; index++) {
        GroupMember member = {.test = problem_test(problem, index)};
        /* DOMjudge would run a repeated test again. */
        if (package->for_domjudge && member.test->original != member.test &&
            !member.test->is_sample) {
            continue;
        }
        g_array_append_val(member.test->is_sample ? samples : secret, member);
    }
    package->result->tests = samples->len + secret->len;
    if (kattis_package_is_scored(package) || !problem_has_secret_tests(problem) ||
        (secret->len == 0 && !package->for_domjudge)) {
        return kattis_package_refuse(package, error, "it has no tests in data/secret/");
    }
    if (samples->len > 0 && !add_group(package, problem->root, samples, "sample", error)) {
        return false;
    }
    return add_group(package, problem->root, secret, "secret", error);
}

bool export_tests_add(KattisPackage *package, GError **error)
{
    const Problem *problem = package->problem;
    const Group *sample = problem_find_group(problem, "sample");
    const Group *secret = problem_find_group(problem, "secret");
    package->validator_flags = find_shared_flags(package);
    if (package->for_domjudge && !package->validator_flags) {
        return kattis_package_refuse(package, error,
                                     "DOMjudge checks all tests alike, but the tolerances or the "
                                     "validator's arguments differ among these");
    }
    if (package->for_domjudge || !secret || problem->root->members->len != (sample ? 2 : 1)) {
        return add_loose_tests(package, error);
    }
    json_auto_t *settings = json_object();
    add_settings(package, problem->root, "", settings);
    if (sample) {
        g_autoptr(GArray) samples = list_members(package, sample);
        if (!add_group(package, sample, samples, "sample", error)) {
            return false;
        }
    }
    g_autoptr(GArray) members = list_members(package, secret);
    return add_group(package, secret, members, "secret", error);
}
