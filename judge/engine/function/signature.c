#include "engine/function/signature.h"

#include "base/error.h"
#include "base/text.h"

/* Of all the languages together but Go and Rust, which add their own. */
#define KEYWORDS                                                                                   \
    " and as assert auto bool boolean break byte case catch char class const continue def "        \
    "default del delete do double else enum export extern final finally float for from function "  \
    "global goto if import in int interface is lambda let long namespace native new not operator " \
    "or package pass private public raise register return self short signed static string struct " \
    "super switch template this throw try union unsigned using var vector void while with xor "    \
    "yield "

static char *fill_in_element(const TypeSpelling *spellings, const ValueType *type,
                             const char *pattern)
{
    GString *text = g_string_new(pattern);
    if (value_type_dimensions(type) > 0) {
        g_autofree char *element = signature_spell_type(spellings, type->element);
        text_replace_all(text, "%", element);
    }
    return g_string_free(text, FALSE);
}

char *signature_spell_type(const TypeSpelling *spellings, const ValueType *type)
{
    return fill_in_element(spellings, type, spellings[type->kind].type);
}

char *signature_spell_empty_value(const TypeSpelling *spellings, const ValueType *type)
{
    return fill_in_element(spellings, type, spellings[type->kind].empty_value);
}

char *signature_join_parameters(const Description *description, DeclareParameter *declare,
                                const char *separator)
{
    g_auto(GStrv) declarations = g_new0(char *, description->parameters->len + 1);
    for (size_t index = 0; index < description->parameters->len; index++) {
        const Parameter *parameter = description_parameter(description, index);
        g_autofree char *name = signature_avoid_keywords(parameter->name, KEYWORDS);
        declarations[index] = declare(parameter, name);
    }
    return g_strjoinv(separator, declarations);
}

char *signature_join_members(const Description *description,
                             char *(*define)(const Description *member))
{
    if (!description->members) {
        return define(description);
    }
    g_auto(GStrv) definitions = g_new0(char *, description->members->len + 1);
    for (size_t index = 0; index < description->members->len; index++) {
        definitions[index] = define(description_member(description, index));
    }
    return g_strjoinv("\n", definitions);
}

const char *signature_class_name(const Description *description)
{
    return description->members ? description->function : "Solution";
}

char *signature_note_nodes(const Description *description, const char *list, const char *tree)
{
    return g_strconcat(description_uses(description, TYPE_LIST) ? list : "",
                       description_uses(description, TYPE_TREE) ? tree : "", NULL);
}

bool signature_check_count(size_t least, size_t most, size_t wanted, GError **error)
{
    if (least <= wanted && wanted <= most) {
        return true;
    }
    size_t taken = wanted < least ? least : most;
    return error_source(error, "takes %zu parameter%s, not %zu", taken, taken == 1 ? "" : "s",
                        wanted);
}

/* In "parseHTMLText", at the H and the last T. `at` is not the first character. */
static bool starts_word(const char *at)
{
    if (!g_ascii_isupper(*at) || at[-1] == '_') {
        return false;
    }
    return !g_ascii_isupper(at[-1]) || g_ascii_islower(at[1]);
}

char *signature_in_snake_case(const char *name)
{
    GString *snake = g_string_new(NULL);
    for (const char *at = name; *at; at++) {
        if (at > name && starts_word(at)) {
            g_string_append_c(snake, '_');
        }
        g_string_append_c(snake, g_ascii_tolower(*at));
    }
    return g_string_free(snake, FALSE);
}

char *signature_avoid_keywords(const char *name, const char *keywords)
{
    g_autofree char *word = g_strconcat(" ", name, " ", NULL);
    return g_strconcat(name, strstr(keywords, word) ? "_" : "", NULL);
}

bool signature_ignores_result(const Description *description)
{
    return description->owner && description->output->kind == TYPE_VOID;
}
