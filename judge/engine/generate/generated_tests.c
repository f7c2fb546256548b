#include "engine/generate/generated_tests.h"

static void generated_test_clear(void *data)
{
    GeneratedTest *made = data;
    for (size_t index = 0; index < made->file_count; index++) {
        g_free(made->files[index].name);
        g_free(made->files[index].key);
        g_free(made->files[index].digest);
    }
    g_free(made->files);
}

GeneratedTest *generated_tests_at(const GeneratedTests *tests, size_t index)
{
    return &g_array_index(tests, GeneratedTest, index);
}

bool generated_file_is_settled(const GeneratedFile *file)
{
    return file->state == FILE_FRESH || file->state == FILE_FOREIGN;
}

void generated_test_follow_input(GeneratedTest *made, const TestGenerator *generator)
{
    const GeneratedFile *input = &made->files[0];
    g_autofree char *stamp =
        input->state == FILE_FOREIGN ? generated_record_stamp(*input->path) : NULL;
    for (size_t index = 1; index < made->file_count; index++) {
        GeneratedFile *result = &made->files[index];
        if (result->is_given) {
            continue;
        }
        g_autofree char *old_key = result->key;
        result->key = test_generator_answer_key(generator, made->test, result->expected_name,
                                                stamp ?: input->digest);
        if (result->state == FILE_FRESH && g_strcmp0(old_key, result->key) != 0) {
            result->state = FILE_STALE;
        }
    }
}

static void examine(GeneratedFile *file, GeneratedRecord *record)
{
    const GeneratedRecordEntry *entry = g_hash_table_lookup(record->entries, file->name);
    file->state =
        file->is_given ? FILE_FOREIGN : generated_record_examine(record, file->name, file->key);
    g_free(file->digest);
    file->digest = entry && !file->is_given ? g_strdup(entry->digest) : NULL;
}

static GeneratedTest list_files(Test *test)
{
    size_t count = test->expected_files->len + 2;
    GeneratedFile *files = g_new0(GeneratedFile, count);
    files[0] = (GeneratedFile){
        .name = g_strconcat(test->name, ".in", NULL),
        .path = &test->input_path,
        .is_given = !recipe_makes_input(test->recipe),
    };
    for (size_t index = 0; index < test->expected_files->len; index++) {
        ExpectedFile *expected = &g_array_index(test->expected_files, ExpectedFile, index);
        files[1 + index] = (GeneratedFile){
            .name = g_strconcat(test->name, EXPECTED_FOLDER "/", expected->name, NULL),
            .path = &expected->path,
            .expected_name = expected->name,
            .is_given = !test->recipe->solver,
        };
    }
    files[count - 1] = (GeneratedFile){
        .name = g_strconcat(test->name, ".ans", NULL),
        .path = &test->answer_path,
        .is_given = test->recipe->keeps_answer,
    };
    return (GeneratedTest){.test = test, .file_count = count, .files = files};
}

/* The input comes first, as the keys of the others follow from it. */
static GeneratedTest examine_test(Test *test, const TestGenerator *generator,
                                  GeneratedRecord *record)
{
    GeneratedTest made = list_files(test);
    GeneratedFile *input = &made.files[0];
    input->key = input->is_given ? NULL : test_generator_input_key(generator, test);
    examine(input, record);
    generated_test_follow_input(&made, generator);
    for (size_t index = 1; index < made.file_count; index++) {
        examine(&made.files[index], record);
    }
    return made;
}

GeneratedTests *generated_tests_examine(const Problem *problem, const TestGenerator *generator,
                                        GeneratedRecord *record)
{
    GeneratedTests *tests = g_array_new(FALSE, FALSE, sizeof(GeneratedTest));
    g_array_set_clear_func(tests, generated_test_clear);
    for (size_t index = 0; index < problem->tests->len; index++) {
        Test *test = problem_test(problem, index);
        if (test->recipe) {
            GeneratedTest made = examine_test(test, generator, record);
            g_array_append_val(tests, made);
        }
    }
    return tests;
}

static void move(GeneratedFile *file, GeneratedRecord *record)
{
    examine(file, record);
    file->state = file->state == FILE_FOREIGN ? FILE_STALE : file->state;
    g_free(*file->path);
    *file->path = g_build_filename(record->folder, file->name, NULL);
}

void generated_tests_move(GeneratedTests *tests, const TestGenerator *generator,
                          GeneratedRecord *record)
{
    for (size_t index = 0; index < tests->len; index++) {
        GeneratedTest *made = generated_tests_at(tests, index);
        bool input_moves = !generated_file_is_settled(&made->files[0]);
        if (input_moves) {
            move(&made->files[0], record);
            generated_test_follow_input(made, generator);
        }
        for (GeneratedFile *file = made->files + 1; file < made->files + made->file_count; file++) {
            if (!generated_file_is_settled(file) || (input_moves && file->state == FILE_FRESH)) {
                move(file, record);
            }
        }
    }
}

GHashTable *generated_tests_digests(const GeneratedTests *tests)
{
    GHashTable *digests = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t index = 0; index < tests->len; index++) {
        const GeneratedTest *made = generated_tests_at(tests, index);
        for (GeneratedFile *file = made->files; file < made->files + made->file_count; file++) {
            if (file->digest) {
                g_hash_table_insert(digests, file->name, file->digest);
            }
        }
    }
    return digests;
}

/* Where a person who wants another version of the file must make the change. */
static const char *find_source(const GeneratedTest *made, const GeneratedFile *file)
{
    const Recipe *recipe = made->test->recipe;
    bool is_input = file == made->files;
    bool is_written_out = recipe->answer && !file->expected_name;
    if (is_input || is_written_out || !recipe->solver) {
        return recipe->origin;
    }
    return recipe->solver;
}

static void report_change(const GeneratedTest *made, const GeneratedFile *file, Problem *problem,
                          GPtrArray *differences)
{
    if (file->state == FILE_EDITED) {
        problem_warn(problem,
                     "%s: was changed after it was generated, so it is generated again; the "
                     "changed file is kept, with .edited added to its name. To change the test, "
                     "edit %s",
                     *file->path, find_source(made, file));
        g_ptr_array_add(differences, g_strconcat(file->name, ": was changed", NULL));
    } else if (file->state == FILE_FOREIGN && file->digest) {
        problem_warn(problem,
                     "%s: is not what its recipe gives, and is left as it is; remove it to have "
                     "it generated",
                     *file->path);
        g_ptr_array_add(differences,
                        g_strconcat(file->name, ": is not what its recipe gives", NULL));
    }
}

void generated_tests_report_changes(const GeneratedTests *tests, Problem *problem,
                                    GPtrArray *differences)
{
    for (size_t index = 0; index < tests->len; index++) {
        const GeneratedTest *made = generated_tests_at(tests, index);
        for (GeneratedFile *file = made->files; file < made->files + made->file_count; file++) {
            report_change(made, file, problem, differences);
        }
    }
}
