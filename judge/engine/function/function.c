#include "engine/function/function.h"

#include "base/pattern.h"
#include "base/text.h"
#include "engine/function/function_lookup.h"
#include "engine/function/language_list.h"

bool function_check_offered(const Problem *problem, GError **error)
{
    if (problem->description && problem->description->function) {
        return true;
    }
    return error_input(error, "%s takes only whole programs: its judge.yaml names no \"function\"",
                       problem->name);
}

/* NULL if there is no function to look for, or the files are such that compiling will fail. */
static FunctionLookup *search_request(const Description *description, const CompileRequest *request)
{
    if (!description || !description->function) {
        return NULL;
    }
    g_autoptr(Source) source = source_lay_out_with(request->language, request->files,
                                                   request->included, request->entry, NULL);
    return source ? function_lookup_new(description, request->language, source) : NULL;
}

bool function_recognises(const Description *description, const Language *language,
                         const Bundle *files)
{
    g_autoptr(FunctionLookup) search =
        search_request(description, &(CompileRequest){.language = language, .files = files});
    return search && !search->is_program;
}

/* Sets `*shift` to how many of the characters that are cut out stood before column `caret`. */
static char *without_insertions(const char *line, size_t caret, size_t *shift)
{
    GString *kept = g_string_new(NULL);
    const char *end = strchr(line, '\0');
    const char *at = line;
    *shift = 0;
    while (at < end) {
        const char *open = strstr(at, INSERTED_OPEN) ?: end;
        const char *close = strstr(open, INSERTED_CLOSE);
        g_string_append_len(kept, at, open - at);
        at = close ? close + strlen(INSERTED_CLOSE) : end;
        *shift += MIN((size_t)(at - line), caret) - MIN((size_t)(open - line), caret);
    }
    return g_string_free(kept, FALSE);
}

/* The column of the ^ with which a compiler points into the line above; or 0. */
static size_t find_caret(const char *line)
{
    if (!line) {
        return 0;
    }
    size_t spaces = strspn(line, " ");
    return line[spaces] == '^' ? spaces : 0;
}

/* Takes out of a compiler's log what the author never wrote. */
static char *tidy_log(const char *log)
{
    g_auto(GStrv) lines = g_strsplit(log, "\n", -1);
    GString *tidy = g_string_new(NULL);
    size_t shift = 0;
    for (char **line = lines; *line; line++) {
        /* A caret under the line must move left by as much as is taken out before it. */
        size_t caret = find_caret(line[1]);
        g_autofree char *shown = without_insertions(*line + shift, caret, &shift);
        if (!g_str_has_prefix(shown, "In file included from judge_driver.")) {
            g_string_append_printf(tidy, "%s\n", shown);
        }
    }
    text_replace_all(tidy, AUTHOR_NAMESPACE "::", "");
    return g_strchomp(g_string_free(tidy, FALSE));
}

typedef struct {
    const FunctionLanguage *support;
    FunctionCall call;
} DriverPlan;

static void amend_source(Source *source, const void *context)
{
    const DriverPlan *plan = context;
    plan->support->add_driver(&plan->call, source);
}

/* The time that earlier attempts took is kept. */
static Program *compile_with_driver(Box *box, CompileRequest request, DriverPlan plan,
                                    Compilation *compilation, GError **error)
{
    double earlier_ms = compilation->wall_ms;
    compilation_clear(compilation);
    request.amend = amend_source;
    request.amend_context = &plan;
    Program *program = compile_program(box, &request, compilation, error);
    compilation->wall_ms += earlier_ms;
    if (compilation->log) {
        g_autofree char *log = compilation->log;
        compilation->log = tidy_log(log);
    }
    return program;
}

/* With a bracket missing, the outline is a guess, and the error would show in the driver. */
static bool check_syntax(Box *box, const CompileRequest *request, const FunctionLookup *search,
                         Compilation *compilation, GError **error)
{
    if (search->call.outline->tokens->balanced) {
        return true;
    }
    DriverPlan plan = {search->support, search->call};
    plan.call.definition = NULL;
    g_autoptr(Program) program = compile_with_driver(box, *request, plan, compilation, error);
    compilation->ok = false;
    return program != NULL;
}

static bool refuse(const FunctionLookup *search, const char *failure, GError **error)
{
    if (!search->expected) {
        return error_source(error, "%s", failure);
    }
    g_autofree char *signature = search->support->signature(search->expected);
    return error_source(error, "%s; expected `%s`", failure, signature);
}

static bool first_error_is_in_driver(const char *log)
{
    /* The file of the first error, as gcc and javac, as rustc and as go name it. */
    static const char PLACE[] = "^(?|(.*) error: |error.*\\n *--> (.*)|(\\S+\\.go):\\d+:)";
    g_autoptr(Pattern) pattern = pattern_compile(PLACE, PATTERN_MULTILINE, NULL);
    g_autoptr(PatternMatch) match = pattern_find(pattern, log ?: "", -1);
    g_autofree char *place = match ? pattern_match_group(match, 1) : NULL;
    return place && pattern_matches("^(\\./)?judge_driver\\.", 0, place);
}

static bool may_need_namespace(const DriverPlan *plan, const char *log)
{
    return log && plan->support->has_name_clash && plan->support->has_name_clash(&plan->call, log);
}

static Program *compile_call(Box *box, const CompileRequest *request, const FunctionLookup *search,
                             Compilation *compilation, GError **error)
{
    DriverPlan plan = {search->support, search->call};
    g_autoptr(GError) cause = NULL;
    Program *program = compile_with_driver(box, *request, plan, compilation, &cause);
    if (!program && may_need_namespace(&plan, compilation->log)) {
        plan.call.in_namespace = true;
        g_clear_error(&cause);
        program = compile_with_driver(box, *request, plan, compilation, &cause);
    }
    if (!program && first_error_is_in_driver(compilation->log)) {
        refuse(search,
               plan.call.members ? "the class cannot be used as it is declared"
                                 : "the function cannot be called as it is declared",
               error);
    } else if (!program) {
        g_propagate_error(error, g_steal_pointer(&cause));
    }
    return program;
}

/* A header is not a source, so it counts as a data file, and would be copied for every test. */
static Program *without_runtime_header(Program *program)
{
    const BundleFile *header = program ? bundle_find(program->data_files, "judge_runtime.h") : NULL;
    if (header) {
        g_ptr_array_remove(program->data_files, (void *)header);
    }
    return program;
}

Program *function_compile(Box *box, const CompileRequest *request, const Description *description,
                          Mode *mode, Compilation *compilation, GError **error)
{
    g_autoptr(FunctionLookup) search =
        *mode == MODE_PROGRAM ? NULL : search_request(description, request);
    if (*mode == MODE_AUTO) {
        *mode = search && !search->is_program ? MODE_FUNCTION : MODE_PROGRAM;
    }
    if (!search || *mode == MODE_PROGRAM) {
        return compile_program(box, request, compilation, error);
    }
    if (!search->support) {
        language_list_refuse(request->language, JUDGE_ERROR_SOURCE, error);
        return NULL;
    }
    if (!check_syntax(box, request, search, compilation, error)) {
        return NULL;
    }
    if (search->failure) {
        refuse(search, search->failure, error);
        return NULL;
    }
    return without_runtime_header(compile_call(box, request, search, compilation, error));
}
