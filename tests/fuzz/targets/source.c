/*
 * The parts are a submission's files, beside four that are not: "judge.yaml" describes the
 * function and its input, "input" is such an input, "result" is what a driver printed, and "log" is
 * a run's standard error.
 */
#include "authoring/verify/mutants.h"
#include "base/file.h"
#include "base/text.h"
#include "engine/check/fault.h"
#include "engine/function/function_lookup.h"
#include "grading/similarity/shared_passages.h"
#include "language/compile/java.h"
#include "language/compile/java_class.h"
#include "language/detect.h"
#include "language/project/c_includes.h"
#include "problem/description/description_yaml.h"
#include "problem/description/shrinker.h"
#include "problem/description/value_picture.h"
#include "sandbox/log.h"
#include "tests/fuzz/fuzz.h"

enum { MAX_SHRINK_QUESTIONS = 40 };

static void find_function(const Description *description, const Language *language,
                          const Bundle *files)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Source) source = source_lay_out(language, files, &error);
    fuzz_check_outcome(source, error);
    if (!source || !description || !description->function) {
        return;
    }
    g_autoptr(FunctionLookup) search = function_lookup_new(description, language, source);
    g_assert(!search->call.definition != !search->failure);
    if (search->support) {
        search->support->add_driver(&search->call, source);
        bool names_file = source->entry && language->layout != LAYOUT_JAVA;
        g_assert(!names_file || bundle_find(source->files, source->entry));
    }
}

/* With one of its files alone, so that there is something to share. */
static void compare_similarity(const Language *language, const Bundle *files)
{
    g_autoptr(Bundle) fewer = bundle_new();
    bundle_put(fewer, bundle_file(files, 0)->name, bundle_file(files, 0)->content);
    g_autoptr(GPtrArray) fingerprints =
        g_ptr_array_new_with_free_func((GDestroyNotify)fingerprints_free);
    g_ptr_array_add(fingerprints, fingerprints_take(files, language));
    g_ptr_array_add(fingerprints, fingerprints_take(fewer, language));
    g_autoptr(PairRanking) ranking = pair_ranking_new(fingerprints, NULL, NULL);
    const GArray *pairs = ranking->pairs;
    for (size_t index = 0; index < pairs->len; index++) {
        SimilarPair pair = g_array_index(pairs, SimilarPair, index);
        g_assert(pair.similarity >= 0 && pair.similarity <= 1);
        g_array_unref(shared_passages_find(ranking, pair));
    }
}

static void read_sources(const Description *description, const Bundle *files)
{
    g_autoptr(GError) error = NULL;
    const Language *language = detect_language(fuzz_languages(), files, &error);
    fuzz_check_users_outcome(language, error);
    if (language) {
        find_function(description, language, files);
        compare_similarity(language, files);
    }
    detect_packages_language(fuzz_languages(), files, NULL);
    g_hash_table_unref(c_includes_list(files));
    g_free(java_class_find_main(files, (const char *[]){"Main", NULL}, NULL));
    g_autoptr(GArray) mutants = g_array_new(FALSE, FALSE, sizeof(Mutant));
    mutants_list(bundle_file(files, 0), mutants);
    if (mutants->len > 0) {
        g_bytes_unref(mutant_apply(&g_array_index(mutants, Mutant, mutants->len - 1)));
    }
}

static void read_log(GBytes *content, const Bundle *files)
{
    g_autofree char *log =
        text_inert(g_bytes_get_data(content, NULL) ?: "",
                   (gssize)MIN(g_bytes_get_size(content), LOG_HEAD_BYTES + LOG_TAIL_BYTES));
    g_autoptr(Fault) fault = fault_read(log, files);
    if (fault) {
        g_assert(*fault->kind && !fault->file == !fault->source);
        fuzz_check_utf8(fault->kind);
        fuzz_check_utf8(fault->detail);
        fuzz_check_utf8(fault->source);
    }
}

/* Whatever is offered as a smaller input must be one that can be read back. */
static ShrinkAnswer keep_every_third(const Values *candidate, void *context)
{
    unsigned *asked = context;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) printed = values_print(candidate);
    g_autoptr(Values) again = values_parse(candidate->description, printed, &error);
    g_assert_no_error(error);
    g_assert(values_count_tokens(again) == values_count_tokens(candidate));
    if (++*asked > MAX_SHRINK_QUESTIONS) {
        return SHRINK_STOP;
    }
    return *asked % 3 == 0 ? SHRINK_KEPT : SHRINK_LOST;
}

static void read_result(const Description *description, GBytes *result)
{
    if (description->output && !description->members) {
        g_autofree char *picture =
            value_picture_of_result(description_result(description), result, true);
        fuzz_check_utf8(picture);
    }
}

/* There are two readers of an input, and they must agree. */
static void read_input(const Description *description, GBytes *input)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Values) values = values_parse(description, input, &error);
    fuzz_check_users_outcome(values, error);
    auto_fd fd = file_sealed(input, NULL);
    g_assert_true(values_check_file(description, fd, NULL) == (values != NULL));
    if (values) {
        g_assert_true(values_are_valid(values));
        g_autoptr(GBytes) printed = values_print(values);
        g_autoptr(Values) again = values_parse(description, printed, &error);
        g_assert_no_error(error);
        g_assert(values_count_tokens(again) == values_count_tokens(values));
        g_autofree char *picture = value_picture_of_input(values);
        fuzz_check_utf8(picture);
        shrinker_run(values, keep_every_third, &(unsigned){0});
        g_assert_true(values_are_valid(values));
    }
}

static Description *describe(GBytes *settings)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Description) description = NULL;
    g_autoptr(Node) map = node_parse_map("judge.yaml", settings, &error);
    bool is_read = map && description_read(map, &description, &error);
    fuzz_check_users_outcome(is_read, error);
    return is_read ? g_steal_pointer(&description) : NULL;
}

void fuzz_source(const Parts *parts)
{
    GBytes *settings = parts_find(parts, "judge.yaml");
    GBytes *input = parts_find(parts, "input");
    GBytes *result = parts_find(parts, "result");
    GBytes *log = parts_find(parts, "log");
    g_autoptr(Description) description = settings ? describe(settings) : NULL;
    g_autoptr(Bundle) files = parts_as_files(parts);
    for (const char *const *name = (const char *[]){"judge.yaml", "input", "result", "log", NULL};
         *name; name++) {
        g_ptr_array_remove(files, (void *)bundle_find(files, *name));
    }
    if (files->len > 0) {
        read_sources(description, files);
    }
    if (description && input) {
        read_input(description, input);
    }
    if (description && result) {
        read_result(description, result);
    }
    if (log) {
        read_log(log, files);
    }
}
