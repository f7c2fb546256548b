#include "engine/function/dialect.h"

#define KEYWORDS                                                                                   \
    " and as assert auto bool boolean break byte case catch char class const continue def "        \
    "default del delete do double else enum export extern final finally float for from function "  \
    "global goto if import in int interface is lambda let long namespace native new not operator " \
    "or package pass private public raise register return self short signed static string struct " \
    "super switch template this throw try union unsigned using var vector void while with xor "    \
    "yield "

const Dialect *dialect_of(const Language *language)
{
    static const Dialect *const ALL[] = {
        &C_DIALECT,      &CPP_DIALECT,        &JAVA_DIALECT,
        &PYTHON_DIALECT, &JAVASCRIPT_DIALECT, &TYPESCRIPT_DIALECT,
    };
    const char *id = strcmp(language->id, "pypy3") == 0 ? "python3" : language->id;
    for (size_t index = 0; index < G_N_ELEMENTS(ALL); index++) {
        if (strcmp(ALL[index]->language_id, id) == 0) {
            return ALL[index];
        }
    }
    return NULL;
}

bool dialect_refuse(const Language *language, JudgeError code, GError **error)
{
    g_set_error(error, JUDGE_ERROR, (int)code,
                "a submission in %s must be a whole program; only C, C++, Java, Python, "
                "JavaScript and TypeScript can be just a function",
                language->name);
    return false;
}

bool dialect_check_count(size_t least, size_t most, size_t wanted, GError **error)
{
    size_t taken = wanted < least ? least : most;
    return (least <= wanted && wanted <= most) ||
           error_source(error, "takes %zu parameter%s, not %zu", taken, taken == 1 ? "" : "s",
                        wanted);
}

char *dialect_list_types(const Description *description, const bool *big)
{
    GString *list = g_string_new(NULL);
    for (size_t index = 0; index < description->parameters->len; index++) {
        Type type = description_parameter(description, index)->type;
        g_string_append_printf(list, "%s%s:%d", index > 0 ? " " : "",
                               big && big[index] ? "bigint" : description_base_name(type.base),
                               type.rank);
    }
    return g_string_free(list, FALSE);
}

void dialect_put(Source *source, const char *file_name, GString *text)
{
    g_autoptr(GBytes) content = g_string_free_to_bytes(text);
    bundle_put(source->files, file_name, content);
}

void dialect_add_driver(const Call *call, Source *source, const char *file_name,
                        const char *template, const char *owner, const char *parameters)
{
    Type output = call->description->output;
    g_autofree char *result =
        g_strdup_printf("%s:%d", description_base_name(output.base), output.rank);
    g_autoptr(GString) file = g_string_new(call->outline->file_name);
    g_string_replace(file, "\\", "\\\\", 0);
    g_string_replace(file, "\"", "\\\"", 0);
    GString *text = g_string_new(template);
    g_string_replace(text, "{{name}}", call->definition->name, 0);
    g_string_replace(text, "{{owner}}", owner ?: "", 0);
    g_string_replace(text, "{{parameters}}", parameters, 0);
    g_string_replace(text, "{{result}}", result, 0);
    g_string_replace(text, "{{file}}", file->str, 0);
    dialect_put(source, file_name, text);
    g_free(source->entry);
    source->entry = g_strdup(file_name);
}

char *dialect_join_parameters(const Description *description, Declare *declare,
                              const char *separator)
{
    g_auto(GStrv) declarations = g_new0(char *, description->parameters->len + 1);
    for (size_t index = 0; index < description->parameters->len; index++) {
        const Parameter *parameter = description_parameter(description, index);
        g_autofree char *word = g_strconcat(" ", parameter->name, " ", NULL);
        g_autofree char *name =
            g_strconcat(parameter->name, strstr(KEYWORDS, word) ? "_" : "", NULL);
        declarations[index] = declare(parameter, name);
    }
    return g_strjoinv(separator, declarations);
}
