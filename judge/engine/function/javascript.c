/* A line after the author's last hands the driver the names that the module does not export. */
#include "engine/function/javascript.h"

#include "base/file.h"
#include "base/text.h"
#include "engine/function/declared_type.h"
#include "engine/function/driver.h"
#include "engine/function/signature.h"

FILE_EMBED(driver_javascript, "judge/engine/function/drivers/judge_driver.js");

/* A number holds every integer up to here. */
#define MAX_SAFE_INTEGER 9007199254740991.0L

static bool needs_bigint(const Parameter *parameter)
{
    return value_type_scalar(parameter->type)->kind == TYPE_LONG &&
           (parameter->range.least < -MAX_SAFE_INTEGER || parameter->range.most > MAX_SAFE_INTEGER);
}

/* DECLARED_UNKNOWN where there is no annotation, or one that only a type checker could follow. */
static DeclaredType read_annotation(const Outline *outline, const GArray *formals, size_t index)
{
    if (index >= formals->len) {
        return (DeclaredType){0};
    }
    TokenRange written = g_array_index(formals, OutlineParameter, index).tokens;
    if (tokens_is(outline->tokens, written.first, "...")) {
        return (DeclaredType){0};
    }
    written.first = tokens_find(outline->tokens, written, ":");
    return declared_type_read(outline, written);
}

static bool check_count(const FunctionCall *call, const GArray *formals, GError **error)
{
    if (call->definition->opaque) {
        return true;
    }
    size_t least = 0;
    size_t most = formals->len;
    for (size_t index = 0; index < formals->len; index++) {
        OutlineParameter formal = g_array_index(formals, OutlineParameter, index);
        if (tokens_is(call->outline->tokens, formal.tokens.first, "...")) {
            most = G_MAXINT;
        } else if (!formal.optional) {
            least = index + 1;
        }
    }
    return signature_check_count(least, most, call->description->parameters->len, error);
}

static bool check(const FunctionCall *call, GError **error)
{
    const Outline *outline = call->outline;
    const Description *description = call->description;
    g_autoptr(GArray) formals = outline_parameters(outline, call->definition);
    if (!check_count(call, formals, error)) {
        return false;
    }
    for (size_t index = 0; index < description->parameters->len; index++) {
        DeclaredType declared = read_annotation(outline, formals, index);
        if (declared.scalar.kind != DECLARED_UNKNOWN &&
            !declared_type_check_parameter(
                outline, g_array_index(formals, OutlineParameter, index).tokens, declared,
                description_parameter(description, index), error)) {
            return false;
        }
    }
    DeclaredType result = declared_type_read(outline, call->definition->result);
    if (result.scalar.kind == DECLARED_UNKNOWN || signature_ignores_result(description)) {
        return true;
    }
    return declared_type_check_result(result, description->output, error);
}

static char *list_types(const FunctionCall *call)
{
    const Description *description = call->description;
    g_autoptr(GArray) formals =
        outline_parameters(call->outline, call->definition ?: &(Definition){0});
    g_autofree bool *as_bigint = g_new(bool, description->parameters->len);
    for (size_t index = 0; index < description->parameters->len; index++) {
        as_bigint[index] =
            needs_bigint(description_parameter(description, index)) ||
            read_annotation(call->outline, formals, index).scalar.kind == DECLARED_BIGINT;
    }
    return driver_list_types(description, as_bigint);
}

static void add_driver(const FunctionCall *call, Source *source)
{
    const Definition *definition = call->definition;
    if (!definition) {
        return;
    }
    const char *name =
        call->members ? call->description->function : (definition->owner ?: definition->name);
    GString *text = g_string_new(call->outline->tokens->text);
    if (*name) {
        g_string_append_printf(
            text, "\n;globalThis.judgeFound = typeof %s === \"undefined\" ? undefined : %s;\n",
            name, name);
    }
    g_string_append(text, "\n;globalThis.judgeNodes = { ListNode, TreeNode };\n");
    driver_put_file(source, call->outline->file_name, text);
    g_autofree char *parameters = list_types(call->members ?: call);
    g_autofree char *methods = driver_list_methods(call, list_types);
    g_autoptr(GString) template = g_string_new(driver_javascript);
    text_replace_all(template, "{{methods}}", methods);
    driver_add(call, source, "judge_driver.cjs", template->str, definition->owner, parameters);
}

static const TypeSpelling SPELLINGS[TYPE_KIND_COUNT] = {
    [TYPE_INT] = {"number", "0"},
    [TYPE_LONG] = {"number", "0"},
    [TYPE_DOUBLE] = {"number", "0"},
    [TYPE_BOOL] = {"boolean", "false"},
    [TYPE_STRING] = {"string", "\"\""},
    [TYPE_ARRAY] = {"%[]", "[]"},
    [TYPE_GRID] = {"%[][]", "[]"},
    [TYPE_TEXT] = {"string", "\"\""},
    [TYPE_CHAR] = {"string", "\" \""},
    [TYPE_LIST] = {"ListNode | null", "null"},
    [TYPE_TREE] = {"TreeNode | null", "null"},
    [TYPE_ROWS] = {"%[][]", "[]"},
    [TYPE_VOID] = {"void", ""},
};

