#include "engine/unit_tests/native/objects.h"

#include "base/words.h"
#include "box/limits.h"
#include "engine/unit_tests/native/compiler_errors.h"
#include "engine/unit_tests/native/test_repair.h"
#include "engine/unit_tests/native_harness.h"
#include "language/outline/outline.h"
#include "language/project/c_includes.h"

enum { FRAMEWORK_SECONDS = 300, RUNNER_SECONDS = 180, MAX_REPAIR_ROUNDS = 12 };

/* The macros that a teacher sets, without those that only come with sanitizers. */
#define MACRO_FLAG "^-[DU](?!_FORTIFY_SOURCE|_GLIBCXX_ASSERTIONS)."
#define FLAG_OF_ANY_LANGUAGE "^(?!-std=|-W[^l]|-pedantic|-ansi)"

void native_objects_clear(NativeObjects *objects)
{
    g_clear_pointer(&objects->objects, g_ptr_array_unref);
    if (objects->log) {
        g_string_free(objects->log, TRUE);
    }
    g_free(objects->loss);
    *objects = (NativeObjects){0};
}

const Language *native_objects_language(const SuiteBuild *build, const char *name)
{
    const Language *const choices[] = {build->request.language,
                                       languages_find(build->languages, "c", NULL),
                                       languages_find(build->languages, "cpp", NULL)};
    for (size_t index = 0; index < G_N_ELEMENTS(choices); index++) {
        if (choices[index] && language_claims(choices[index], name)) {
            return choices[index];
        }
    }
    return NULL;
}

bool native_objects_is_trial(const SuiteBuild *build)
{
    return build->problem->tests->len == 0;
}

/* All of the suite must compile with the solver, or tests could go missing unseen. */
static bool is_for_solver(const SuiteBuild *build)
{
    return native_objects_is_trial(build) && build->problem->suite.solver;
}

static bool is_cpp(const Language *language)
{
    return language_claims(language, "any.cpp");
}

static void add_matching(GStrvBuilder *flags, char *const *words, const char *regex)
{
    for (char *const *word = words; word && *word; word++) {
        if (pattern_matches(regex, 0, *word)) {
            g_strv_builder_add(flags, *word);
        }
    }
}

static void add_list(GStrvBuilder *flags, const GPtrArray *words)
{
    for (size_t index = 0; index < words->len; index++) {
        g_strv_builder_add(flags, words->pdata[index]);
    }
}

static void add_problems_flags(GStrvBuilder *flags, const SuiteBuild *build,
                               const Language *language)
{
    bool is_own = language == build->request.language;
    add_matching(flags, build->request.flags, is_own ? "" : FLAG_OF_ANY_LANGUAGE);
}

/* A build file would name the folders of headers, so each folder that has any is searched. */
static void add_folders(GStrvBuilder *flags, const Bundle *files)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t index = 0; index < files->len; index++) {
        const char *name = bundle_file(files, index)->name;
        if (tokens_syntax_of(name) != SYNTAX_C || g_str_has_prefix(name, NATIVE_HARNESS)) {
            continue;
        }
        for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/')) {
            char *flag = g_strdup_printf("-iquote./%.*s", (int)(slash - name), name);
            if (g_hash_table_add(seen, flag)) {
                g_strv_builder_add(flags, flag);
            }
        }
    }
    g_strv_builder_add(flags, "-idirafter" NATIVE_LAST_RESORT);
}

/* A leading - would make it an option, and a leading @ a file of options. */
static NativeStep start_step(const NativeLayout *layout, const char *name, const Bundle *files)
{
    g_autofree char *argument = g_strconcat(strchr("-@", name[0]) ? "./" : "", name, NULL);
    return (NativeStep){
        .language = native_objects_language(layout->build, name),
        .files = files,
        .arguments = g_strdupv((char *[]){"-c", argument, NULL}),
        .limits = layout->build->request.limits,
        .installed = layout->installed,
    };
}

static void add_object(NativeObjects *objects, LinkRank rank, const NativeStep *step, GBytes *made)
{
    g_autofree char *name = g_strdup_printf("%d-%05u.o", rank, objects->objects->len);
    bundle_put(objects->objects, name, made);
    objects->has_cpp |= is_cpp(step->language);
}

static GBytes *recall_or_compile(NativeObjects *objects, const NativeStep *step, char **log,
                                 GError **error)
{
    g_autofree char *key = native_step_key(step);
    GBytes *made = native_step_recall(key, log);
    if (made) {
        return made;
    }
    objects->is_cached = false;
    made = native_step_run(step, objects->layout->build->box, log, error);
    if (made) {
        native_step_remember(key, made, *log);
    }
    return made;
}

