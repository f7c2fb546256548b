#include "engine/function/driver.h"

#include "base/text.h"
#include "base/words.h"

char *driver_spell_type(const Parameter *parameter)
{
    if (parameter->graph != GRAPH_NONE) {
        return g_strdup_printf("int[][%zu]", parameter_graph_columns(parameter));
    }
    return g_strdup(value_type_text(parameter->type));
}

char *driver_list_types(const Description *description, const bool *as_bigint)
{
    if (description->members) {
        description = description_member(description, 0);
    }
    GString *list = g_string_new(NULL);
    for (size_t index = 0; index < description->parameters->len; index++) {
        const Parameter *parameter = description_parameter(description, index);
        g_autofree char *type = driver_spell_type(parameter);
        g_autoptr(GString) text = g_string_new(type);
        if (as_bigint && as_bigint[index]) {
            g_string_replace(text, value_type_text(value_type_scalar(parameter->type)), "bigint",
                             1);
        }
        g_string_append_printf(list, "%s%s", index > 0 ? " " : "", text->str);
    }
    return g_string_free(list, FALSE);
}

char *driver_list_methods(const FunctionCall *call, ListTypes *list_types)
{
    GString *list = g_string_new(NULL);
    for (size_t index = FIRST_METHOD; call->members && index < call->description->members->len;
         index++) {
        const FunctionCall *member = &call->members[index];
        const Description *method = member->description;
        g_autofree char *types = list_types ? list_types(member) : driver_list_types(method, NULL);
        g_string_append_printf(list, "%s%s %s %s%s%s", index > FIRST_METHOD ? ";" : "",
                               method->function, member->definition->name,
                               value_type_text(method->output), *types ? " " : "", types);
    }
    return g_string_free(list, FALSE);
}

void driver_put_file(Source *source, const char *file_name, GString *text)
{
    g_autoptr(GBytes) content = g_string_free_to_bytes(text);
    bundle_put(source->files, file_name, content);
}

void driver_add(const FunctionCall *call, Source *source, const char *file_name,
                const char *template, const char *owner, const char *parameter_types)
{
    g_autoptr(GString) authors_file = g_string_new(call->outline->file_name);
    text_replace_all(authors_file, "\\", "\\\\");
    text_replace_all(authors_file, "\"", "\\\"");
    GString *text = g_string_new(template);
    const Description *description = call->description;
    const ValueType *result = description_result(description);
    g_autofree char *methods = driver_list_methods(call, NULL);
    g_autofree char *changed =
        g_strdup_printf("%d", result == description->output ? -1 : (int)description->changed);
    text_replace_all(text, "{{name}}",
                     call->members ? description->function : call->definition->name);
    text_replace_all(text, "{{methods}}", methods);
    text_replace_all(text, "{{changed}}", changed);
    text_replace_all(text, "{{owner}}", owner ?: "");
    text_replace_all(text, "{{parameters}}", parameter_types);
    text_replace_all(text, "{{result}}", value_type_text(result));
    text_replace_all(text, "{{file}}", authors_file->str);
    driver_put_file(source, file_name, text);
    g_free(source->entry);
    source->entry = g_strdup(file_name);
}

void driver_list_source(Source *source, const char *file_name)
{
    g_auto(GStrv) earlier = source->sources;
    source->sources = words_concat(earlier, (char *[]){(char *)file_name, NULL});
}

char *driver_name_beside(const char *other, const char *name)
{
    const char *slash = strrchr(other, '/');
    return g_strdup_printf("%.*s%s", slash ? (int)(slash + 1 - other) : 0, other, name);
}

GString *driver_without_main(const Outline *outline)
{
    GString *text = g_string_new(outline->tokens->text);
    for (size_t index = 0; index < outline->definitions->len; index++) {
        const Definition *definition = outline_definition(outline, index);
        if (!definition->owner && strcmp(definition->name, "main") == 0) {
            g_string_overwrite(text, tokens_at(outline->tokens, definition->place).offset, "_own");
        }
    }
    return text;
}