static char *spell(const ValueType *type, bool as_bigint)
{
    TypeSpelling spellings[TYPE_KIND_COUNT];
    memcpy(spellings, SPELLINGS, sizeof spellings);
    if (as_bigint) {
        spellings[TYPE_LONG].type = "bigint";
    }
    if (type->element && type->element->element) {
        spellings[TYPE_ARRAY].type = "Array<%>";
    }
    return signature_spell_type(spellings, type);
}

/* A long result is taken to need a bigint only if some parameter does. */
static bool returns_bigint(const Description *description)
{
    for (size_t index = 0; index < description->parameters->len; index++) {
        if (needs_bigint(description_parameter(description, index))) {
            return value_type_scalar(description->output)->kind == TYPE_LONG;
        }
    }
    return false;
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

/* What comes before the parameters. */
static char *spell_head(const Description *description)
{
    if (description->is_constructor) {
        return g_strdup("constructor");
    }
    return g_strconcat(description->owner ? "" : "function ", description->function, NULL);
}

static char *javascript_signature(const Description *description)
{
    g_autofree char *head = spell_head(description);
    g_autofree char *parameters = signature_join_parameters(description, declare_plain, ", ");
    return g_strdup_printf("%s(%s)", head, parameters);
}

static char *typescript_signature(const Description *description)
{
    g_autofree char *head = spell_head(description);
    g_autofree char *result = spell(description->output, returns_bigint(description));
    g_autofree char *parameters = signature_join_parameters(description, declare_typed, ", ");
    if (description->is_constructor) {
        return g_strdup_printf("%s(%s)", head, parameters);
    }
    return g_strdup_printf("%s(%s): %s", head, parameters, result);
}

static const char *empty_result(const Description *description)
{
    if (description->output->kind == TYPE_LONG && returns_bigint(description)) {
        return "0n";
    }
    return SPELLINGS[description->output->kind].empty_value;
}

/* A method is indented, as it stands in its class. */
static char *define(const Description *description, const char *head)
{
    const char *result = empty_result(description);
    GString *text = g_string_new(head);
    g_string_append(text, " {\n");
    if (*result) {
        g_string_append_printf(text, "    return %s;\n", result);
    }
    g_string_append_c(text, '}');
    if (description->owner) {
        text_replace_all(g_string_prepend(text, "    "), "\n", "\n    ");
    }
    return g_string_free(g_string_append_c(text, '\n'), FALSE);
}

static char *javascript_define(const Description *description)
{
    g_autofree char *result = spell(description->output, returns_bigint(description));
    g_autofree char *parameters = signature_join_parameters(description, declare_in_comment, "");
    g_autofree char *signature = javascript_signature(description);
    g_autofree char *returns =
        description->is_constructor ? g_strdup("") : g_strdup_printf(" * @return {%s}\n", result);
    if (!*parameters && !*returns) {
        return define(description, signature);
    }
    g_autofree char *head = g_strdup_printf("/**\n%s%s */\n%s", parameters, returns, signature);
    return define(description, head);
}

static char *typescript_define(const Description *description)
{
    g_autofree char *head = typescript_signature(description);
    return define(description, head);
}

static char *starter(const Description *description,
                     char *(*define_member)(const Description *member))
{
    g_autofree char *nodes = signature_note_nodes(
        description,
        "// The judge defines ListNode(val = 0, next = null), with those two fields.\n",
        "// The judge defines TreeNode(val = 0, left = null, right = null), with those three "
        "fields.\n");
    g_autofree char *members = signature_join_members(description, define_member);
    if (!description->members) {
        return g_strconcat(nodes, members, NULL);
    }
    return g_strdup_printf("%sclass %s {\n%s}\n", nodes, description->function, members);
}

static char *javascript_starter(const Description *description)
{
    return starter(description, javascript_define);
}

static char *typescript_starter(const Description *description)
{
    return starter(description, typescript_define);
}

const FunctionLanguage JAVASCRIPT_FUNCTIONS = {
    .language_id = "javascript",
    .syntax = SYNTAX_JAVASCRIPT,
    .outline = outline_javascript,
    .constructor_names = "constructor %",
    .check = check,
    .add_driver = add_driver,
    .signature = javascript_signature,
    .starter = javascript_starter,
    .starter_name = "solution.js",
};

const FunctionLanguage TYPESCRIPT_FUNCTIONS = {
    .language_id = "typescript",
    .syntax = SYNTAX_JAVASCRIPT,
    .outline = outline_javascript,
    .constructor_names = "constructor %",
    .check = check,
    .add_driver = add_driver,
    .signature = typescript_signature,
    .starter = typescript_starter,
    .starter_name = "solution.ts",
};
