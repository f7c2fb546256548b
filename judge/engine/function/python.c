/* The driver runs the author's file as a module that already has the prelude. */
#include "engine/function/python.h"

#include "base/file.h"
#include "engine/function/driver.h"
#include "engine/function/signature.h"

FILE_EMBED(driver_python, "judge/engine/function/drivers/judge_driver.py");

/* How many values can be passed by position. */
typedef struct {
    size_t least;
    size_t most;
    bool takes_self;
} PythonArity;

static PythonArity find_arity(const FunctionCall *call)
{
    const Tokens *tokens = call->outline->tokens;
    const Definition *definition = call->definition;
    g_autoptr(GArray) formals = outline_parameters(call->outline, definition);
    PythonArity arity = {0};
    for (size_t index = 0; index < formals->len; index++) {
        OutlineParameter formal = g_array_index(formals, OutlineParameter, index);
        if (tokens_is(tokens, formal.tokens.first, "*")) {
            /* `*args` takes any number. After it, or a bare `*`, nothing goes by position. */
            if (tokens_is_word(tokens, formal.tokens.first + 1)) {
                arity.most = G_MAXINT;
            }
            break;
        }
        if (!tokens_is(tokens, formal.tokens.first, "/")) {
            arity.least += !formal.optional;
            arity.most++;
        }
    }
    if (definition->is_static || arity.least == 0) {
        return arity;
    }
    /* A method's first parameter may have any name, if it is one more than the input has. */
    bool has_spare = definition->in_class && arity.least > call->description->parameters->len;
    arity.takes_self = has_spare || tokens_is(tokens, definition->parameters.first, "self cls");
    return arity;
}

static bool check(const FunctionCall *call, GError **error)
{
    if (call->definition->opaque) {
        return true;
    }
    PythonArity arity = find_arity(call);
    if (call->description->owner && !arity.takes_self && !call->definition->is_static &&
        arity.most != G_MAXINT && arity.most <= call->description->parameters->len) {
        return error_source(error, "has too few parameters; the first is self");
    }
    return signature_check_count(arity.least - arity.takes_self, arity.most - arity.takes_self,
                                 call->description->parameters->len, error);
}

/* A method that is copied without its class comes with its indentation. */
static void remove_margin(const Outline *outline, Source *source)
{
    const char *text = outline->tokens->text;
    const char *first = text + tokens_at(outline->tokens, 0).offset;
    const char *margin = first;
    while (margin > text && (margin[-1] == ' ' || margin[-1] == '\t')) {
        margin--;
    }
    size_t width = first - margin;
    GString *moved = g_string_new(NULL);
    while (*text) {
        if (strncmp(text, margin, width) == 0) {
            text += width;
        }
        const char *end = strchrnul(text, '\n');
        end += *end == '\n';
        g_string_append_len(moved, text, end - text);
        text = end;
    }
    driver_put_file(source, outline->file_name, moved);
}

static void add_driver(const FunctionCall *call, Source *source)
{
    remove_margin(call->outline, source);
    if (!call->definition) {
        return;
    }
    const Definition *definition = call->definition;
    bool takes_self = definition->opaque ? definition->in_class : find_arity(call).takes_self;
    g_autofree char *owner = g_strconcat(definition->owner ?: "", takes_self ? "()" : "", NULL);
    g_autofree char *parameters = driver_list_types(call->description, NULL);
    driver_add(call, source, "judge_driver.py", driver_python, owner, parameters);
}

static const TypeSpelling SPELLINGS[TYPE_KIND_COUNT] = {
    [TYPE_INT] = {"int", "0"},
    [TYPE_LONG] = {"int", "0"},
    [TYPE_DOUBLE] = {"float", "0.0"},
    [TYPE_BOOL] = {"bool", "False"},
    [TYPE_STRING] = {"str", "\"\""},
    [TYPE_ARRAY] = {"list[%]", "[]"},
    [TYPE_GRID] = {"list[list[%]]", "[]"},
    [TYPE_TEXT] = {"str", "\"\""},
    [TYPE_CHAR] = {"str", "\" \""},
    [TYPE_LIST] = {"\"ListNode | None\"", "None"},
    [TYPE_TREE] = {"\"TreeNode | None\"", "None"},
    [TYPE_ROWS] = {"list[list[%]]", "[]"},
    [TYPE_VOID] = {"None", ""},
};

static char *declare(const Parameter *parameter, const char *name)
{
    g_autofree char *type = signature_spell_type(SPELLINGS, parameter->type);
    return g_strdup_printf("%s: %s", name, type);
}

static char *signature(const Description *description)
{
    g_autofree char *result = signature_spell_type(SPELLINGS, description->output);
    g_autofree char *parameters = signature_join_parameters(description, declare, ", ");
    const char *name = description->is_constructor ? "__init__" : description->function;
    return g_strdup_printf("def %s(self%s%s) -> %s", name, *parameters ? ", " : "", parameters,
                           result);
}

static char *define(const Description *description)
{
    g_autofree char *head = signature(description);
    g_autofree char *result = signature_spell_empty_value(SPELLINGS, description->output);
    return g_strdup_printf("    %s:\n        %s%s\n", head, *result ? "return " : "pass", result);
}

static char *starter(const Description *description)
{
    g_autofree char *nodes = signature_note_nodes(
        description, "# The judge defines ListNode(val=0, next=None), with those two fields.\n",
        "# The judge defines TreeNode(val=0, left=None, right=None), with those three fields.\n");
    g_autofree char *members = signature_join_members(description, define);
    return g_strdup_printf("%sclass %s:\n%s", nodes, signature_class_name(description), members);
}

const FunctionLanguage PYTHON_FUNCTIONS = {
    .language_id = "python3",
    .syntax = SYNTAX_PYTHON,
    .outline = outline_python,
    .constructor_names = "__init__",
    .check = check,
    .add_driver = add_driver,
    .signature = signature,
    .starter = starter,
    .starter_name = "solution.py",
};