/* Nothing of an author's is in the box. The lock keeps a batch's workers from all compiling it. */
static bool add_harness_source(NativeObjects *objects, const char *name, LinkRank rank,
                               GError **error)
{
    static GMutex lock;
    const NativeLayout *layout = objects->layout;
    g_autoptr(Bundle) channel = native_harness_files(NULL);
    g_auto(NativeStep) step =
        start_step(layout, name, rank == RANK_FRAMEWORK ? layout->framework : channel);
    g_autoptr(GStrvBuilder) flags = g_strv_builder_new();
    words_add(flags, (char *[]){"-O0", "-w", "-U_FORTIFY_SOURCE", NULL});
    if (rank == RANK_FRAMEWORK) {
        add_folders(flags, layout->framework);
        add_list(flags, layout->flags);
        add_matching(flags, layout->build->request.flags, MACRO_FLAG);
    } else {
        step.installed = NULL;
    }
    step.flags = g_strv_builder_end(flags);
    step.limits = limits_for_tool(FRAMEWORK_SECONDS, COMPILE_MEMORY_MIB, COMPILE_LOG_MIB);
    g_autofree char *log = NULL;
    g_autoptr(GError) cause = NULL;
    g_mutex_lock(&lock);
    g_autoptr(GBytes) made = recall_or_compile(objects, &step, &log, &cause);
    g_mutex_unlock(&lock);
    if (!made) {
        bool is_copy_at_fault = native_objects_is_trial(layout->build) && error_is_users(cause);
        g_set_error(error, JUDGE_ERROR, is_copy_at_fault ? JUDGE_ERROR_INPUT : JUDGE_ERROR_SYSTEM,
                    "the test framework cannot be compiled: %s\n%.2000s", cause->message,
                    log ?: "");
        return false;
    }
    add_object(objects, rank, &step, made);
    return true;
}

static bool add_harness(NativeObjects *objects, GError **error)
{
    bool is_added = add_harness_source(objects, NATIVE_HARNESS "channel.c", RANK_CHANNEL, error) &&
                    add_harness_source(objects, NATIVE_HARNESS "plan.c", RANK_CHANNEL, error) &&
                    add_harness_source(objects, NATIVE_HARNESS "absences.c", RANK_CHANNEL, error) &&
                    add_harness_source(objects, NATIVE_HARNESS "default_main.c", RANK_MAIN, error);
    const GPtrArray *sources = objects->layout->harness_sources;
    for (size_t index = 0; is_added && index < sources->len; index++) {
        is_added = add_harness_source(objects, sources->pdata[index], RANK_FRAMEWORK, error);
    }
    return is_added;
}

/* The names that the tests or the code include. Such a source is not compiled by itself. */
static GHashTable *list_included(const NativeLayout *layout)
{
    g_autoptr(Bundle) all = bundle_new();
    bundle_put_all(all, layout->code);
    bundle_put_all(all, layout->tests);
    return c_includes_list(all);
}

static void add_headers(Bundle *into, const Bundle *files, GHashTable *included)
{
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (c_includes_is_header(file->name) || c_includes_has(included, file->name)) {
            bundle_put(into, file->name, file->content);
        }
    }
}

/* An author reads what the compiler says of their files, so it sees none of the tests.
 * It gets a header of the suite only if the starter or the solver has that too. */
static Bundle *list_files_for_code(const NativeLayout *layout, const BundleFile *source,
                                   GHashTable *included)
{
    Bundle *files = bundle_new();
    add_headers(files, layout->code, included);
    add_headers(files, layout->framework, included);
    const UnitSuite *suite = &layout->build->problem->suite;
    for (size_t index = 0; index < suite->files->len; index++) {
        const BundleFile *file = bundle_file(suite->files, index);
        const BundleFile *public =
            suite->starter_headers ? bundle_find(suite->starter_headers, file->name) : NULL;
        if (c_includes_is_header(file->name) && unit_suite_expects(suite, file->name)) {
            bundle_put(files, file->name, (public ?: file)->content);
        }
    }
    bundle_put(files, source->name, source->content);
    return files;
}

static void add_to_log(NativeObjects *objects, const char *text)
{
    if (text && *text) {
        g_string_append_printf(objects->log, "%s\n", text);
    }
}

static bool is_rejection(const GError *error, const char *log)
{
    return g_error_matches(error, JUDGE_ERROR, JUDGE_ERROR_SOURCE) && log && strstr(log, "error: ");
}

static bool has_main(const BundleFile *source)
{
    g_autoptr(Outline) outline = outline_new(source->name, source->content, SYNTAX_C);
    outline_c(outline);
    return outline_find_main(outline) != NULL;
}

