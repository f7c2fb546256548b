#include "engine/generate/generate.h"

#include "base/cache.h"
#include "base/digest.h"
#include "base/file.h"
#include "engine/generate/data_folder.h"
#include "engine/generate/generated_tests.h"
#include "engine/generate/recipe_run.h"
#include "engine/problem_tool.h"
#include "engine/runner/test_input.h"
#include "problem/formats/find.h"

#include <errno.h>
#include <unistd.h>

static const NewFile NO_NEW_FILE = {.fd = -1};

typedef struct {
    Problem *problem;
    GenerateMode mode;
    GenerateProgress *progress;
    TestGenerator *generator;
    MemoryQuota *memory_quota;
    DataFolder *data;
    GeneratedTests *tests;
    gint done;
    size_t wanted;
} Generation;

void generate_result_clear(GenerateResult *generated)
{
    g_clear_pointer(&generated->folder, g_free);
    g_clear_pointer(&generated->differences, g_ptr_array_unref);
}

static bool can_write(const char *folder)
{
    if (find_is_installed(folder)) {
        return false;
    }
    g_autofree char *parent = g_path_get_dirname(folder);
    return access(folder, W_OK | X_OK) == 0 ||
           (errno == ENOENT && strcmp(parent, folder) != 0 && can_write(parent));
}

/* A copy of a test that judge.yaml makes is recorded, so that it follows later edits there. */
static bool is_to_be_claimed(const Generation *generation, const GeneratedTest *made)
{
    return made->test->listed_place && made->files[0].state == FILE_FOREIGN &&
           can_write(generation->problem->data_folder);
}

/* A stored file may turn out to be just what the recipe gives. */
static bool is_file_wanted(const Generation *generation, const GeneratedFile *file)
{
    bool unclaimed = file->state == FILE_FOREIGN && !file->is_given;
    return generation->mode == GENERATE_AND_CHECK || !generated_file_is_settled(file) ||
           (generation->mode == GENERATE_AND_LIST && unclaimed);
}

static bool is_wanted(const Generation *generation, const GeneratedTest *made)
{
    bool wanted = is_to_be_claimed(generation, made);
    for (size_t index = 0; index < made->file_count; index++) {
        wanted = wanted || is_file_wanted(generation, &made->files[index]);
    }
    return wanted;
}

static size_t count_wanted(const Generation *generation)
{
    size_t wanted = 0;
    for (size_t index = 0; index < generation->tests->len; index++) {
        wanted += is_wanted(generation, generated_tests_at(generation->tests, index));
    }
    return wanted;
}

static bool may_keep(const Generation *generation, const GeneratedFile *file)
{
    return file->is_given || (file->state == FILE_FRESH && generation->mode != GENERATE_AND_CHECK);
}

/* Keeps the new content's digest. The user's own file is replaced only by its equal. */
static NewFile take_content(GeneratedFile *file, int fd)
{
    g_free(file->digest);
    file->digest = digest_fd(fd);
    g_autofree char *present =
        generated_file_is_settled(file) ? digest_file(*file->path, NULL) : NULL;
    bool same = present && g_strcmp0(present, file->digest) == 0;
    NewFile new_file = {file->name, file->key, file->digest, fd};
    if (file->state == FILE_FOREIGN && same) {
        file->state = FILE_STALE;
    } else if (file->state == FILE_FOREIGN || same) {
        new_file.fd = -1;
    }
    return new_file;
}

/* `new_input` is -1 if the stored input stands. `input` is stored along with the result. */
static bool make_result(const Generation *generation, WorkerBoxes *boxes, const Test *test,
                        GeneratedFile *file, int new_input, NewFile input, GError **error)
{
    if (may_keep(generation, file)) {
        return data_folder_store(generation->data, input, NO_NEW_FILE, error);
    }
    auto_fd stored =
        new_input < 0 ? test_input_open(generation->problem, test->input_path, error) : -1;
    int input_fd = new_input < 0 ? stored : new_input;
    if (input_fd < 0) {
        return false;
    }
    auto_fd made = recipe_run_make_answer(generation->generator, boxes, test, file->expected_name,
                                          input_fd, error);
    return made >= 0 && data_folder_store(generation->data, input, take_content(file, made), error);
}

static bool make(const Generation *generation, WorkerBoxes *boxes, GeneratedTest *made,
                 GError **error)
{
    NewFile input = NO_NEW_FILE;
    auto_fd input_fd = -1;
    if (!may_keep(generation, &made->files[0])) {
        input_fd = recipe_run_make_input(generation->generator, boxes, made->test, error);
        if (input_fd < 0) {
            return false;
        }
        input = take_content(&made->files[0], input_fd);
        generated_test_follow_input(made, generation->generator);
    }
    for (size_t index = 1; index < made->file_count; index++) {
        bool is_last = index + 1 == made->file_count;
        if (!make_result(generation, boxes, made->test, &made->files[index], input.fd,
                         is_last ? input : NO_NEW_FILE, error)) {
            return false;
        }
    }
    return true;
}

