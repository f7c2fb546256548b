/*
 * The author's file stays the root of the crate, and includes the driver after its last line. The
 * compiler infers from the function's signature how each parameter is read.
 */
#include "engine/function/rust.h"

#include "base/file.h"
#include "engine/function/driver.h"
#include "engine/function/rust_call.h"
#include "engine/function/signature.h"

FILE_EMBED(runtime_rust, "judge/engine/function/drivers/judge_runtime.rs");

#define KEYWORDS                                                                              \
    " abstract as async await become box break const continue crate do dyn else enum extern " \
    "false final fn for if impl in let loop macro match mod move mut override priv pub ref "  \
    "return self static struct super trait true try type typeof unsafe unsized use virtual "  \
    "where while yield "

static void add_driver(const FunctionCall *call, Source *source)
{
    if (!call->definition) {
        return;
    }
    const char *root = call->outline->file_name;
    g_autofree char *driver_name = driver_name_beside(root, "judge_driver.rs");
    g_autofree char *runtime_name = driver_name_beside(root, "judge_runtime.rs");
    driver_put_file(source, driver_name, rust_call_write(call));
    bundle_put_text(source->files, runtime_name, runtime_rust);
    GString *text = driver_without_main(call->outline);
    driver_put_file(source, root, g_string_append(text, "\ninclude!(\"judge_driver.rs\");\n"));
    g_free(source->entry);
    source->entry = g_strdup(root);
}

static const TypeSpelling SPELLINGS[TYPE_KIND_COUNT] = {
    [TYPE_INT] = {"i32", "0"},
    [TYPE_LONG] = {"i64", "0"},
    [TYPE_DOUBLE] = {"f64", "0.0"},
    [TYPE_BOOL] = {"bool", "false"},
    [TYPE_STRING] = {"String", "String::new()"},
    [TYPE_ARRAY] = {"Vec<%>", "Vec::new()"},
    [TYPE_GRID] = {"Vec<Vec<%>>", "Vec::new()"},
    [TYPE_TEXT] = {"String", "String::new()"},
    [TYPE_CHAR] = {"char", "' '"},
    [TYPE_LIST] = {"Option<Box<ListNode>>", "None"},
    [TYPE_TREE] = {"Option<Rc<RefCell<TreeNode>>>", "None"},
    [TYPE_ROWS] = {"Vec<Vec<%>>", "Vec::new()"},
    [TYPE_VOID] = {"()", ""},
};

static char *spell_name(const char *name)
{
    g_autofree char *snake = signature_in_snake_case(name);
    return signature_avoid_keywords(snake, KEYWORDS);
}

static char *list_parameters(const Description *description)
{
    bool is_method = description->owner && !description->is_constructor;
    GString *list = g_string_new(is_method ? "&mut self" : "");
    for (size_t index = 0; index < description->parameters->len; index++) {
        const Parameter *parameter = description_parameter(description, index);
        bool is_changed = rust_call_changes(description, index);
        g_autofree char *type = signature_spell_type(SPELLINGS, parameter->type);
        g_autofree char *name = spell_name(parameter->name);
        g_string_append_printf(list, "%s%s: %s%s", list->len > 0 ? ", " : "", name,
                               is_changed ? "&mut " : "", type);
    }
    return g_string_free(list, FALSE);
}

static char *signature(const Description *description)
{
    g_autofree char *name = spell_name(description->function);
    g_autofree char *result = signature_spell_type(SPELLINGS, description->output);
    g_autofree char *parameters = list_parameters(description);
    if (description->is_constructor) {
        return g_strdup_printf("pub fn new(%s) -> Self", parameters);
    }
    if (description->output->kind == TYPE_VOID) {
        return g_strdup_printf("pub fn %s(%s)", name, parameters);
    }
    return g_strdup_printf("pub fn %s(%s) -> %s", name, parameters, result);
}

static char *define(const Description *description)
{
    g_autofree char *head = signature(description);
    g_autofree char *result = signature_spell_empty_value(SPELLINGS, description->output);
    const char *body = description->is_constructor ? "Self {}" : result;
    if (!*body) {
        return g_strdup_printf("    %s {\n    }\n", head);
    }
    return g_strdup_printf("    %s {\n        %s\n    }\n", head, body);
}

static char *starter(const Description *description)
{
    const char *class = signature_class_name(description);
    g_autofree char *nodes = signature_note_nodes(
        description, "// The judge defines ListNode { val, next } and ListNode::new(val).\n",
        "// The judge defines TreeNode { val, left, right } and TreeNode::new(val).\n");
    g_autofree char *members = signature_join_members(description, define);
    if (description->members) {
        return g_strdup_printf("%sstruct %s {\n}\n\nimpl %s {\n%s}\n", nodes, class, class,
                               members);
    }
    return g_strdup_printf("%simpl %s {\n%s}\n", nodes, class, members);
}

const FunctionLanguage RUST_FUNCTIONS = {
    .language_id = "rust",
    .syntax = SYNTAX_RUST,
    .outline = outline_rust,
    .constructor_names = "new",
    .check = rust_call_check,
    .add_driver = add_driver,
    .signature = signature,
    .starter = starter,
    .starter_name = "solution.rs",
};
