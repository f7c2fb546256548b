#include "engine/function/rust_call.h"

#include "engine/function/driver.h"
#include "engine/function/go_rust_type.h"
#include "engine/function/signature.h"

/* The author's own names hide those that a * brings in. */
#define PRELUDE                                                              \
    "#[allow(warnings)] #[path = \"judge_runtime.rs\"] mod judge_runtime;\n" \
    "#[allow(warnings)] use judge_runtime::prelude::*;\n"

/* The nodes are those of the prelude, or else the author's. */
#define LIST_FIELDS                                                                               \
    "impl judge_runtime::ListFields for ListNode {\n"                                             \
    "    fn make(val: i32, next: judge_runtime::List<Self>) -> Self {\n"                          \
    "        ListNode { val: val as _, next }\n"                                                  \
    "    }\n"                                                                                     \
    "    fn fields(&self) -> (i64, &judge_runtime::List<Self>) { (self.val as _, &self.next) }\n" \
    "}\n"
#define TREE_FIELDS                                                                           \
    "impl judge_runtime::TreeFields for TreeNode {\n"                                         \
    "    fn make(val: i32) -> Self { TreeNode { val: val as _, left: None, right: None } }\n" \
    "    fn fields(&mut self) -> (i64, [&mut judge_runtime::Tree<Self>; 2]) {\n"              \
    "        (self.val as _, [&mut self.left, &mut self.right])\n"                            \
    "    }\n"                                                                                 \
    "}\n"

static bool takes_self(const FunctionCall *call)
{
    const Tokens *tokens = call->outline->tokens;
    TokenRange first = call->definition->parameters;
    first.end = tokens_find(tokens, first, ", :");
    return tokens_find(tokens, first, "self") < first.end;
}

/* Of OutlineParameter, without `self`. */
static GArray *list_formals(const FunctionCall *call)
{
    GArray *formals = outline_parameters(call->outline, call->definition);
    if (takes_self(call)) {
        g_array_remove_index(formals, 0);
    }
    return formals;
}

static TokenRange type_of_parameter(const FunctionCall *call, const GArray *formals, size_t index)
{
    TokenRange written = g_array_index(formals, OutlineParameter, index).tokens;
    return (TokenRange){tokens_find(call->outline->tokens, written, ":") + 1, written.end};
}

static bool changes_parameter(const Description *description)
{
    return !description->owner && description->output->kind == TYPE_VOID;
}

bool rust_call_changes(const Description *description, size_t index)
{
    return changes_parameter(description) && index == description->changed;
}

/* A tree can be changed through any handle of it. */
static bool check_changed(const FunctionCall *call, const GArray *formals, GError **error)
{
    const Tokens *tokens = call->outline->tokens;
    const Parameter *changed = description_parameter(call->description, call->description->changed);
    TokenRange type = type_of_parameter(call, formals, call->description->changed);
    bool is_mutable =
        tokens_is(tokens, type.first, "&") && tokens_find(tokens, type, "mut") < type.end;
    if (!is_mutable && changed->type->kind != TYPE_TREE) {
        return error_source(error, "must take %s as &mut, since it is to change it", changed->name);
    }
    return true;
}

static bool check_member(const FunctionCall *call, GError **error)
{
    const Description *member = call->description;
    if (g_strcmp0(call->definition->owner, member->owner->function) != 0) {
        return error_source(error, "is not in impl %s", member->owner->function);
    }
    if (!member->is_constructor && !takes_self(call)) {
        return error_source(error, "does not take &self or &mut self");
    }
    return true;
}

bool rust_call_check(const FunctionCall *call, GError **error)
{
    const Outline *outline = call->outline;
    const Description *description = call->description;
    g_autoptr(GArray) formals = list_formals(call);
    if (description->owner && !check_member(call, error)) {
        return false;
    }
    if (!signature_check_count(formals->len, formals->len, description->parameters->len, error)) {
        return false;
    }
    for (size_t index = 0; index < formals->len; index++) {
        TokenRange written = g_array_index(formals, OutlineParameter, index).tokens;
        DeclaredType declared = rust_type_read(outline, type_of_parameter(call, formals, index));
        if (!declared_type_check_parameter(outline, written, declared,
                                           description_parameter(description, index), error)) {
            return false;
        }
    }
    if (changes_parameter(description) && !check_changed(call, formals, error)) {
        return false;
    }
    if (signature_ignores_result(description)) {
        return true;
    }
    return declared_type_check_result(rust_type_read(outline, call->definition->result),
                                      description->output, error);
}

/* An expression that makes an `owner` without arguments. */
static char *spell_object(const Outline *outline, const char *owner)
{
    for (size_t index = 0; index < outline->definitions->len; index++) {
        const Definition *definition = outline_definition(outline, index);
        if (g_strcmp0(definition->owner, owner) == 0 && strcmp(definition->name, "new") == 0 &&
            definition->parameters.first == definition->parameters.end) {
            return g_strconcat(owner, "::new()", NULL);
        }
    }
    const Tokens *tokens = outline->tokens;
    for (size_t index = 0; index < tokens->count; index = tokens_after(tokens, index)) {
        bool has_fields = tokens_is(tokens, index + 2, "{") && !tokens_is(tokens, index + 3, "}");
        if (tokens_is(tokens, index, "struct") && tokens_is(tokens, index + 1, owner) &&
            has_fields) {
            return g_strconcat(owner, "::default()", NULL);
        }
    }
    return g_strconcat(owner, " {}", NULL);
}

