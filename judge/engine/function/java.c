/*
 * Java. Imports, and a class around bare methods, go into lines that the author's file already
 * has. The driver calls by reflection, which reaches a private method too.
 */
#include "base/file.h"
#include "engine/function/dialect.h"

FILE_EMBED(driver_java, "judge/engine/function/drivers/JudgeDriver.java");

#define DRIVER_NAME "JudgeDriver.java"
#define IMPORTS                                                                    \
    "import java.util.*; import java.util.function.*; import java.util.stream.*; " \
    "import java.math.*;"

static bool check(const Call *call, GError **error)
{
    const Outline *outline = call->outline;
    const Description *description = call->description;
    g_autoptr(GArray) formals = outline_formals(outline, call->definition);
    if (!dialect_check_count(formals->len, formals->len, description->parameters->len, error)) {
        return false;
    }
    for (size_t index = 0; index < formals->len; index++) {
        Stretch written = g_array_index(formals, Formal, index).tokens;
        if (!shape_check_parameter(outline, written, shape_read(outline, written),
                                   description_parameter(description, index), error)) {
            return false;
        }
    }
    return shape_check_result(shape_read(outline, call->definition->result), description->output,
                              error);
}

/* The index after the statements, from `index` on, that begin with `keyword`. */
static size_t past_statements(const Tokens *tokens, size_t index, const char *keyword)
{
    while (tokens_is(tokens, index, keyword)) {
        index = tokens_find(tokens, (Stretch){index, tokens->count}, ";") + 1;
    }
    return MIN(index, tokens->count);
}

/* A stray brace makes methods look bare, which those after a class's end most likely are not. */
static bool has_bare_method(const Outline *outline)
{
    for (size_t index = 0; index < outline->definitions->len; index++) {
        const Definition *definition = outline_definition(outline, index);
        const Tokens *tokens = outline->tokens;
        if (!definition->owner && !tokens_is(tokens, definition->place - 1, "record")) {
            return true;
        }
        if (!tokens->balanced) {
            return false;
        }
    }
    return false;
}

/* The author's text, copied up to each place where something is put in. */
typedef struct {
    const Tokens *tokens;
    GString *text;
    size_t copied;
} Copy;

static void insert_before(Copy *copy, size_t index, const char *addition)
{
    Token last = tokens_at(copy->tokens, copy->tokens->count - 1);
    size_t offset = index < copy->tokens->count ? tokens_at(copy->tokens, index).offset
                                                : last.offset + last.length;
    g_string_append_len(copy->text, copy->tokens->text + copy->copied, offset - copy->copied);
    g_string_append_printf(copy->text, INSERTED_OPEN "%s" INSERTED_CLOSE, addition);
    copy->copied = offset;
}

/* The author's classes become members, and must stay within reach of static methods. */
static void enclose(Copy *copy, size_t first)
{
    const Tokens *tokens = copy->tokens;
    bool is_static = false;
    insert_before(copy, first, "class Solution {");
    for (size_t index = first; index < tokens->count; index = tokens_after(tokens, index)) {
        if (tokens_is(tokens, index, "class") && !is_static && !tokens_is(tokens, index - 1, ".")) {
            insert_before(copy, index, "static");
        }
        is_static =
            tokens_is(tokens, index, "static") || (is_static && tokens_is_word(tokens, index));
    }
    insert_before(copy, tokens->count, "}");
}

static char *name_class(const Call *call, size_t after_package, bool enclosed)
{
    const char *owner = call->definition->owner;
    GString *name = g_string_new(NULL);
    for (size_t index = 1; index < after_package; index++) {
        g_autofree char *part = tokens_text(call->outline->tokens, index);
        g_string_append(name, index + 1 < after_package ? part : ".");
    }
    g_string_append_printf(name, "%s%s%s", enclosed ? "Solution" : "", enclosed && owner ? "$" : "",
                           owner ?: "");
    return g_string_free(name, FALSE);
}

static void drive(const Call *call, Source *source)
{
    const Tokens *tokens = call->outline->tokens;
    size_t after_package = past_statements(tokens, 0, "package");
    bool enclosed = has_bare_method(call->outline);
    Copy copy = {tokens, g_string_new(NULL), 0};
    insert_before(&copy, after_package, IMPORTS);
    if (enclosed) {
        enclose(&copy, past_statements(tokens, after_package, "import"));
    }
    dialect_put(source, call->outline->file_name,
                g_string_append(copy.text, tokens->text + copy.copied));
    if (!call->definition) {
        return;
    }
    g_autofree char *class = name_class(call, after_package, enclosed);
    g_autofree char *parameters = dialect_list_types(call->description, NULL);
    dialect_add_driver(call, source, DRIVER_NAME, driver_java, class, parameters);
    size_t count = g_strv_length(source->sources);
    source->sources = g_renew(char *, source->sources, count + 2);
    source->sources[count] = g_strdup(DRIVER_NAME);
    source->sources[count + 1] = NULL;
}

static const char *const TYPE_NAMES[] = {"int", "long", "double", "boolean", "String"};

static char *spell(Type type)
{
    return shape_nest(TYPE_NAMES[type.base], type.rank, "", "[]");
}

static char *declare(const Parameter *parameter, const char *name)
{
    g_autofree char *type = spell(parameter->type);
    return g_strdup_printf("%s %s", type, name);
}

static char *signature(const Description *description)
{
    g_autofree char *result = spell(description->output);
    g_autofree char *parameters = dialect_join_parameters(description, declare, ", ");
    return g_strdup_printf("public %s %s(%s)", result, description->function, parameters);
}

static char *starter(const Description *description)
{
    static const char *const EMPTY[] = {"0", "0", "0.0", "false", "\"\""};
    Type output = description->output;
    g_autofree char *head = signature(description);
    g_autofree char *sized = shape_nest(TYPE_NAMES[output.base], output.rank, "", "[0]");
    g_autofree char *array = g_strconcat("new ", sized, NULL);
    return g_strdup_printf("class Solution {\n    %s {\n        return %s;\n    }\n}\n", head,
                           output.rank > 0 ? array : EMPTY[output.base]);
}

const Dialect JAVA_DIALECT = {
    .language_id = "java",
    .syntax = SYNTAX_JAVA,
    .outline = outline_java,
    .check = check,
    .drive = drive,
    .signature = signature,
    .starter = starter,
    .starter_name = "Solution.java",
};
