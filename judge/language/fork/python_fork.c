#include "language/fork/python_fork.h"

#include "base/file.h"
#include "box/preload/variables.h"
#include "language/fork/python_imports.h"
#include "language/lexer/tokens.h"
#include "language/seed/random_seed.h"

FILE_EMBED(WARM_UP_PYTHON, "judge/language/fork/warm_up.py");

/* What in a program's code could tell a copy from a fresh process. */
typedef struct {
    bool has_class;
    bool has_set;
    bool asks_for_address;
    bool sees_collections;
} PythonSigns;

static bool is_set_display(const Tokens *tokens, size_t index)
{
    if (!tokens_is(tokens, index, "{")) {
        return false;
    }
    TokenRange inside = tokens_inside(tokens, index);
    return inside.first < inside.end && tokens_find(tokens, inside, ":") == inside.end;
}

/* As in `one.keys() - other.keys()`. */
static bool is_set_of_keys(const Tokens *tokens, size_t index)
{
    return tokens_is(tokens, index, "keys items") &&
           (tokens_is(tokens, index + 3, "- & | ^") || tokens_is(tokens, index - 3, "- & | ^"));
}

static bool asks_for_address(const Tokens *tokens, size_t index)
{
    if (tokens_at(tokens, index).kind == TOKEN_LITERAL) {
        g_autofree char *text = tokens_text(tokens, index);
        return strstr(text, "{id(") || strstr(text, "{hash(");
    }
    /* The names in such a set may be functions. */
    if (is_set_display(tokens, index)) {
        return tokens_is_word(tokens, index + 1) && tokens_is(tokens, index + 2, ",");
    }
    return tokens_is(tokens, index, "id hash") &&
           (tokens_is(tokens, index + 1, "(") || tokens_is(tokens, index - 2, "key map"));
}

static void add_signs(GBytes *source, PythonSigns *signs)
{
    g_autoptr(Tokens) tokens = tokens_read_saved(source, SYNTAX_PYTHON);
    for (size_t index = 0; index < tokens->count; index++) {
        signs->asks_for_address |= asks_for_address(tokens, index);
        signs->sees_collections |= tokens_is(tokens, index, "__del__ weakref gc");
        signs->has_class |= tokens_is(tokens, index, "class object ListNode TreeNode");
        signs->has_set |= tokens_is(tokens, index, "set frozenset") ||
                          is_set_display(tokens, index) || is_set_of_keys(tokens, index);
    }
}

/* Not a driver, a harness or the seed. */
static bool is_users_source(const char *name)
{
    bool is_judges =
        pattern_matches("^(judge_harness/|judge_driver\\.py$|" RANDOM_SEED_FOLDER "/)", 0, name);
    return !is_judges && tokens_syntax_of(name) == SYNTAX_PYTHON;
}

/*
 * A copy has its objects at other addresses, which decide the order of a set of them. It also
 * collects garbage at other moments.
 */
static bool may_tell_copy(const Program *program)
{
    g_autoptr(Bundle) files = bundle_new();
    bundle_put_all(files, program->source->files);
    bundle_put_all(files, program->files); /* with the libraries */
    PythonSigns signs = {0};
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (is_users_source(file->name)) {
            add_signs(file->content, &signs);
        }
    }
    return signs.asks_for_address || signs.sees_collections || (signs.has_class && signs.has_set);
}

void python_fork_warm_up(Program *program, const char *harness_modules, const Bundle *sources)
{
    ForkPlan *plan = program->fork_plan;
    /* PyPy has no such interface for C. */
    if (!plan || strstr(program->language->run[0], "pypy")) {
        return;
    }
    g_autoptr(GString) modules = g_string_new(NULL);
    for (size_t index = 0; index < sources->len; index++) {
        const BundleFile *file = bundle_file(sources, index);
        if (is_users_source(file->name)) {
            python_imports_add_first(file->content, modules);
        }
    }
    g_autofree char *code =
        g_strdup_printf("%s\nwarm_up('%s', '%s')\n", WARM_UP_PYTHON, harness_modules, modules->str);
    fork_plan_set_warm_up(plan, PRELOAD_PYTHON_CODE, code);
}

/* The server needs the judge's seed, and only the names of a problem's libraries. */
static bool add_search_path(const Program *program, ForkPlan *plan)
{
    for (size_t index = 0; index < program->files->len; index++) {
        const BundleFile *file = bundle_file(program->files, index);
        if (g_str_has_prefix(file->name, RANDOM_SEED_FOLDER "/")) {
            fork_plan_add_file(plan, file->name, file->content);
        } else if (g_str_has_prefix(file->name, LIBRARIES_FOLDER "/")) {
            /* Python would run these as it starts. */
            if (pattern_matches("/(sitecustomize|usercustomize|encodings)\\b", 0, file->name)) {
                return false;
            }
            fork_plan_add_file(plan, file->name, NULL);
        }
    }
    return true;
}

/* With -m or -c, other code runs before the entry is opened. -E and -I ignore PYTHONHASHSEED. */
static bool has_only_options(char *const *flags)
{
    for (char *const *flag = flags; flag && *flag; flag++) {
        if (!pattern_matches("^-([OubBsSP]+$|[XW].)", 0, *flag)) {
            return false;
        }
    }
    return true;
}

ForkPlan *python_fork_plan(const Program *program, const char *toolchain_id)
{
    /* Copies would share a seed that is drawn at the start. */
    const char *hash_seed = g_environ_getenv(program->language->environment, "PYTHONHASHSEED");
    if (!hash_seed || !g_ascii_isdigit(hash_seed[0])) {
        return NULL;
    }
    if (!has_only_options(program->flags) || may_tell_copy(program)) {
        return NULL;
    }
    g_autofree char *fork_point = g_strconcat("{program}/", program->entry, NULL);
    g_autoptr(ForkPlan) plan = fork_plan_new(fork_point, toolchain_id);
    fork_plan_add_file(plan, program->entry, NULL);
    return add_search_path(program, plan) ? g_steal_pointer(&plan) : NULL;
}
