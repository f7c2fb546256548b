/* Which tests there are: those stored in the data folder, and those that are to be generated. */
#include "base/file.h"
#include "base/gather.h"
#include "base/saved_text.h"
#include "base/text.h"
#include "problem/cases.h"
#include "problem/plan.h"

#include <dirent.h>
#include <errno.h>

enum { MAX_DEPTH = 16, MAX_ENTRIES = 1000 * 1000 };

/* A stored test's files, by their paths from the data folder. Any may be NULL. */
typedef struct {
    char *input;
    char *answer;
    char *output;
} Stored;

typedef struct {
    Loading *loading;
    Ledger *ledger;
    GHashTable *stored; /* name -> Stored */
    size_t entries;
} Inventory;

static void stored_free(void *data)
{
    Stored *stored = data;
    g_free(stored->input);
    g_free(stored->answer);
    g_free(stored->output);
    g_free(stored);
}

static bool note_file(Inventory *inventory, const char *file, GError **error)
{
    const char *extension = file_extension(file);
    bool is_input = g_ascii_strcasecmp(extension, "in") == 0;
    bool is_answer = g_ascii_strcasecmp(extension, "ans") == 0;
    if (!is_input && !is_answer && g_ascii_strcasecmp(extension, "out") != 0) {
        return true;
    }
    g_autofree char *name = g_strndup(file, extension - 1 - file);
    Stored *stored = g_hash_table_lookup(inventory->stored, name);
    if (!stored) {
        stored = g_new0(Stored, 1);
        g_hash_table_insert(inventory->stored, g_steal_pointer(&name), stored);
    }
    char **answer_slot = is_answer ? &stored->answer : &stored->output;
    char **slot = is_input ? &stored->input : answer_slot;
    if (*slot) {
        return error_input(error, "%s: %s and %s differ only in letter case; remove one",
                           inventory->ledger->folder, *slot, file);
    }
    *slot = g_strdup(file);
    return true;
}

static bool scan_folder(Inventory *inventory, const char *folder, int depth, GError **error);

/* A plain folder keeps its programs beside its tests. */
static bool holds_no_tests(const char *folder, const char *name)
{
    static const char *const OWN[] = {"include", "starter", "submissions", "statement", NULL};
    return gather_is_junk(name) || g_str_has_suffix(name, ".files") ||
           (!*folder && g_strv_contains(OWN, name));
}

static bool scan_entry(Inventory *inventory, const char *folder, const struct dirent *entry,
                       int depth, GError **error)
{
    if (holds_no_tests(folder, entry->d_name)) {
        return true;
    }
    g_autofree char *name = g_build_filename(folder, entry->d_name, NULL);
    g_autofree char *path = g_build_filename(inventory->ledger->folder, name, NULL);
    if (++inventory->entries > MAX_ENTRIES) {
        return error_input(error, "%s: more than the limit of %d files", inventory->ledger->folder,
                           MAX_ENTRIES);
    }
    if (entry->d_type != DT_REG && file_is_folder(path)) {
        return scan_folder(inventory, name, depth + 1, error);
    }
    return note_file(inventory, name, error);
}

static bool scan_folder(Inventory *inventory, const char *folder, int depth, GError **error)
{
    g_autofree char *path = g_build_filename(inventory->ledger->folder, folder, NULL);
    if (depth > MAX_DEPTH) {
        return error_input(error, "%s: folders more than %d deep; is there a loop of links?", path,
                           MAX_DEPTH);
    }
    DIR *dir = opendir(path);
    if (!dir) {
        return errno == ENOENT || error_errno(error, JUDGE_ERROR_INPUT, "%s", path);
    }
    bool ok = true;
    for (const struct dirent *entry = readdir(dir); entry && ok; entry = readdir(dir)) {
        ok = scan_entry(inventory, folder, entry, depth, error);
    }
    closedir(dir);
    return ok;
}

static bool scan(Inventory *inventory, GError **error)
{
    if (inventory->loading->format == FORMAT_PLAIN) {
        return scan_folder(inventory, "", 0, error);
    }
    if (!scan_folder(inventory, "sample", 1, error) ||
        !scan_folder(inventory, "secret", 1, error)) {
        return false;
    }
    /* Some packages keep their tests in data/ itself. */
    g_autofree char *plan = loading_path(inventory->loading, PLAN_FILE);
    return g_hash_table_size(inventory->stored) > 0 || file_is_regular(plan) ||
           scan_folder(inventory, "", 0, error);
}