static bool add_code(NativeObjects *objects, const BundleFile *source, GHashTable *included,
                     GError **error)
{
    const NativeLayout *layout = objects->layout;
    g_autoptr(Bundle) files = list_files_for_code(layout, source, included);
    g_auto(NativeStep) step = start_step(layout, source->name, files);
    g_autoptr(GStrvBuilder) flags = g_strv_builder_new();
    add_folders(flags, files);
    g_strv_builder_add(flags, "-include" NATIVE_HARNESS "weak_main.h");
    step.language = step.language ?: layout->build->request.language;
    add_problems_flags(flags, layout->build, step.language);
    step.flags = g_strv_builder_end(flags);
    g_autofree char *log = NULL;
    g_autoptr(GBytes) made = recall_or_compile(objects, &step, &log, error);
    add_to_log(objects, log);
    if (made) {
        add_object(objects, has_main(source) ? RANK_PROGRAM : RANK_CODE, &step, made);
    }
    return made != NULL;
}

/* An author's own program, which the task does not ask for, need not compile. */
static bool add_source(NativeObjects *objects, const BundleFile *source, GHashTable *included,
                       GError **error)
{
    const SuiteBuild *build = objects->layout->build;
    g_autoptr(GError) cause = NULL;
    if (add_code(objects, source, included, &cause)) {
        return true;
    }
    bool is_extra = build->own_files->len > 1 && bundle_find(build->own_files, source->name) &&
                    !unit_suite_expects(&build->problem->suite, source->name) && has_main(source);
    if (is_extra && is_rejection(cause, objects->log->str)) {
        return true;
    }
    g_propagate_error(error, g_steal_pointer(&cause));
    return false;
}

/*
 * A test in C++ compiles several times faster unoptimised. The warnings that a teacher makes errors
 * are meant for the author. In C, a call of an undeclared function could give any result.
 */
static GStrv list_test_flags(const NativeLayout *layout, const NativeStep *step)
{
    g_autoptr(GStrvBuilder) flags = g_strv_builder_new();

    g_strv_builder_add(flags, "-include" NATIVE_HARNESS "hooks.h");
    g_strv_builder_add(flags, "-include" NATIVE_HARNESS "weak_main.h");
    add_folders(flags, step->files);
    add_list(flags, layout->flags);
    if (is_cpp(step->language)) {
        g_strv_builder_add(flags, "-O0");
    }
    add_problems_flags(flags, layout->build, step->language);
    if (is_cpp(step->language)) {
        g_strv_builder_add(flags, "-w");
    } else {
        g_strv_builder_add_many(flags, "-Wno-error", "-Werror=implicit-function-declaration", NULL);
    }
    return g_strv_builder_end(flags);
}

/* `files` are those of `step`. `log` is that of the last round. */
static GBytes *compile_and_repair(const SuiteBuild *build, const NativeStep *step, Bundle *files,
                                  TestRepair *repair, char **log, GError **error)
{
    for (unsigned round = 1;; round++) {
        g_autoptr(GError) cause = NULL;
        GBytes *made = native_step_run(step, build->box, log, &cause);
        if (made) {
            return made;
        }
        if (round == MAX_REPAIR_ROUNDS || is_for_solver(build) || !is_rejection(cause, *log) ||
            !test_repair_apply(repair, *log)) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return NULL;
        }
        bundle_put_all(files, repair->tests);
    }
}

static char *find_absent_file(const NativeLayout *layout, const char *log)
{
    g_autoptr(Pattern) pattern = pattern_compile("fatal error: (?:.*/)?(.*): No such", 0, NULL);
    g_autoptr(PatternMatch) match = pattern_find(pattern, log, -1);
    g_autofree char *name = match ? pattern_match_group(match, 1) : NULL;
    GStrv expected = layout->build->problem->suite.expected_files;
    for (; name && expected && *expected; expected++) {
        g_autofree char *base = g_path_get_basename(*expected);
        if (strcmp(base, name) == 0) {
            return g_strdup(*expected);
        }
    }
    return NULL;
}

/* The file of the author's with the first error that is in any, or NULL. */
static const BundleFile *find_faulty_code(const NativeLayout *layout, const char *log)
{
    g_autoptr(GPtrArray) errors = compiler_errors_read(log, layout->code);
    for (size_t index = 0; index < errors->len; index++) {
        const GArray *places = ((const CompilerError *)errors->pdata[index])->places;
        if (places->len > 0) {
            return bundle_find(layout->code, g_array_index(places, ErrorPlace, 0).file);
        }
    }
    return NULL;
}

