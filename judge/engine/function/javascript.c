/*
 * JavaScript and TypeScript. A line after the author's last hands the driver the names that the
 * module does not export.
 */
#include "base/file.h"
#include "engine/function/dialect.h"

FILE_EMBED(driver_javascript, "judge/engine/function/drivers/judge_driver.js");

/* A number holds every integer up to here. */
#define MAX_SAFE_INTEGER 9007199254740991.0L

static bool needs_bigint(const Parameter *parameter)
{
    return parameter->type.base == BASE_LONG &&
           (parameter->range.least < -MAX_SAFE_INTEGER || parameter->range.most > MAX_SAFE_INTEGER);
}

/* KIND_UNKNOWN where there is no annotation, or one that only a type checker could follow. */
static Shape read_annotation(const Outline *outline, const GArray *formals, size_t index)
{
    Stretch written =
        index < formals->len ? g_array_index(formals, Formal, index).tokens : (Stretch){0};
    if (tokens_is(outline->tokens, written.first, "...")) {
        return (Shape){0};
    }
    written.first = tokens_find(outline->tokens, written, ":");
    return shape_read(outline, written);
}

static bool check_count(const Call *call, const GArray *formals, GError **error)
{
    size_t least = 0;
    size_t most = formals->len;
    for (size_t index = 0; index < formals->len; index++) {
        Formal formal = g_array_index(formals, Formal, index);
        bool is_rest = tokens_is(call->outline->tokens, formal.tokens.first, "...");
        least = formal.optional || is_rest ? least : index + 1;
        most = is_rest ? G_MAXINT : most;
    }
    return call->definition->opaque ||
           dialect_check_count(least, most, call->description->parameters->len, error);
}

static bool check(const Call *call, GError **error)
{
    const Outline *outline = call->outline;
    const Description *description = call->description;
    g_autoptr(GArray) formals = outline_formals(outline, call->definition);
    if (!check_count(call, formals, error)) {
        return false;
    }
    for (size_t index = 0; index < description->parameters->len; index++) {
        Shape shape = read_annotation(outline, formals, index);
        if (shape.scalar.kind != KIND_UNKNOWN &&
            !shape_check_parameter(outline, g_array_index(formals, Formal, index).tokens, shape,
                                   description_parameter(description, index), error)) {
            return false;
        }
    }
    Shape result = shape_read(outline, call->definition->result);
    return result.scalar.kind == KIND_UNKNOWN ||
           shape_check_result(result, description->output, error);
}

static void drive(const Call *call, Source *source)
{
    const Definition *definition = call->definition;
    if (!definition) {
        return;
    }
    const Description *description = call->description;
    g_autoptr(GArray) formals = outline_formals(call->outline, definition);
    g_autofree bool *big = g_new(bool, description->parameters->len);
    for (size_t index = 0; index < description->parameters->len; index++) {
        big[index] = needs_bigint(description_parameter(description, index)) ||
                     read_annotation(call->outline, formals, index).scalar.kind == KIND_BIGINT;
    }
    const char *name = definition->owner ?: definition->name;
    GString *text = g_string_new(call->outline->tokens->text);
    if (*name) {
        g_string_append_printf(
            text, "\n;globalThis.judgeFound = typeof %s === \"undefined\" ? undefined : %s;\n",
            name, name);
    }
    dialect_put(source, call->outline->file_name, text);
    g_autofree char *parameters = dialect_list_types(description, big);
    dialect_add_driver(call, source, "judge_driver.cjs", driver_javascript, definition->owner,
                       parameters);
}

static char *spell(Type type, bool big)
{
    static const char *const NAMES[] = {"number", "number", "number", "boolean", "string"};
    return shape_nest(big ? "bigint" : NAMES[type.base], type.rank, "", "[]");
}

static bool returns_bigint(const Description *description)
{
    bool takes_one = false;
    for (size_t index = 0; index < description->parameters->len; index++) {
        takes_one = takes_one || needs_bigint(description_parameter(description, index));
    }
    return takes_one && description->output.base == BASE_LONG;
}

static char *declare_plain(const Parameter *parameter G_GNUC_UNUSED, const char *name)
{
    return g_strdup(name);
}

static char *declare_typed(const Parameter *parameter, const char *name)
{
    g_autofree char *type = spell(parameter->type, needs_bigint(parameter));
    return g_strdup_printf("%s: %s", name, type);
}

static char *declare_in_comment(const Parameter *parameter, const char *name)
{
    g_autofree char *type = spell(parameter->type, needs_bigint(parameter));
    return g_strdup_printf(" * @param {%s} %s\n", type, name);
}

static char *javascript_signature(const Description *description)
{
    g_autofree char *parameters = dialect_join_parameters(description, declare_plain, ", ");
    return g_strdup_printf("function %s(%s)", description->function, parameters);
}

static char *typescript_signature(const Description *description)
{
    g_autofree char *result = spell(description->output, returns_bigint(description));
    g_autofree char *parameters = dialect_join_parameters(description, declare_typed, ", ");
    return g_strdup_printf("function %s(%s): %s", description->function, parameters, result);
}

static const char *empty_result(const Description *description)
{
    static const char *const EMPTY[] = {"0", "0", "0", "false", "\"\""};
    if (description->output.rank > 0) {
        return "[]";
    }
    return returns_bigint(description) ? "0n" : EMPTY[description->output.base];
}

static char *javascript_starter(const Description *description)
{
    g_autofree char *result = spell(description->output, returns_bigint(description));
    g_autofree char *parameters = dialect_join_parameters(description, declare_in_comment, "");
    g_autofree char *head = javascript_signature(description);
    return g_strdup_printf("/**\n%s * @return {%s}\n */\n%s {\n    return %s;\n}\n", parameters,
                           result, head, empty_result(description));
}

static char *typescript_starter(const Description *description)
{
    g_autofree char *head = typescript_signature(description);
    return g_strdup_printf("%s {\n    return %s;\n}\n", head, empty_result(description));
}

const Dialect JAVASCRIPT_DIALECT = {
    .language_id = "javascript",
    .syntax = SYNTAX_JAVASCRIPT,
    .outline = outline_javascript,
    .check = check,
    .drive = drive,
    .signature = javascript_signature,
    .starter = javascript_starter,
    .starter_name = "solution.js",
};

const Dialect TYPESCRIPT_DIALECT = {
    .language_id = "typescript",
    .syntax = SYNTAX_JAVASCRIPT,
    .outline = outline_javascript,
    .check = check,
    .drive = drive,
    .signature = typescript_signature,
    .starter = typescript_starter,
    .starter_name = "solution.ts",
};