/* Reads each argument into a variable of its own, whose type the call then settles. */
static void append_reading(GString *driver, const Description *description)
{
    for (size_t index = 0; index < description->parameters->len; index++) {
        const Parameter *parameter = description_parameter(description, index);
        g_autofree char *type = driver_spell_type(parameter);
        bool is_changed = rust_call_changes(description, index);
        const char *owned = value_type_dimensions(parameter->type) > 0 ? "std::vec::Vec<_>"
                                                                       : "std::option::Option<_>";
        g_string_append_printf(driver, "    let mut judge_%zu: %s = judge.read(\"%s\");\n", index,
                               is_changed ? owned : "_", type);
    }
}

/* The function's path and the opening bracket. */
static char *spell_callee(const FunctionCall *call)
{
    const char *owner = call->definition->owner;
    const char *name = call->definition->name;
    if (!owner) {
        return g_strdup_printf("%s(", name);
    }
    if (!takes_self(call)) {
        return g_strdup_printf("%s::%s(", owner, name);
    }
    if (call->description->owner) {
        return g_strdup_printf("%s::%s(&mut judge_object, ", owner, name);
    }
    return g_strdup_printf("judge_object.%s(", name);
}

static void append_call(GString *driver, const FunctionCall *call)
{
    const Description *description = call->description;
    g_autoptr(GArray) formals = list_formals(call);
    g_autofree char *callee = spell_callee(call);
    append_reading(driver, description);
    g_string_append_printf(driver, "    judge.called = \"%s\";\n    let judge_result = %s",
                           call->definition->name, callee);
    for (size_t index = 0; index < formals->len; index++) {
        if (!rust_call_changes(description, index)) {
            g_string_append_printf(driver, "judge_%zu, ", index);
        } else if (tokens_is(call->outline->tokens, type_of_parameter(call, formals, index).first,
                             "&")) {
            g_string_append_printf(driver, "&mut judge_%zu, ", index);
        } else {
            g_string_append_printf(driver, "judge_%zu.clone(), ", index);
        }
    }
    g_string_append(driver, ");\n");
}

static void append_writing(GString *driver, const Description *description)
{
    g_string_append(driver, "    judge.write(&");
    if (changes_parameter(description)) {
        g_string_append_printf(driver, "judge_%u", description->changed);
    } else {
        g_string_append(driver, signature_ignores_result(description) ? "()" : "judge_result");
    }
    g_string_append_printf(driver, ", \"%s\");\n",
                           value_type_text(description_result(description)));
}

static void append_object(GString *driver, const Outline *outline, const char *owner)
{
    g_autofree char *object = spell_object(outline, owner);
    g_string_append_printf(driver, "    let mut judge_object = %s;\n", object);
}

static void append_function(GString *driver, const FunctionCall *call)
{
    g_string_append(driver, "    let mut judge = judge_runtime::Driver::start(b'\\n');\n");
    if (call->definition->owner && takes_self(call)) {
        append_object(driver, call->outline, call->definition->owner);
    }
    append_call(driver, call);
    append_writing(driver, call->description);
}

static void append_class(GString *driver, const FunctionCall *call)
{
    g_string_append(driver, "    let mut judge = judge_runtime::Driver::start(b' ');\n");
    if (call->members[0].definition) {
        append_call(driver, &call->members[0]);
        g_string_append(driver, "    let mut judge_object = judge_result;\n");
    } else {
        append_object(driver, call->outline, call->description->function);
    }
    g_string_append(driver, "    for _ in 0..judge.read::<usize>(\"int\") {\n"
                            "    match judge.read_token() {\n");
    for (size_t index = FIRST_METHOD; index < call->description->members->len; index++) {
        const FunctionCall *method = &call->members[index];
        g_string_append_printf(driver, "    \"%s\" => {\n", method->description->function);
        append_call(driver, method);
        append_writing(driver, method->description);
        g_string_append(driver, "    }\n");
    }
    g_string_append(driver, "    _ => unreachable!(),\n    }\n    }\n");
}

GString *rust_call_write(const FunctionCall *call)
{
    GString *driver = g_string_new(PRELUDE);
    if (description_uses(call->description, TYPE_LIST)) {
        g_string_append(driver, LIST_FIELDS);
    }
    if (description_uses(call->description, TYPE_TREE)) {
        g_string_append(driver, TREE_FIELDS);
    }
    g_string_append(driver, "#[allow(warnings)]\nfn main() {\n");
    if (call->members) {
        append_class(driver, call);
    } else {
        append_function(driver, call);
    }
    return g_string_append(driver, "    judge.finish();\n}\n");
}
