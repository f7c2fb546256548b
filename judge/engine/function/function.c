#include "engine/function/function.h"

#include "engine/function/survey.h"

bool function_check_offered(const Problem *problem, GError **error)
{
    return (problem->description && problem->description->function) ||
           error_input(error, "%s takes only whole programs: its judge.yaml names no \"function\"",
                       problem->name);
}

/* NULL if there is no function to look for, or the files are such that compiling will fail. */
static Survey *survey_request(const Description *description, const CompileRequest *request)
{
    if (!description || !description->function) {
        return NULL;
    }
    g_autoptr(Source) source = source_lay_out_with(request->language, request->files,
                                                   request->included, request->entry, NULL);
    return source ? survey_new(description, request->language, source) : NULL;
}

bool function_recognises(const Description *description, const Language *language,
                         const Bundle *files)
{
    g_autoptr(Survey) survey =
        survey_request(description, &(CompileRequest){.language = language, .files = files});
    return survey && !survey->is_program;
}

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

/* Takes out of a compiler's log what the author never wrote. */
static char *tidy_log(const char *log)
{
    g_auto(GStrv) lines = g_strsplit(log, "\n", -1);
    GString *tidy = g_string_new(NULL);
    size_t shift = 0;
    for (char **line = lines; *line; line++) {
        /* A caret under the line must move left by as much as is taken out before it. */
        size_t spaces = line[1] ? strspn(line[1], " ") : 0;
        size_t caret = line[1] && line[1][spaces] == '^' ? spaces : 0;
        g_autofree char *shown = without_insertions(*line + shift, caret, &shift);
        if (!g_str_has_prefix(shown, "In file included from judge_driver.")) {
            g_string_append_printf(tidy, "%s\n", shown);
        }
    }
    g_string_replace(tidy, SECLUDED_NAMESPACE "::", "", 0);
    return g_strchomp(g_string_free(tidy, FALSE));
}

typedef struct {
    const Dialect *dialect;
    Call call;
} Driving;

static void add_driver(Source *source, const void *context)
{
    const Driving *driving = context;
    driving->dialect->drive(&driving->call, source);
}

/* The time that earlier attempts took is kept. */
static Program *attempt(Box *box, CompileRequest request, Driving driving, Compilation *compilation,
                        GError **error)
{
    double earlier_ms = compilation->wall_ms;
    compilation_clear(compilation);
    request.amend = add_driver;
    request.amend_context = &driving;
    Program *program = compile_program(box, &request, compilation, error);
    compilation->wall_ms += earlier_ms;
    if (compilation->log) {
        g_autofree char *log = compilation->log;
        compilation->log = tidy_log(log);
    }
    return program;
}

/* With a bracket missing, the outline is a guess, and the error would show in the driver. */
static bool check_syntax(Box *box, const CompileRequest *request, const Survey *survey,
                         Compilation *compilation, GError **error)
{
    if (survey->call.outline->tokens->balanced) {
        return true;
    }
    Driving driving = {survey->dialect, survey->call};
    driving.call.definition = NULL;
    g_autoptr(Program) program = attempt(box, *request, driving, compilation, error);
    compilation->ok = false;
    return program != NULL;
}

static bool refuse(const Survey *survey, const char *fault, GError **error)
{
    g_autofree char *signature = survey->dialect->signature(survey->call.description);
    return error_source(error, "%s; expected `%s`", fault, signature);
}

static bool blames_call(const char *log)
{
    const char *error = log ? strstr(log, " error: ") : NULL;
    const char *line = error ? memrchr(log, '\n', error - log) : NULL;
    return error && g_str_has_prefix(line ? line + 1 : log, "judge_driver.");
}

static Program *compile_call(Box *box, const CompileRequest *request, const Survey *survey,
                             Compilation *compilation, GError **error)
{
    Driving driving = {survey->dialect, survey->call};
    g_autoptr(GError) cause = NULL;
    Program *program = attempt(box, *request, driving, compilation, &cause);
    if (!program && compilation->log && survey->dialect->clashes &&
        survey->dialect->clashes(&driving.call, compilation->log)) {
        driving.call.secluded = true;
        g_clear_error(&cause);
        program = attempt(box, *request, driving, compilation, &cause);
    }
    if (!program && blames_call(compilation->log)) {
        refuse(survey, "the function cannot be called as it is declared", error);
    } else if (!program) {
        g_propagate_error(error, g_steal_pointer(&cause));
    }
    return program;
}

/* The C runtime is no source by its name, and would be copied for each test as if it were data. */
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
    g_autoptr(Survey) survey = *mode == MODE_PROGRAM ? NULL : survey_request(description, request);
    if (*mode == MODE_AUTO) {
        *mode = survey && !survey->is_program ? MODE_FUNCTION : MODE_PROGRAM;
    }
    if (!survey || *mode == MODE_PROGRAM) {
        return compile_program(box, request, compilation, error);
    }
    if (!survey->dialect) {
        dialect_refuse(request->language, JUDGE_ERROR_SOURCE, error);
        return NULL;
    }
    bool callable = check_syntax(box, request, survey, compilation, error) &&
                    (!survey->fault || refuse(survey, survey->fault, error));
    return callable ? without_runtime_header(compile_call(box, request, survey, compilation, error))
                    : NULL;
}
