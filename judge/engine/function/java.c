/*
 * Imports, and a class around bare methods, go into lines that the author's file already
 * has. The driver calls by reflection, which reaches a private method too.
 */
#include "engine/function/java.h"

#include "base/file.h"
#include "engine/function/declared_type.h"
#include "engine/function/driver.h"
#include "engine/function/signature.h"

FILE_EMBED(driver_java, "judge/engine/function/drivers/JudgeDriver.java");
FILE_EMBED(input_java, "judge/engine/function/drivers/JudgeInput.java");
FILE_EMBED(nodes_java, "judge/engine/function/drivers/JudgeNodes.java");
FILE_EMBED(output_java, "judge/engine/function/drivers/JudgeOutput.java");
FILE_EMBED(list_node_java, "judge/engine/function/drivers/ListNode.java");
FILE_EMBED(tree_node_java, "judge/engine/function/drivers/TreeNode.java");

#define DRIVER_NAME "JudgeDriver.java"
#define IMPORTS                                                                    \
    "import java.util.*; import java.util.function.*; import java.util.stream.*; " \
    "import java.math.*;"

static bool check(const FunctionCall *call, GError **error)
{
    const Outline *outline = call->outline;
    const Description *description = call->description;
    g_autoptr(GArray) formals = outline_parameters(outline, call->definition);
    if (!signature_check_count(formals->len, formals->len, description->parameters->len, error)) {
        return false;
    }
    for (size_t index = 0; index < formals->len; index++) {
        TokenRange written = g_array_index(formals, OutlineParameter, index).tokens;
        if (!declared_type_check_parameter(outline, written, declared_type_read(outline, written),
                                           description_parameter(description, index), error)) {
            return false;
        }
    }
    if (signature_ignores_result(description)) {
        return true;
    }
    return declared_type_check_result(declared_type_read(outline, call->definition->result),
                                      description->output, error);
}

/* The index after the statements, from `index` on, that begin with `keyword`. */
static size_t past_statements(const Tokens *tokens, size_t index, const char *keyword)
{
    while (tokens_is(tokens, index, keyword)) {
        index = tokens_find(tokens, (TokenRange){index, tokens->count}, ";") + 1;
    }
    return MIN(index, tokens->count);
}

/*
 * Whether a method stands outside any class. With a stray closing brace, the later methods of a
 * class seem to, so only the first definition counts then.
 */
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
} EditedSource;

static void insert_before(EditedSource *edited, size_t index, const char *addition)
{
    Token last = tokens_at(edited->tokens, edited->tokens->count - 1);
    size_t offset = index < edited->tokens->count ? tokens_at(edited->tokens, index).offset
                                                  : last.offset + last.length;
    g_string_append_len(edited->text, edited->tokens->text + edited->copied,
                        offset - edited->copied);
    g_string_append_printf(edited->text, INSERTED_OPEN "%s" INSERTED_CLOSE, addition);
    edited->copied = offset;
}

/* Wraps all in `class Solution`. The author's classes become static, so any method can use them. */
static void wrap_in_class(EditedSource *edited, size_t first)
{
    const Tokens *tokens = edited->tokens;
    bool is_static = false;
    insert_before(edited, first, "class Solution {");
    for (size_t index = first; index < tokens->count; index = tokens_after(tokens, index)) {
        if (tokens_is(tokens, index, "class") && !is_static && !tokens_is(tokens, index - 1, ".")) {
            insert_before(edited, index, "static");
        }
        /* `static` holds through the other modifiers that follow it. */
        if (tokens_is(tokens, index, "static")) {
            is_static = true;
        } else if (!tokens_is_word(tokens, index)) {
            is_static = false;
        }
    }
    insert_before(edited, tokens->count, "}");
}

/* "a.b" for `package a.b;`, which ends before the token `after_package`. It may be empty. */
static char *package_name(const Tokens *tokens, size_t after_package)
{
    GString *name = g_string_new(NULL);
    for (size_t index = 1; index + 1 < after_package; index++) {
        g_autofree char *part = tokens_text(tokens, index);
        g_string_append(name, part);
    }
    return g_string_free(name, FALSE);
}

/* A described class may inherit every described method. */
static const char *find_owner(const FunctionCall *call)
{
    for (size_t index = 0; call->members && index < call->outline->definitions->len; index++) {
        const char *owner = outline_definition(call->outline, index)->owner ?: "";
        const char *outer_end = strrchr(owner, '$');
        if (strcmp(outer_end ? outer_end + 1 : owner, call->description->function) == 0) {
            return owner;
        }
    }
    return call->definition->owner;
}

/* As Class.forName takes it, such as "pkg.Solution$Inner". */
static char *binary_class_name(const FunctionCall *call, const char *package, bool wrapped)
{
    const char *owner = find_owner(call);
    GString *name = g_string_new(package);
    if (*package) {
        g_string_append_c(name, '.');
    }
    if (wrapped) {
        g_string_append(name, owner ? "Solution$" : "Solution");
    }
    g_string_append(name, owner ?: "");
    return g_string_free(name, FALSE);
}

static bool any_file_defines(const Source *source, const char *class)
{
    for (size_t index = 0; index < source->files->len; index++) {
        const BundleFile *file = bundle_file(source->files, index);
        if (tokens_syntax_of(file->name) != SYNTAX_JAVA) {
            continue;
        }
        g_autoptr(Tokens) tokens = tokens_read_saved(file->content, SYNTAX_JAVA);
        for (size_t at = 0; at < tokens->count; at++) {
            if (tokens_is(tokens, at, "class") && tokens_is(tokens, at + 1, class)) {
                return true;
            }
        }
    }
    return false;
}

