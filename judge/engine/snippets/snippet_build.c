#include "engine/snippets/snippet_build.h"

#include "engine/snippets/compiler_log.h"
#include "engine/snippets/snippet_files.h"
#include "engine/snippets/snippet_languages.h"
#include "engine/snippets/snippet_run.h"

typedef struct {
    SnippetBuild build;
    const SnippetLanguage *language;
    Program *holder;
    Compilation *compilation; /* of the submission as a whole */
    bool compiles_alone;      /* it is known to compile without any snippet */
} SnippetBuilder;

static void compiled_snippet_clear(void *data)
{
    g_free(((CompiledSnippet *)data)->rejection);
}

/* It is never run, and only holds the programs that are. */
static Program *new_holder(const SnippetBuild *build)
{
    Program *program = g_new0(Program, 1);
    program->language = build->request.language;
    program->source = g_new0(Source, 1);
    program->source->files = snippet_files_join(build);
    program->files = bundle_new();
    program->authors_files = g_ptr_array_ref((Bundle *)build->own_files);
    return program;
}

static CompiledSnippet *place_of(const SnippetBuilder *builder, const Test *test)
{
    return &g_array_index(builder->holder->snippets, CompiledSnippet, test->index);
}

static GPtrArray *list_snippets(const Problem *problem, bool with_shown, bool with_secret)
{
    GPtrArray *tests = g_ptr_array_new();
    for (size_t index = 0; index < problem->tests->len; index++) {
        Test *test = problem_test(problem, index);
        if (test->snippet.code && (test->snippet.is_shown ? with_shown : with_secret)) {
            g_ptr_array_add(tests, test);
        }
    }
    return tests;
}

static bool any_is_hidden(const GPtrArray *tests)
{
    for (size_t index = 0; index < tests->len; index++) {
        const Snippet *snippet = &((const Test *)tests->pdata[index])->snippet;
        if (!snippet->is_shown || snippet->setup) {
            return true;
        }
    }
    return false;
}

static void keep_log(Compilation *compilation, const char *log)
{
    g_free(compilation->log);
    compilation->log = g_strdup(log);
}

/* The times of all a submission's builds are added up. The holder owns the result. */
static Program *compile(SnippetBuilder *builder, const GPtrArray *tests, char **log, GError **error)
{
    Compilation *whole = builder->compilation;
    g_auto(Compilation) own = {0};
    Program *program = builder->language->build(&builder->build, tests, &own, error);
    whole->cached = own.cached && (whole->cached || !whole->toolchain);
    whole->wall_ms += own.wall_ms;
    if (!whole->toolchain) {
        whole->toolchain = g_steal_pointer(&own.toolchain);
    }
    *log = g_steal_pointer(&own.log);
    if (!program) {
        return NULL;
    }
    if (any_is_hidden(tests)) {
        g_clear_pointer(&program->missing_return, g_free);
    } else if (!whole->log || !*whole->log) {
        keep_log(whole, *log);
    }
    builder->compiles_alone = true;
    program->authors_files = g_ptr_array_ref((Bundle *)builder->build.own_files);
    g_ptr_array_add(builder->holder->snippet_programs, program);
    return program;
}

static void assign(const SnippetBuilder *builder, const GPtrArray *tests, const Program *program)
{
    for (size_t index = 0; index < tests->len; index++) {
        place_of(builder, tests->pdata[index])->program = program;
    }
}

/* If this fails, the fault is in the author's code, and they may read the log. */
static Program *compile_alone(SnippetBuilder *builder, GError **error)
{
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    g_autofree char *log = NULL;
    Program *program = compile(builder, none, &log, error);
    if (!program) {
        keep_log(builder->compilation, log);
    }
    return program;
}

/* Returns those of `tests` of which the log reports no error. */
static GPtrArray *leave_out_rejected(const SnippetBuilder *builder, const GPtrArray *tests,
                                     const char *log)
{
    GPtrArray *rest = g_ptr_array_new();
    for (size_t index = 0; index < tests->len; index++) {
        Test *test = tests->pdata[index];
        CompiledSnippet *compiled = place_of(builder, test);
        compiled->rejection = compiler_log_rejection(log, test->index);
        if (!compiled->rejection) {
            g_ptr_array_add(rest, test);
        }
    }
    return rest;
}

static bool build_group(SnippetBuilder *builder, const GPtrArray *tests, GError **error);

static bool build_halves(SnippetBuilder *builder, const GPtrArray *tests, GError **error)
{
    g_autoptr(GPtrArray) first = g_ptr_array_new();
    g_autoptr(GPtrArray) second = g_ptr_array_new();
    for (size_t index = 0; index < tests->len; index++) {
        g_ptr_array_add(index < tests->len / 2 ? first : second, tests->pdata[index]);
    }
    return build_group(builder, first, error) && build_group(builder, second, error);
}

/* The tests are all shown, or all secret. */
static bool build_group(SnippetBuilder *builder, const GPtrArray *tests, GError **error)
{
    if (tests->len == 0) {
        return true;
    }
    g_autoptr(GError) cause = NULL;
    g_autofree char *log = NULL;
    const Program *program = compile(builder, tests, &log, &cause);
    if (program) {
        assign(builder, tests, program);
        return true;
    }
    if (cause->code != JUDGE_ERROR_SOURCE) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    g_autoptr(GPtrArray) rest = leave_out_rejected(builder, tests, log);
    if (rest->len < tests->len) {
        return build_group(builder, rest, error);
    }
    if (!builder->compiles_alone && !compile_alone(builder, error)) {
        return false;
    }
    if (tests->len > 1) {
        return build_halves(builder, tests, error);
    }
    place_of(builder, tests->pdata[0])->rejection = g_strdup(log && *log ? log : cause->message);
    return true;
}