static bool has_stored_secret(const Inventory *inventory)
{
    GHashTableIter each;
    void *name = NULL;
    void *stored = NULL;
    g_hash_table_iter_init(&each, inventory->stored);
    while (g_hash_table_iter_next(&each, &name, &stored)) {
        if (g_str_has_prefix(name, "secret/") && ((Stored *)stored)->input) {
            return true;
        }
    }
    return false;
}

/* A package that another tool has generated is complete, and its generators are only a record. */
static bool follows_plan(const Inventory *inventory)
{
    const Loading *loading = inventory->loading;
    g_autofree char *plan = loading_path(loading, PLAN_FILE);
    bool generated_here = g_hash_table_size(inventory->ledger->entries) > 0 ||
                          g_hash_table_size(inventory->ledger->checksums) > 0;
    return loading->format != FORMAT_PLAIN && file_is_regular(plan) &&
           (loading->wants_recipes || loading->has_own_settings || generated_here ||
            !has_stored_secret(inventory));
}

static void set_path(char **path, const char *folder, const char *file)
{
    g_free(*path);
    *path = g_build_filename(folder, file, NULL);
}

/* There is no one output of a dialogue, or of several passes, for a solver to give. */
static bool has_no_answers(const Problem *problem)
{
    return problem->interactor || problem->limits.passes > 1;
}

/* A test that only gives arguments or files needs no .in file. */
static bool needs_no_input(const Inventory *inventory, const char *name, const char *answer)
{
    const Loading *loading = inventory->loading;
    g_autofree char *settings = g_strconcat(inventory->ledger->folder, "/", name, ".yaml", NULL);
    g_autofree char *files = g_strconcat(inventory->ledger->folder, "/", name, ".files", NULL);
    return answer && (loading->format == FORMAT_PLAIN || loading->has_own_settings) &&
           (node_get(loading->listed_tests, name) || file_is_regular(settings) ||
            file_is_folder(files));
}

static bool is_users(const Inventory *inventory, const char *file)
{
    return file && !ledger_owns(inventory->ledger, file);
}

/* A checkout has the checksum list, but not the record of what the judge made. */
static bool is_checked_out(const Inventory *inventory, const char *file)
{
    return is_users(inventory, file) && g_hash_table_contains(inventory->ledger->checksums, file) &&
           ledger_examine(inventory->ledger, file, NULL) == FILE_STALE;
}

/* Its input is made, as an empty file. */
static void add_without_input(Inventory *inventory, const char *name, const char *answer)
{
    Test *test = loading_add_test(inventory->loading, name);
    set_path(&test->answer_path, inventory->ledger->folder, answer);
    test->recipe = g_new0(Recipe, 1);
    *test->recipe =
        (Recipe){g_strdup(test->answer_path), .input = g_bytes_new(NULL, 0), .keeps_answer = true};
}

static bool is_test_input(const Inventory *inventory, const char *name, const Stored *stored)
{
    const Loading *loading = inventory->loading;
    /* What the judge once generated, and no recipe asks for now, is no longer a test. */
    if (!stored->input || (ledger_owns(inventory->ledger, stored->input) &&
                           ledger_examine(inventory->ledger, stored->input, NULL) == FILE_STALE)) {
        return false;
    }
    g_autofree char *path = g_build_filename(inventory->ledger->folder, stored->input, NULL);
    if (loading->listed_tests && is_checked_out(inventory, stored->input)) {
        problem_warn(loading->problem,
                     "%s: is in " CHECKSUM_FILE ", but nothing makes it now, so it is judged as a "
                     "test of yours; remove it if the test is gone",
                     path);
    }
    return is_users(inventory, stored->answer) || stored->output ||
           node_get(loading->listed_tests, name) || !cases_gives_file(loading, path);
}

/* The judge lists only what it made, so a list that has the input too is someone else's. */
static bool is_solvers(const Inventory *inventory, const Stored *stored)
{
    return inventory->loading->problem->solver && is_checked_out(inventory, stored->answer) &&
           !g_hash_table_contains(inventory->ledger->checksums, stored->input);
}

