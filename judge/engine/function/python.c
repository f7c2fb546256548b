/* Python and PyPy. The driver runs the author's file as a module that already has the prelude. */
#include "base/file.h"
#include "engine/function/dialect.h"

FILE_EMBED(driver_python, "judge/engine/function/drivers/judge_driver.py");

/* How many values can be passed by position. */
typedef struct {
    size_t least;
    size_t most;
    bool takes_self;
} Arity;

static Arity find_arity(const Call *call)
{
    const Tokens *tokens = call->outline->tokens;
    const Definition *definition = call->definition;
    g_autoptr(GArray) formals = outline_formals(call->outline, definition);
    Arity arity = {0};
    for (size_t index = 0; index < formals->len && arity.most < G_MAXINT; index++) {
        Formal formal = g_array_index(formals, Formal, index);
        if (tokens_is(tokens, formal.tokens.first, "*")) {
            arity.most = tokens_is_word(tokens, formal.tokens.first + 1) ? G_MAXINT : arity.most;
            break;
        }
        if (!tokens_is(tokens, formal.tokens.first, "/")) {
            arity.least += !formal.optional;
            arity.most++;
        }
    }
    bool has_spare = definition->in_class && arity.least > call->description->parameters->len;
    arity.takes_self = !definition->is_static && arity.least > 0 &&
                       (has_spare || tokens_is(tokens, definition->parameters.first, "self cls"));
    return arity;
}

static bool check(const Call *call, GError **error)
{
    Arity arity = find_arity(call);
    return call->definition->opaque ||
           dialect_check_count(arity.least - arity.takes_self, arity.most - arity.takes_self,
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
        text += strncmp(text, margin, width) == 0 ? width : 0;
        const char *end = strchrnul(text, '\n');
        end += *end == '\n';
        g_string_append_len(moved, text, end - text);
        text = end;
    }
    dialect_put(source, outline->file_name, moved);
}

static void drive(const Call *call, Source *source)
{
    remove_margin(call->outline, source);
    if (!call->definition) {
        return;
    }
    const Definition *definition = call->definition;
    bool takes_self = definition->opaque ? definition->in_class : find_arity(call).takes_self;
    g_autofree char *owner = g_strconcat(definition->owner ?: "", takes_self ? "()" : "", NULL);
    g_autofree char *parameters = dialect_list_types(call->description, NULL);
    dialect_add_driver(call, source, "judge_driver.py", driver_python, owner, parameters);
}

static char *spell(Type type)
{
    static const char *const NAMES[] = {"int", "int", "float", "bool", "str"};
    return shape_nest(NAMES[type.base], type.rank, "List[", "]");
}

static char *declare(const Parameter *parameter, const char *name)
{
    g_autofree char *type = spell(parameter->type);
    return g_strdup_printf("%s: %s", name, type);
}

static char *signature(const Description *description)
{
    g_autofree char *result = spell(description->output);
    g_autofree char *parameters = dialect_join_parameters(description, declare, ", ");
    return g_strdup_printf("def %s(self, %s) -> %s", description->function, parameters, result);
}

static char *starter(const Description *description)
{
    static const char *const EMPTY[] = {"0", "0", "0.0", "False", "\"\""};
    Type output = description->output;
    g_autofree char *head = signature(description);
    return g_strdup_printf("class Solution:\n    %s:\n        return %s\n", head,
                           output.rank > 0 ? "[]" : EMPTY[output.base]);
}

const Dialect PYTHON_DIALECT = {
    .language_id = "python3",
    .syntax = SYNTAX_PYTHON,
    .outline = outline_python,
    .check = check,
    .drive = drive,
    .signature = signature,
    .starter = starter,
    .starter_name = "solution.py",
};