static void add_source(Source *source, const char *file_name, const char *text)
{
    bundle_put_text(source->files, file_name, text);
    driver_list_source(source, file_name);
}

/* It goes into the author's package, unless the author has one of that name. */
static void add_node_class(Source *source, const char *package, const char *class, const char *text)
{
    if (any_file_defines(source, class)) {
        return;
    }
    g_autofree char *file_name = g_strconcat(class, ".java", NULL);
    g_autofree char *clause = *package ? g_strdup_printf("package %s; ", package) : g_strdup("");
    g_autofree char *whole = g_strconcat(clause, text, NULL);
    add_source(source, file_name, whole);
}

static void add_driver(const FunctionCall *call, Source *source)
{
    const Tokens *tokens = call->outline->tokens;
    size_t after_package = past_statements(tokens, 0, "package");
    bool wrapped = has_bare_method(call->outline);
    EditedSource edited = {tokens, g_string_new(NULL), 0};
    insert_before(&edited, after_package, IMPORTS);
    if (wrapped) {
        wrap_in_class(&edited, past_statements(tokens, after_package, "import"));
    }
    driver_put_file(source, call->outline->file_name,
                    g_string_append(edited.text, tokens->text + edited.copied));
    if (!call->definition) {
        return;
    }
    g_autofree char *package = package_name(tokens, after_package);
    if (description_uses(call->description, TYPE_LIST)) {
        add_node_class(source, package, "ListNode", list_node_java);
    }
    if (description_uses(call->description, TYPE_TREE)) {
        add_node_class(source, package, "TreeNode", tree_node_java);
    }
    g_autofree char *class = binary_class_name(call, package, wrapped);
    g_autofree char *parameters = driver_list_types(call->description, NULL);
    driver_add(call, source, DRIVER_NAME, driver_java, class, parameters);
    driver_list_source(source, DRIVER_NAME);
    add_source(source, "JudgeInput.java", input_java);
    add_source(source, "JudgeNodes.java", nodes_java);
    add_source(source, "JudgeOutput.java", output_java);
}

static const TypeSpelling SPELLINGS[TYPE_KIND_COUNT] = {
    [TYPE_INT] = {"int", "0"},
    [TYPE_LONG] = {"long", "0"},
    [TYPE_DOUBLE] = {"double", "0.0"},
    [TYPE_BOOL] = {"boolean", "false"},
    [TYPE_STRING] = {"String", "\"\""},
    [TYPE_ARRAY] = {"%[]", "new %[0]"},
    [TYPE_GRID] = {"%[][]", "new %[0][0]"},
    [TYPE_TEXT] = {"String", "\"\""},
    [TYPE_CHAR] = {"char", "' '"},
    [TYPE_LIST] = {"ListNode", "null"},
    [TYPE_TREE] = {"TreeNode", "null"},
    [TYPE_ROWS] = {"List<List<%>>", "new ArrayList<>()"},
    [TYPE_VOID] = {"void", ""},
};

static char *spell_result(const ValueType *type)
{
    TypeSpelling spellings[TYPE_KIND_COUNT];
    memcpy(spellings, SPELLINGS, sizeof spellings);
    if (type->kind == TYPE_ROWS) {
        spellings[TYPE_INT].type = "Integer";
        spellings[TYPE_LONG].type = "Long";
        spellings[TYPE_DOUBLE].type = "Double";
        spellings[TYPE_BOOL].type = "Boolean";
        spellings[TYPE_CHAR].type = "Character";
    }
    return signature_spell_type(spellings, type);
}

static char *declare(const Parameter *parameter, const char *name)
{
    g_autofree char *type = signature_spell_type(SPELLINGS, parameter->type);
    return g_strdup_printf("%s %s", type, name);
}

static char *signature(const Description *description)
{
    g_autofree char *result = spell_result(description->output);
    g_autofree char *parameters = signature_join_parameters(description, declare, ", ");
    if (description->is_constructor) {
        return g_strdup_printf("public %s(%s)", description->function, parameters);
    }
    return g_strdup_printf("public %s %s(%s)", result, description->function, parameters);
}

static char *define(const Description *description)
{
    g_autofree char *head = signature(description);
    if (description->output->kind == TYPE_VOID) {
        return g_strdup_printf("    %s {\n    }\n", head);
    }
    g_autofree char *result = signature_spell_empty_value(SPELLINGS, description->output);
    return g_strdup_printf("    %s {\n        return %s;\n    }\n", head, result);
}

static char *starter(const Description *description)
{
    g_autofree char *nodes = signature_note_nodes(
        description, "// The judge defines ListNode(int val, ListNode next), with those fields.\n",
        "// The judge defines TreeNode(int val, TreeNode left, TreeNode right), with those "
        "fields.\n");
    g_autofree char *members = signature_join_members(description, define);
    return g_strdup_printf("%sclass %s {\n%s}\n", nodes, signature_class_name(description),
                           members);
}

const FunctionLanguage JAVA_FUNCTIONS = {
    .language_id = "java",
    .syntax = SYNTAX_JAVA,
    .outline = outline_java,
    .check = check,
    .add_driver = add_driver,
    .signature = signature,
    .starter = starter,
    .starter_name = "Solution.java",
};