static bool make_step(WorkerBoxes *boxes, size_t index, void *context, GError **error)
{
    Generation *generation = context;
    GeneratedTest *made = generated_tests_at(generation->tests, index);
    if (!is_wanted(generation, made)) {
        return true;
    }
    memory_quota_reserve(generation->memory_quota, UNTIMED_WORK_KIB);
    bool ok = make(generation, boxes, made, error);
    memory_quota_release(generation->memory_quota, UNTIMED_WORK_KIB);
    if (!ok) {
        g_prefix_error(error, "%s: %s: ", made->test->recipe->origin, made->test->name);
        return false;
    }
    if (generation->progress) {
        generation->progress(generation->problem, g_atomic_int_add(&generation->done, 1) + 1,
                             generation->wanted);
    }
    return true;
}

static bool can_write_all(const Generation *generation)
{
    for (size_t index = 0; index < generation->tests->len; index++) {
        const GeneratedTest *made = generated_tests_at(generation->tests, index);
        g_autofree char *folder = g_path_get_dirname(made->test->answer_path);
        if (is_wanted(generation, made) && !can_write(folder)) {
            return false;
        }
    }
    return can_write(generation->problem->data_folder);
}

static DataFolder *open_in_cache(const Problem *problem, GError **error)
{
    g_autofree char *place = g_canonicalize_filename(problem->data_folder, NULL);
    g_autofree char *key = g_compute_checksum_for_string(G_CHECKSUM_SHA256, place, -1);
    g_autofree char *folder = cache_folder(key);
    if (!folder) {
        error_system(error,
                     "%s is read-only, and there is no cache folder to generate tests in; "
                     "set XDG_CACHE_HOME to a folder that you can write",
                     place);
        return NULL;
    }
    return data_folder_open(folder, error);
}

static bool make_all(Engine *engine, Generation *generation, GeneratedRecord *found,
                     GenerateResult *generated, GError **error)
{
    Problem *problem = generation->problem;
    bool in_place = can_write_all(generation);
    g_autoptr(DataFolder) data =
        in_place ? data_folder_open(problem->data_folder, error) : open_in_cache(problem, error);
    if (!data) {
        return false;
    }
    generation->data = data;
    GeneratedRecord *record = data_folder_record(data);
    if (in_place) {
        /* Another judge may have done the work while this one waited for the folder. */
        g_array_unref(generation->tests);
        generation->tests = generated_tests_examine(problem, generation->generator, record);
    } else {
        generated_tests_move(generation->tests, generation->generator, record);
    }
    g_free(generated->folder);
    generated->folder = g_strdup(record->folder);
    generated->made = generation->wanted = count_wanted(generation);
    if (generation->wanted > 0 &&
        (!test_generator_build(generation->generator, error) ||
         !pool_for_each(engine->pool, generation->tests->len, make_step, generation, error))) {
        return false;
    }
    generated_tests_report_changes(generation->tests, problem, generated->differences);
    g_autoptr(GHashTable) digests = generated_tests_digests(generation->tests);
    if (generation->mode == GENERATE_AND_CHECK) {
        generated_record_compare_checksums(found, digests, generated->differences);
    }
    if (!data_folder_finish(data, digests, error)) {
        return false;
    }
    if (in_place && generation->mode == GENERATE_AND_LIST) {
        return generated_record_save_checksums(record, digests, error);
    }
    return true;
}

static void follow_shared_files(const Problem *problem)
{
    for (size_t index = 0; index < problem->tests->len; index++) {
        Test *test = problem_test(problem, index);
        if (test->files_of) {
            g_free(test->input_path);
            g_free(test->answer_path);
            test->input_path = g_strdup(test->files_of->input_path);
            test->answer_path = g_strdup(test->files_of->answer_path);
        }
    }
}

static size_t count_recipes(const Problem *problem)
{
    size_t recipes = 0;
    for (size_t index = 0; index < problem->tests->len; index++) {
        recipes += problem_test(problem, index)->recipe != NULL;
    }
    return recipes;
}

bool generate_tests(Engine *engine, Problem *problem, GenerateMode mode, GenerateProgress *progress,
                    GenerateResult *generated, GError **error)
{
    *generated = (GenerateResult){
        .tests = count_recipes(problem),
        .folder = g_strdup(problem->data_folder),
        .differences = g_ptr_array_new_with_free_func(g_free),
    };
    if (generated->tests == 0) {
        return true;
    }
    g_autoptr(GeneratedRecord) record = generated_record_load(problem->data_folder);
    if (mode == GENERATE_AND_CHECK && g_hash_table_size(record->checksums) == 0) {
        return error_input(error,
                           "%s/" CHECKSUM_FILE ": there is no checksum list to compare with; "
                           "`judge gen` without --check writes one",
                           problem->data_folder);
    }
    g_autoptr(TestGenerator) generator = test_generator_new(engine, problem, NULL, error);
    if (!generator) {
        return false;
    }
    Generation generation = {
        .problem = problem,
        .mode = mode,
        .progress = progress,
        .generator = generator,
        .memory_quota = &engine->memory_quota,
        .tests = generated_tests_examine(problem, generator, record),
    };
    bool has_work = count_wanted(&generation) > 0 || mode != GENERATE_AS_NEEDED ||
                    (record->restamped && can_write(problem->data_folder));
    bool made = !has_work || make_all(engine, &generation, record, generated, error);
    g_array_unref(generation.tests);
    follow_shared_files(problem);
    return made;
}