/* Compiles them without the tests. Returns whether the log now says what is wrong with one. */
static bool blame_included_code(NativeObjects *objects, const char *log, GHashTable *included)
{
    const NativeLayout *layout = objects->layout;
    const BundleFile *faulty = find_faulty_code(layout, log);
    if (faulty) {
        return !add_code(objects, faulty, included, NULL);
    }
    g_autoptr(GHashTable) by_tests = c_includes_list(layout->tests);
    for (size_t index = 0; index < layout->code->len; index++) {
        const BundleFile *file = bundle_file(layout->code, index);
        if (bundle_find(layout->build->own_files, file->name) &&
            c_includes_has(by_tests, file->name) && !add_code(objects, file, included, NULL)) {
            return true;
        }
    }
    return false;
}

/* `log` may quote a test, so nothing of it reaches an author. */
static void explain_rejection(NativeObjects *objects, const char *log, GHashTable *included)
{
    g_autofree char *absent = find_absent_file(objects->layout, log);
    if (native_objects_is_trial(objects->layout->build)) {
        add_to_log(objects, log);
    } else if (absent) {
        g_string_append_printf(objects->log, "The tests need a file called %s.\n", absent);
    } else if (!blame_included_code(objects, log, included)) {
        add_to_log(objects, "The code does not compile together with the tests. Check that it "
                            "declares just what the task asks for, under the names that it gives.");
    }
}

/* What had to be repaired is kept under a key of its own, so that a solver never gets it. */
static GBytes *recall_or_repair(NativeObjects *objects, const NativeStep *step, Bundle *files,
                                TestRepair *repair, char **log, GError **error)
{
    const SuiteBuild *build = objects->layout->build;
    g_autofree char *key = native_step_key(step);
    g_autofree char *repaired_key = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
    GBytes *made = native_step_recall(key, &repair->loss);
    if (!made && !is_for_solver(build)) {
        made = native_step_recall(repaired_key, &repair->loss);
    }
    if (made) {
        return made;
    }
    objects->is_cached = false;
    made = compile_and_repair(build, step, files, repair, log, error);
    if (made) {
        native_step_remember(repair->has_changed ? repaired_key : key, made, repair->loss ?: "");
    }
    return made;
}

static bool add_test(NativeObjects *objects, const BundleFile *source, GHashTable *included,
                     GError **error)
{
    const NativeLayout *layout = objects->layout;
    g_autoptr(Bundle) tests = bundle_new();
    add_headers(tests, layout->tests, included);
    bundle_put(tests, source->name, source->content);
    g_autoptr(Bundle) files = bundle_new();
    add_headers(files, layout->code, included);
    bundle_put_all(files, layout->framework);
    bundle_put_all(files, tests);
    g_auto(NativeStep) step = start_step(layout, source->name, files);
    if (g_strcmp0(source->name, layout->runner) == 0) {
        /* It has the whole framework in it. */
        step.limits.cpu_us += RUNNER_SECONDS * G_USEC_PER_SEC;
        step.limits.wall_us += RUNNER_SECONDS * G_USEC_PER_SEC;
    } else if (is_cpp(step.language)) {
        step.first_header = layout->first_header;
        step.first_header_files = layout->framework;
    }
    step.flags = list_test_flags(layout, &step);

    g_auto(TestRepair) repair = test_repair_start(tests);
    g_autofree char *log = NULL;
    g_autoptr(GBytes) made = recall_or_repair(objects, &step, files, &repair, &log, error);
    if (!made) {
        explain_rejection(objects, log ?: "", included);
        return false;
    }
    if (!objects->loss && repair.loss && *repair.loss) {
        objects->loss = g_steal_pointer(&repair.loss);
    }
    add_object(objects, RANK_TEST, &step, made);
    return true;
}

typedef bool SourceAdder(NativeObjects *objects, const BundleFile *source, GHashTable *included,
                         GError **error);

static bool add_each(NativeObjects *objects, const Bundle *files, SourceAdder *add, GError **error)
{
    g_autoptr(GHashTable) included = list_included(objects->layout);
    g_autoptr(GHashTable) by_tests = c_includes_list(objects->layout->tests);
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        bool is_compiled =
            native_objects_language(objects->layout->build, file->name) &&
            !c_includes_has(files == objects->layout->tests ? by_tests : included, file->name);
        if (is_compiled && !add(objects, file, included, error)) {
            return false;
        }
    }
    return true;
}

bool native_objects_make(const NativeLayout *layout, NativeObjects *objects, GError **error)
{
    *objects = (NativeObjects){layout, bundle_new(), .is_cached = true, .log = g_string_new(NULL)};
    return add_harness(objects, error) && add_each(objects, layout->code, add_source, error) &&
           add_each(objects, layout->tests, add_test, error);
}