static void add_stored(Inventory *inventory, const char *name, const Stored *stored)
{
    Loading *loading = inventory->loading;
    const char *folder = inventory->ledger->folder;
    const char *answer = stored->answer ? stored->answer : stored->output;
    if (!is_users(inventory, stored->input) && is_users(inventory, answer) &&
        needs_no_input(inventory, name, answer)) {
        add_without_input(inventory, name, answer);
        return;
    }
    if (!stored->input && is_users(inventory, stored->answer)) {
        problem_warn(loading->problem, "%s/%s: has no .in file, so it is not a test", folder,
                     answer);
    }
    if (!is_test_input(inventory, name, stored)) {
        return;
    }
    Test *test = loading_add_test(loading, name);
    set_path(&test->input_path, folder, stored->input);
    if (is_users(inventory, answer) && !is_solvers(inventory, stored)) {
        set_path(&test->answer_path, folder, answer);
    } else if (!answer && has_no_answers(loading->problem)) {
        g_clear_pointer(&test->answer_path, g_free);
    } else {
        test->recipe = g_new0(Recipe, 1);
        test->recipe->origin = g_strdup(test->input_path);
    }
}

static char *first_accepted(const Loading *loading)
{
    g_autofree char *folder = loading_path(loading, "submissions/accepted");
    g_auto(GStrv) names = file_list(folder, NULL);
    return names && names[0] ? g_build_filename(folder, names[0], NULL) : NULL;
}

/* The solver is judge.yaml's, else the recipe's own, else an accepted submission. */
static bool choose_solver(const Inventory *inventory, Test *test, const char *accepted,
                          GError **error)
{
    Recipe *recipe = test->recipe;
    const char *named = inventory->loading->problem->solver;
    if (!recipe || recipe->answer || recipe->keeps_answer) {
        return true;
    }
    Problem *problem = inventory->loading->problem;
    if (has_no_answers(problem)) {
        recipe->answer = g_bytes_new(NULL, 0);
        return true;
    }
    if (!named && accepted && !recipe_makes_input(recipe) && !file_is_regular(test->answer_path)) {
        problem_warn(problem, "%s: is missing, so it is made by %s", test->answer_path, accepted);
    }
    if (named || !recipe->solver) {
        g_free(recipe->solver);
        recipe->solver = g_strdup(named ? named : accepted);
    }
    if (!recipe->solver && !recipe_makes_input(recipe) && file_is_regular(test->answer_path)) {
        g_clear_pointer(&test->recipe,
                        recipe_free); /* the solver has gone, but its answer stands */
        return true;
    }
    const Stored *stored = g_hash_table_lookup(inventory->stored, test->name);
    recipe->keeps_answer =
        !recipe->solver && test->listed_place && stored && is_users(inventory, stored->answer);
    return recipe->solver || recipe->keeps_answer ||
           error_input(error,
                       "%s: the test %s has no answer; add %s, or name a solver in judge.yaml",
                       recipe->origin, test->name, test->answer_path);
}

static void add_described(const Inventory *inventory)
{
    bool has[2] = {false, false};
    g_autoptr(GList) planned = g_hash_table_get_keys(inventory->loading->tests);
    g_autoptr(GList) stored = g_hash_table_get_keys(inventory->stored);
    for (const GList *name = planned; name; name = name->next) {
        has[loading_is_sample(name->data)] = true;
    }
    for (const GList *name = stored; name; name = name->next) {
        const Stored *files = g_hash_table_lookup(inventory->stored, name->data);
        has[loading_is_sample(name->data)] |= is_users(inventory, files->input);
    }
    described_add_tests(inventory->loading, has[true], has[false]);
}

static bool is_by_hand(const Inventory *inventory, const char *file)
{
    return is_users(inventory, file) && !is_checked_out(inventory, file);
}

