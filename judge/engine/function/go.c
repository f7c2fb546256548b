/*
 * The driver is one more file of the author's package. It hands the function to a package of the
 * judge's, where none of the author's names can hide a built-in one, and which calls by reflection.
 */
#include "engine/function/go.h"

#include "base/file.h"
#include "engine/function/driver.h"
#include "engine/function/go_rust_type.h"
#include "engine/function/go_source.h"
#include "engine/function/signature.h"

FILE_EMBED(runtime_go, "judge/engine/function/drivers/judge_runtime.go");

/* Under GOPATH. */
#define RUNTIME_NAME "src/judge_runtime/judge_runtime.go"
#define KEYWORDS " chan defer fallthrough func go map range select type "

/* What a function may count on, unless its author declares the name. Go 1.21 has min and max. */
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
    {"ListNode", "type ListNode struct { Val int; Next *ListNode }\n"},
    {"TreeNode", "type TreeNode struct { Val int; Left, Right *TreeNode }\n"},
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

static bool check_result(const FunctionCall *call, GError **error)
{
    const Tokens *tokens = call->outline->tokens;
    const Description *description = call->description;
    TokenRange result = type_of_result(tokens, call->definition->result);
    if (description->is_constructor) {
        size_t name = result.first + tokens_is(tokens, result.first, "*");
        if (call->definition->owner || name + 1 != result.end ||
            !tokens_is(tokens, name, description->function)) {
            return error_source(error, "must be a plain function that returns a %s",
                                description->function);
        }
    }
    if (signature_ignores_result(description)) {
        return true;
    }
    return declared_type_check_result(go_type_read(call->outline, result, description->output),
                                      description->output, error);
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
    return check_result(call, error);
}

static void append_function_call(GString *driver, const FunctionCall *call)
{
    const Definition *definition = call->definition;
    const Description *description = call->description;
    g_autofree char *parameters = driver_list_types(description, NULL);
    if (definition->owner) {
        g_string_append_printf(driver, "\tvar judge_owner %s\n", definition->owner);
    }
    g_string_append_printf(driver, "\tjudge_runtime.Call(%s%s, \"%s\", \"%s\", \"%s\", %d)\n",
                           definition->owner ? "judge_owner." : "", definition->name,
                           definition->name, parameters,
                           value_type_text(description_result(description)),
                           description->output->kind == TYPE_VOID ? (int)description->changed : -1);
}

/* Without a constructor, the object is its type's zero value. */
static void append_method_calls(GString *driver, const FunctionCall *call)
{
    const char *class = call->description->function;
    const Definition *constructor = call->members[0].definition;
    g_autofree char *parameters = driver_list_types(call->description, NULL);
    g_autofree char *methods = driver_list_methods(call, NULL);
    g_autofree char *zero = g_strdup_printf("func() (judge_zero %s) { return }", class);
    g_string_append_printf(driver, "\tjudge_runtime.CallMethods(%s, \"%s\", \"%s\"",
                           constructor ? constructor->name : zero, parameters, methods);
    for (size_t index = FIRST_METHOD; index < call->description->members->len; index++) {
        g_string_append_printf(driver, ", (*%s).%s", class, call->members[index].definition->name);
    }
    g_string_append(driver, ")\n");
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
    g_string_append(driver, "func main() {\n");
    if (call->members) {
        append_method_calls(driver, call);
    } else {
        append_function_call(driver, call);
    }
    g_string_append(driver, "}\n");
    char *name = driver_name_beside(source->entry, "judge_driver.go");
    driver_put_file(source, name, driver);
    bundle_put_text(source->files, RUNTIME_NAME, runtime_go);
    driver_list_source(source, name);
    g_free(source->entry);
    source->entry = name;
}

static const TypeSpelling SPELLINGS[TYPE_KIND_COUNT] = {
    [TYPE_INT] = {"int", "0"},
    [TYPE_LONG] = {"int64", "0"},
    [TYPE_DOUBLE] = {"float64", "0.0"},
    [TYPE_BOOL] = {"bool", "false"},
    [TYPE_STRING] = {"string", "\"\""},
    [TYPE_ARRAY] = {"[]%", "nil"},
    [TYPE_GRID] = {"[][]%", "nil"},
    [TYPE_TEXT] = {"string", "\"\""},
    [TYPE_CHAR] = {"byte", "' '"},
    [TYPE_LIST] = {"*ListNode", "nil"},
    [TYPE_TREE] = {"*TreeNode", "nil"},
    [TYPE_ROWS] = {"[][]%", "nil"},
    [TYPE_VOID] = {"", ""},
};

static char *declare(const Parameter *parameter, const char *name)
{
    g_autofree char *type = signature_spell_type(SPELLINGS, parameter->type);
    g_autofree char *own_name = signature_avoid_keywords(name, KEYWORDS);
    return g_strdup_printf("%s %s", own_name, type);
}

/* A method's name begins with a capital, as on interview sites, so it is never a keyword. */
static char *signature(const Description *description)
{
    const char *name = description->function;
    g_autofree char *result = signature_spell_type(SPELLINGS, description->output);
    g_autofree char *parameters = signature_join_parameters(description, declare, ", ");
    if (description->is_constructor) {
        return g_strdup_printf("func Constructor(%s) %s", parameters, name);
    }
    if (description->owner) {
        return g_strchomp(g_strdup_printf("func (this *%s) %c%s(%s) %s",
                                          description->owner->function, g_ascii_toupper(*name),
                                          name + 1, parameters, result));
    }
    return g_strchomp(g_strdup_printf("func %s(%s) %s", name, parameters, result));
}

static char *define(const Description *description)
{
    g_autofree char *head = signature(description);
    if (description->is_constructor) {
        const char *class = description->function;
        return g_strdup_printf("type %s struct {\n}\n\n%s {\n\treturn %s{}\n}\n", class, head,
                               class);
    }
    if (description->output->kind == TYPE_VOID) {
        return g_strdup_printf("%s {\n}\n", head);
    }
    g_autofree char *result = signature_spell_empty_value(SPELLINGS, description->output);
    return g_strdup_printf("%s {\n\treturn %s\n}\n", head, result);
}

static char *starter(const Description *description)
{
    g_autofree char *nodes = signature_note_nodes(
        description, "// The judge defines type ListNode struct { Val int; Next *ListNode }\n",
        "// The judge defines type TreeNode struct { Val int; Left, Right *TreeNode }\n");
    g_autofree char *members = signature_join_members(description, define);
    return g_strconcat(nodes, members, NULL);
}

const FunctionLanguage GO_FUNCTIONS = {
    .language_id = "go",
    .syntax = SYNTAX_GO,
    .outline = outline_go,
    .constructor_names = "Constructor New%",
    .capitalises_methods = true,
    .check = check,
    .add_driver = add_driver,
    .signature = signature,
    .starter = starter,
    .starter_name = "solution.go",
};
