/*
 * The driver is one more file of the author's package. It hands the function to a package of the
 * judge's, where none of the author's names can hide a built-in one, and which calls by reflection.
 */
#include "engine/function/go.h"

#include "base/file.h"
#include "base/words.h"
#include "engine/function/driver.h"
#include "engine/function/go_rust_type.h"
#include "engine/function/go_source.h"
#include "engine/function/signature.h"

FILE_EMBED(runtime_go, "judge/engine/function/drivers/judge_runtime.go");

/* Under GOPATH. */
#define RUNTIME_NAME "src/judge_runtime/judge_runtime.go"
#define KEYWORDS " chan defer fallthrough func go map range select type "

/* What a function may count on, unless its author declares the name. Go has these from 1.21 on. */
static const struct {
    const char *name;
    const char *declaration;
} PRELUDE[] = {
    {"min", "func min[T judge_runtime.Ordered](first T, rest ...T) T {\n"
            "\tfor _, next := range rest { if next < first { first = next } }\n"
            "\treturn first\n}\n"},
    {"max", "func max[T judge_runtime.Ordered](first T, rest ...T) T {\n"
            "\tfor _, next := range rest { if next > first { first = next } }\n"
            "\treturn first\n}\n"},
};

/* Without the name that comes before it, if one does. */
static TokenRange type_in(const Tokens *tokens, TokenRange written)
{
    bool has_name = written.end > written.first + 1 && tokens_is_word(tokens, written.first);
    return (TokenRange){written.first + has_name, written.end};
}

/* In `a, b int`, the first takes its type from the second. */
static TokenRange type_of_parameter(const Tokens *tokens, const GArray *formals, size_t index)
{
    for (size_t later = index; later < formals->len; later++) {
        TokenRange written = g_array_index(formals, OutlineParameter, later).tokens;
        TokenRange type = type_in(tokens, written);
        if (type.first > written.first) {
            return type;
        }
    }
    return g_array_index(formals, OutlineParameter, index).tokens;
}

static TokenRange type_of_result(const Tokens *tokens, TokenRange written)
{
    if (written.first < written.end && tokens_is(tokens, written.first, "(")) {
        return type_in(tokens, tokens_inside(tokens, written.first));
    }
    return written;
}

static bool check(const FunctionCall *call, GError **error)
{
    const Outline *outline = call->outline;
    const Description *description = call->description;
    g_autoptr(GArray) formals = outline_parameters(outline, call->definition);
    if (!signature_check_count(formals->len, formals->len, description->parameters->len, error)) {
        return false;
    }
    for (size_t index = 0; index < formals->len; index++) {
        const Parameter *parameter = description_parameter(description, index);
        TokenRange written = g_array_index(formals, OutlineParameter, index).tokens;
        TokenRange type = type_of_parameter(outline->tokens, formals, index);
        DeclaredType declared = go_type_read(outline, type, parameter->type);
        if (!declared_type_check_parameter(outline, written, declared, parameter, error)) {
            return false;
        }
    }
    TokenRange result = type_of_result(outline->tokens, call->definition->result);
    return declared_type_check_result(go_type_read(outline, result, description->output),
                                      description->output, error);
}

static void append_main(GString *driver, const FunctionCall *call)
{
    const Definition *definition = call->definition;
    g_autofree char *parameters = driver_list_types(call->description, NULL);
    g_string_append(driver, "func main() {\n");
    if (definition->owner) {
        g_string_append_printf(driver, "\tvar judge_owner %s\n", definition->owner);
    }
    g_string_append_printf(driver, "\tjudge_runtime.Call(%s%s, \"%s\", \"%s\", \"%s\")\n}\n",
                           definition->owner ? "judge_owner." : "", definition->name,
                           definition->name, parameters,
                           value_type_text(call->description->output));
}

/* Of Outline: every file of the main package. */
static GPtrArray *outline_sources(const Source *source)
{
    GPtrArray *outlines = g_ptr_array_new_with_free_func((GDestroyNotify)outline_free);
    for (char **name = source->sources; *name; name++) {
        const char *file_name = *name + (g_str_has_prefix(*name, "./") ? strlen("./") : 0);
        const BundleFile *file = bundle_find(source->files, file_name);
        Outline *outline = outline_new(file->name, file->content, SYNTAX_GO);
        outline_go(outline);
        g_ptr_array_add(outlines, outline);
    }
    return outlines;
}

static bool any_declares(const GPtrArray *outlines, const char *name)
{
    for (size_t index = 0; index < outlines->len; index++) {
        if (go_source_declares(outlines->pdata[index], name)) {
            return true;
        }
    }
    return false;
}

static void add_driver(const FunctionCall *call, Source *source)
{
    g_autoptr(GPtrArray) outlines = outline_sources(source);
    for (size_t index = 0; index < outlines->len; index++) {
        const Outline *outline = outlines->pdata[index];
        driver_put_file(source, outline->file_name, go_source_complete(outline));
    }
    if (!call->definition) {
        return;
    }
    GString *driver = g_string_new("package main\nimport \"judge_runtime\"\n");
    for (size_t index = 0; index < G_N_ELEMENTS(PRELUDE); index++) {
        if (!any_declares(outlines, PRELUDE[index].name)) {
            g_string_append(driver, PRELUDE[index].declaration);
        }
    }
    append_main(driver, call);
    char *name = driver_name_beside(source->entry, "judge_driver.go");
    driver_put_file(source, name, driver);
    bundle_put_text(source->files, RUNTIME_NAME, runtime_go);
    g_auto(GStrv) authors = source->sources;
    source->sources = words_concat(authors, (char *[]){name, NULL});
    g_free(source->entry);
    source->entry = name;
}

static const TypeSpelling SPELLINGS[TYPE_KIND_COUNT] = {
    [TYPE_INT] = {"int", "0"},          [TYPE_LONG] = {"int64", "0"},
    [TYPE_DOUBLE] = {"float64", "0.0"}, [TYPE_BOOL] = {"bool", "false"},
    [TYPE_STRING] = {"string", "\"\""}, [TYPE_ARRAY] = {"[]%", "nil"},
    [TYPE_GRID] = {"[][]%", "nil"},
};

static char *declare(const Parameter *parameter, const char *name)
{
    g_autofree char *type = signature_spell_type(SPELLINGS, parameter->type);
    g_autofree char *own_name = signature_avoid_keywords(name, KEYWORDS);
    return g_strdup_printf("%s %s", own_name, type);
}

static char *signature(const Description *description)
{
    g_autofree char *result = signature_spell_type(SPELLINGS, description->output);
    g_autofree char *parameters = signature_join_parameters(description, declare, ", ");
    return g_strdup_printf("func %s(%s) %s", description->function, parameters, result);
}

static char *starter(const Description *description)
{
    g_autofree char *head = signature(description);
    g_autofree char *result = signature_spell_empty_value(SPELLINGS, description->output);
    return g_strdup_printf("%s {\n\treturn %s\n}\n", head, result);
}

const FunctionLanguage GO_FUNCTIONS = {
    .language_id = "go",
    .syntax = SYNTAX_GO,
    .outline = outline_go,
    .check = check,
    .add_driver = add_driver,
    .signature = signature,
    .starter = starter,
    .starter_name = "solution.go",
};