/* Without `given`, the text is empty. The bound leaves room for a byte-order mark and CRLF. */
static bool holds_text(const Inventory *inventory, const char *file, const Node *given)
{
    g_autofree char *path = g_build_filename(inventory->ledger->folder, file, NULL);
    g_autoptr(GBytes) text = loading_end_line(given && given->text ? given->text : "");
    g_autoptr(GBytes) content = file_read(path, 2 * g_bytes_get_size(text) + 3, NULL);
    g_autoptr(GBytes) clean = content ? saved_text_clean(content) : NULL;
    return clean && g_bytes_equal(clean, text);
}

/* An input that no key gives is only ever made empty, whatever a checksum list says. */
static bool contradicts(const Inventory *inventory, const char *file, const Node *given)
{
    bool is_own = given ? is_by_hand(inventory, file) : is_users(inventory, file);
    return is_own && !holds_text(inventory, file, given);
}

/* Whether the stored files make the test, and not its entry in judge.yaml. */
static bool stands_alone(const Inventory *inventory, const char *name, const Stored *stored)
{
    const Node *entry = node_get(inventory->loading->listed_tests, name);
    const Node *input = node_get(entry, "in");
    const Node *answer = node_get(entry, "ans");
    if (input || answer) {
        return contradicts(inventory, stored->input, input) ||
               (answer && (stored->output || contradicts(inventory, stored->answer, answer)));
    }
    if (!cases_makes_test(entry) || stored->output) {
        return is_users(inventory, stored->input) || is_users(inventory, stored->answer) ||
               stored->output;
    }
    return is_by_hand(inventory, stored->input) || is_by_hand(inventory, stored->answer) ||
           contradicts(inventory, stored->input, NULL);
}

/* The judge never makes a NAME.out, so one beside a listed test is the answer that is meant. */
static void take_stored_outputs(const Inventory *inventory)
{
    const Loading *loading = inventory->loading;
    for (size_t index = 0; index < node_length(loading->listed_tests); index++) {
        const char *name = node_key(loading->listed_tests, index);
        const Stored *stored = g_hash_table_lookup(inventory->stored, name);
        Test *test = g_hash_table_lookup(loading->tests, name);
        if (test && test->listed_place && stored && stored->output &&
            !is_by_hand(inventory, stored->answer)) {
            set_path(&test->answer_path, inventory->ledger->folder, stored->output);
            test->recipe->keeps_answer = true;
        }
    }
}

static bool add_listed(const Inventory *inventory, GError **error)
{
    g_autoptr(GHashTable) own = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTableIter each;
    void *name = NULL;
    void *stored = NULL;
    g_hash_table_iter_init(&each, inventory->stored);
    while (g_hash_table_iter_next(&each, &name, &stored)) {
        if (stands_alone(inventory, name, stored)) {
            g_hash_table_add(own, name);
        }
    }
    if (!cases_add_listed(inventory->loading, own, error)) {
        return false;
    }
    take_stored_outputs(inventory);
    return true;
}

bool inventory_load(Loading *loading, GError **error)
{
    Ledger *ledger = loading->ledger = ledger_load(loading->problem->data_folder);
    g_autoptr(GHashTable) stored =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, stored_free);
    Inventory inventory = {.loading = loading, .ledger = ledger, .stored = stored};
    if (!scan(&inventory, error) ||
        (follows_plan(&inventory) && !plan_load_tests(loading, error)) ||
        !add_listed(&inventory, error)) {
        return false;
    }
    add_described(&inventory);
    g_autoptr(GList) stored_names = text_sorted_keys(stored);
    for (const GList *name = stored_names; name; name = name->next) {
        if (!g_hash_table_contains(loading->tests, name->data)) {
            add_stored(&inventory, name->data, g_hash_table_lookup(stored, name->data));
        }
    }
    g_autofree char *accepted = first_accepted(loading);
    loading->usual_solver = g_strdup(loading->problem->solver ?: accepted);
    g_autoptr(GList) names = text_sorted_keys(loading->tests);
    for (const GList *name = names; name; name = name->next) {
        Test *test = g_hash_table_lookup(loading->tests, name->data);
        if (!choose_solver(&inventory, test, accepted, error)) {
            return false;
        }
    }
    return names ||
           error_input(error, "%s: there are no tests: no NAME.in with its NAME.ans%s",
                       ledger->folder,
                       loading->format == FORMAT_PLAIN ? " or NAME.out, and no problem.yaml"
                                                       : " under sample/ or secret/");
}
