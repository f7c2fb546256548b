/*
 * The author's file stays the root of the crate, and includes the driver after its last line. The
 * compiler infers from the function's signature how each parameter is read.
 */
#include "engine/function/rust.h"

#include "base/file.h"
#include "engine/function/driver.h"
#include "engine/function/go_rust_type.h"
#include "engine/function/signature.h"

FILE_EMBED(runtime_rust, "judge/engine/function/drivers/judge_runtime.rs");

#define KEYWORDS                                                                                 \
    " abstract async await become box crate dyn fn impl loop macro match mod move mut override " \
    "priv pub ref trait type typeof unsafe unsized use virtual where "

/* The author's own names hide those that a * brings in. */
#define PRELUDE                                                              \
    "#[allow(warnings)] #[path = \"judge_runtime.rs\"] mod judge_runtime;\n" \
    "#[allow(warnings)] use judge_runtime::prelude::*;\n"

static bool takes_self(const Outline *outline, const Definition *definition)
{
    const Tokens *tokens = outline->tokens;
    TokenRange first = definition->parameters;
    first.end = tokens_find(tokens, first, ", :");
    return tokens_find(tokens, first, "self") < first.end;
}

static bool check(const FunctionCall *call, GError **error)
{
    const Outline *outline = call->outline;
    const Description *description = call->description;
    g_autoptr(GArray) formals = outline_parameters(outline, call->definition);
    if (takes_self(outline, call->definition)) {
        g_array_remove_index(formals, 0);
    }
    if (!signature_check_count(formals->len, formals->len, description->parameters->len, error)) {
        return false;
    }
    for (size_t index = 0; index < formals->len; index++) {
        TokenRange written = g_array_index(formals, OutlineParameter, index).tokens;
        TokenRange type = {tokens_find(outline->tokens, written, ":") + 1, written.end};
        if (!declared_type_check_parameter(outline, written, rust_type_read(outline, type),
                                           description_parameter(description, index), error)) {
            return false;
        }
    }
    return declared_type_check_result(rust_type_read(outline, call->definition->result),
                                      description->output, error);
}

static bool has_plain_new(const Outline *outline, const char *owner)
{
    for (size_t index = 0; index < outline->definitions->len; index++) {
        const Definition *definition = outline_definition(outline, index);
        if (g_strcmp0(definition->owner, owner) == 0 && strcmp(definition->name, "new") == 0) {
            return definition->parameters.first == definition->parameters.end;
        }
    }
    return false;
}

/* What comes before the function's name in a call. */
static char *spell_owner(const FunctionCall *call)
{
    const char *owner = call->definition->owner;
    if (!owner) {
        return g_strdup("");
    }
    if (!takes_self(call->outline, call->definition)) {
        return g_strconcat(owner, "::", NULL);
    }
    return g_strconcat(owner, has_plain_new(call->outline, owner) ? "::new()." : " {}.", NULL);
}

static void append_main(GString *driver, const FunctionCall *call)
{
    const char *name = call->definition->name;
    g_autofree char *owner = spell_owner(call);
    g_string_append_printf(driver,
                           "fn main() {\n"
                           "    let mut judge = judge_runtime::Driver::start(\"%s\");\n"
                           "    let judge_result = %s%s(",
                           name, owner, name);
    for (size_t index = 0; index < call->description->parameters->len; index++) {
        g_string_append(driver, "judge.read(), ");
    }
    g_string_append(driver, ");\n    judge.write(&judge_result);\n    judge.finish();\n}\n");
}

static void add_driver(const FunctionCall *call, Source *source)
{
    if (!call->definition) {
        return;
    }
    const char *root = call->outline->file_name;
    GString *driver = g_string_new(PRELUDE);
    append_main(driver, call);
    g_autofree char *driver_name = driver_name_beside(root, "judge_driver.rs");
    g_autofree char *runtime_name = driver_name_beside(root, "judge_runtime.rs");
    driver_put_file(source, driver_name, driver);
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
};

static char *spell_name(const char *name)
{
    g_autofree char *snake = signature_in_snake_case(name);
    return signature_avoid_keywords(snake, KEYWORDS);
}

static char *declare(const Parameter *parameter, const char *name)
{
    g_autofree char *type = signature_spell_type(SPELLINGS, parameter->type);
    g_autofree char *own_name = spell_name(name);
    return g_strdup_printf("%s: %s", own_name, type);
}

static char *signature(const Description *description)
{
    g_autofree char *name = signature_in_snake_case(description->function);
    g_autofree char *result = signature_spell_type(SPELLINGS, description->output);
    g_autofree char *parameters = signature_join_parameters(description, declare, ", ");
    return g_strdup_printf("pub fn %s(%s) -> %s", name, parameters, result);
}

static char *starter(const Description *description)
{
    g_autofree char *head = signature(description);
    g_autofree char *result = signature_spell_empty_value(SPELLINGS, description->output);
    return g_strdup_printf("impl Solution {\n    %s {\n        %s\n    }\n}\n", head, result);
}

const FunctionLanguage RUST_FUNCTIONS = {
    .language_id = "rust",
    .syntax = SYNTAX_RUST,
    .outline = outline_rust,
    .check = check,
    .add_driver = add_driver,
    .signature = signature,
    .starter = starter,
    .starter_name = "solution.rs",
};