static bool is_of_secret_snippet(const Problem *problem, const char *file_name)
{
    const char *name = strstr(file_name, SNIPPET_NAME);
    if (!name || !g_ascii_isdigit(name[strlen(SNIPPET_NAME)])) {
        return false;
    }
    size_t index = g_ascii_strtoull(name + strlen(SNIPPET_NAME), NULL, 10);
    return index < problem->tests->len && !problem_test(problem, index)->snippet.is_shown;
}

static Bundle *drop_secret_files(const Problem *problem, const Bundle *files)
{
    Bundle *shown = bundle_new();
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (!is_of_secret_snippet(problem, file->name)) {
            bundle_put(shown, file->name, file->content);
        }
    }
    return shown;
}

static Program *copy_without_secrets(const Problem *problem, const Program *whole)
{
    Program *shown = g_new0(Program, 1);
    shown->id = g_strconcat(whole->id, "-shown", NULL);
    shown->language = whole->language;
    shown->source = g_new0(Source, 1);
    shown->source->files = drop_secret_files(problem, whole->source->files);
    shown->files = drop_secret_files(problem, whole->files);
    shown->data_files = drop_secret_files(problem, whole->data_files);
    shown->entry = g_strdup(whole->entry);
    shown->flags = g_strdupv(whole->flags);
    shown->search_paths.jars = g_strdupv(whole->search_paths.jars);
    shown->seed_variable = whole->seed_variable;
    shown->authors_files = g_ptr_array_ref(whole->authors_files);
    return shown;
}

/* One build for shown and secret snippets alike. The log of one that fails is not looked into. */
static bool try_all_at_once(SnippetBuilder *builder, const GPtrArray *shown,
                            const GPtrArray *secret)
{
    const Problem *problem = builder->build.problem;
    if (!builder->language->has_separate_files || shown->len == 0 || secret->len == 0) {
        return false;
    }
    g_autoptr(GPtrArray) all = list_snippets(problem, true, true);
    g_autofree char *log = NULL;
    const Program *whole = compile(builder, all, &log, NULL);
    if (!whole) {
        return false;
    }
    Program *without_secrets = copy_without_secrets(problem, whole);
    g_ptr_array_add(builder->holder->snippet_programs, without_secrets);
    assign(builder, secret, whole);
    assign(builder, shown, without_secrets);
    return true;
}

static bool check_all_compile(const SnippetBuilder *builder, const GPtrArray *tests, GError **error)
{
    for (size_t index = 0; index < tests->len; index++) {
        const Test *test = tests->pdata[index];
        const char *rejection = place_of(builder, test)->rejection;
        if (rejection) {
            g_autofree char *cause =
                snippet_run_describe_rejection(test, builder->build.request.language, rejection);
            keep_log(builder->compilation,
                     test->snippet.is_shown && !test->snippet.setup ? rejection : "");
            return error_source(error, "%s", cause);
        }
    }
    return true;
}

static bool build_all(SnippetBuilder *builder, GError **error)
{
    const Problem *problem = builder->build.problem;
    g_autoptr(GPtrArray) shown = list_snippets(problem, true, false);
    g_autoptr(GPtrArray) secret = list_snippets(problem, false, true);
    if (builder->language->is_script) {
        const Program *program = compile_alone(builder, error);
        assign(builder, shown, program);
        assign(builder, secret, program);
        return program != NULL;
    }
    if (try_all_at_once(builder, shown, secret)) {
        return true;
    }
    if (!build_group(builder, shown, error) || !build_group(builder, secret, error) ||
        (!builder->compiles_alone && !compile_alone(builder, error))) {
        return false;
    }
    return !problem->snippets.are_one_source ||
           (check_all_compile(builder, shown, error) && check_all_compile(builder, secret, error));
}

Program *snippet_build(const Problem *problem, Program *program,
                       const Languages *languages G_GNUC_UNUSED, Box *box,
                       const CompileRequest *request, Compilation *compilation, GError **error)
{
    g_autoptr(Program) taken = program;
    compilation->ok = false;
    const SnippetLanguage *language = snippet_languages_find(request->language);
    if (!language) {
        error_source(error, "this problem's tests cannot call code in %s", request->language->name);
        return NULL;
    }
    g_autoptr(Bundle) none = bundle_new();
    const Bundle *given_files = request->included ?: none;
    g_autoptr(Bundle) own_files =
        snippet_files_select(problem, request->language, request->files, given_files, error);
    if (!own_files) {
        return NULL;
    }
    SnippetBuild build = {problem, box, *request, own_files, given_files};
    build.request.files = build.request.included = NULL;
    build.request.entry = NULL;
    if (!taken) {
        taken = new_holder(&build);
    }
    taken->snippet_programs = g_ptr_array_new_with_free_func((GDestroyNotify)program_free);
    taken->snippets = g_array_new(FALSE, TRUE, sizeof(CompiledSnippet));
    g_array_set_clear_func(taken->snippets, compiled_snippet_clear);
    g_array_set_size(taken->snippets, problem->tests->len);
    SnippetBuilder builder = {build, language, taken, .compilation = compilation};
    compilation->ok = build_all(&builder, error);
    return compilation->ok ? g_steal_pointer(&taken) : NULL;
}
