#include "problem/description/description.h"

#include "base/digest.h"
#include "base/pattern.h"
#include "base/yaml/setting.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_PARAMETERS = 16, MAX_LENGTH = 10 * 1000 * 1000, MAX_SIDE = 10 * 1000 };

/* Of the values, or of the characters, in the largest input. */
#define MAX_VALUES 1e8

static const char *const BASE_NAMES[] = {"int", "long", "double", "bool", "string", NULL};

static const Span WIDEST[] = {
    [BASE_INT] = {G_MININT32, G_MAXINT32},
    [BASE_LONG] = {G_MININT64, G_MAXINT64},
    [BASE_DOUBLE] = {-1e12, 1e12},
    [BASE_BOOL] = {0, 1},
};

const char *description_base_name(Base base)
{
    return BASE_NAMES[base];
}

const Parameter *description_parameter(const Description *description, size_t index)
{
    return &g_array_index(description->parameters, Parameter, index);
}

static void parameter_clear(void *data)
{
    g_free(((Parameter *)data)->name);
    g_free(((Parameter *)data)->alphabet);
}

Description *description_new(void)
{
    Description *description = g_new0(Description, 1);
    description->parameters = g_array_new(FALSE, TRUE, sizeof(Parameter));
    g_array_set_clear_func(description->parameters, parameter_clear);
    return description;
}

void description_free(Description *description)
{
    g_free(description->function);
    g_array_unref(description->parameters);
    g_free(description);
}

static bool read_name(const Node *node, const char *key, char **name, GError **error)
{
    if (!node->text || !pattern_matches("\\A[A-Za-z_]\\w{0,63}\\z", 0, node->text)) {
        return node_mismatch(node, key, "a name of letters, digits and _", error);
    }
    *name = g_strdup(node->text);
    return true;
}

static bool read_type(const Node *node, const char *key, Type *type, GError **error)
{
    static const char *const BRACKETS[] = {"", "[]", "[][]"};
    for (Base base = BASE_INT; node->text && base <= BASE_STRING; base++) {
        for (int rank = 0; rank <= 2; rank++) {
            g_autofree char *name = g_strconcat(BASE_NAMES[base], BRACKETS[rank], NULL);
            if (g_ascii_strcasecmp(name, node->text) == 0) {
                *type = (Type){base, rank};
                return true;
            }
        }
    }
    return node_mismatch(node, key, "int, long, double, bool or string, alone or with [] or [][]",
                         error);
}

static bool parse_end(const Node *node, Span widest, bool whole, long double *end)
{
    char *rest = NULL;
    *end = node->text && !strpbrk(node->text, "xX") ? strtold(node->text, &rest) : NAN;
    return rest && rest != node->text && !*rest && *end >= widest.least && *end <= widest.most &&
           (!whole || *end == floorl(*end));
}

/* [least, most], or one number for both. */
static bool read_span(const Node *entry, const char *key, Span widest, bool whole, Span *span,
                      GError **error)
{
    const Node *node = node_get(entry, key);
    if (!node) {
        return node_error(entry, error, "%s needs \"%s: [least, most]\"",
                          node_get(entry, "name")->text, key);
    }
    bool is_pair = node->kind == NODE_LIST && node_length(node) == 2;
    g_autofree char *wanted =
        g_strdup_printf("[least, most], two %s from %.0Lf to %.0Lf",
                        whole ? "whole numbers" : "numbers", widest.least, widest.most);
    if (!parse_end(is_pair ? node_item(node, 0) : node, widest, whole, &span->least) ||
        !parse_end(is_pair ? node_item(node, 1) : node, widest, whole, &span->most)) {
        return node_error(node, error, "%s must be %s", key, wanted);
    }
    return span->least <= span->most ||
           node_error(node, error, "%s must be [least, most], with the smaller one first", key);
}

static bool read_alphabet(const Node *entry, Parameter *parameter, GError **error)
{
    const char *text = "a-z";
    if (!setting_text(entry, "alphabet", &text, error)) {
        return false;
    }
    g_autoptr(GString) letters = g_string_new(NULL);
    bool valid = *text;
    for (const char *at = text; *at && valid; at++) {
        char first = *at;
        at += at[1] == '-' && at[2] ? 2 : 0;
        valid = g_ascii_isgraph(first) && g_ascii_isgraph(*at) && first <= *at;
        for (char letter = first; valid && letter <= *at; letter++) {
            if (!strchr(letters->str, letter)) {
                g_string_append_c(letters, letter);
            }
        }
    }
    parameter->alphabet = g_strdup(letters->str);
    return valid ||
           node_mismatch(node_get(entry, "alphabet"), "alphabet",
                         "ASCII characters and ranges without spaces, such as a-z0-9", error);
}

/* The keys that make sense for the type; a lone string's `length` counts its characters. */
static bool check_keys(const Node *entry, Type type, GError **error)
{
    bool is_string = type.base == BASE_STRING;
    bool is_number = type.base < BASE_BOOL;
    const struct {
        const char *key;
        bool applies;
    } keys[] = {
        {"length", type.rank > 0 || is_string},
        {"range", is_number},
        {"word_length", is_string && type.rank > 0},
        {"alphabet", is_string},
        {"sorted", is_number && type.rank == 1},
        {"distinct", type.base <= BASE_LONG && type.rank == 1},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(keys); index++) {
        const Node *node = node_get(entry, keys[index].key);
        if (node && !keys[index].applies) {
            return node_error(node, error, "%s does not apply to the type %s", keys[index].key,
                              node_get(entry, "type")->text);
        }
    }
    return true;
}

static bool read_bounds(const Node *entry, Parameter *parameter, GError **error)
{
    Type type = parameter->type;
    Span lengths = {0, type.rank == 2 ? MAX_SIDE : MAX_LENGTH};
    parameter->length = parameter->word_length = (Span){1, 1};
    parameter->range = WIDEST[BASE_BOOL];
    if (type.rank > 0 && !read_span(entry, "length", lengths, true, &parameter->length, error)) {
        return false;
    }
    if (type.base == BASE_STRING) {
        return read_span(entry, type.rank > 0 ? "word_length" : "length", (Span){1, MAX_LENGTH},
                         true, &parameter->word_length, error) &&
               read_alphabet(entry, parameter, error);
    }
    return type.base == BASE_BOOL || read_span(entry, "range", WIDEST[type.base],
                                               type.base != BASE_DOUBLE, &parameter->range, error);
}

static bool check_feasible(const Node *entry, const Parameter *parameter, GError **error)
{
    if (powl(parameter->length.most, parameter->type.rank) * parameter->word_length.most >
        MAX_VALUES) {
        return node_error(entry, error, "%s may be larger than the limit of %.0f values",
                          parameter->name, MAX_VALUES);
    }
    return !parameter->distinct ||
           parameter->range.most - parameter->range.least + 1 >= parameter->length.most ||
           node_error(entry, error, "the range of %s has too few numbers for %.0Lf distinct ones",
                      parameter->name, parameter->length.most);
}

static bool read_parameter(const Node *entry, Parameter *parameter, GError **error)
{
    static const char *const KEYS[] = {"name",     "type",   "length",   "range", "word_length",
                                       "alphabet", "sorted", "distinct", NULL};
    if (entry->kind != NODE_MAP) {
        return node_mismatch(entry, "each entry of input", "a map, such as {name: n, type: int}",
                             error);
    }
    if (!setting_check_keys(entry, KEYS, error)) {
        return false;
    }
    if (!node_get(entry, "name") || !node_get(entry, "type")) {
        return node_error(entry, error, "each entry of input needs a name and a type");
    }
    return read_name(node_get(entry, "name"), "name", &parameter->name, error) &&
           read_type(node_get(entry, "type"), "type", &parameter->type, error) &&
           check_keys(entry, parameter->type, error) && read_bounds(entry, parameter, error) &&
           setting_flag(entry, "sorted", &parameter->sorted, error) &&
           setting_flag(entry, "distinct", &parameter->distinct, error) &&
           check_feasible(entry, parameter, error);
}

static bool read_parameters(const Node *input, Description *description, GError **error)
{
    if (input->kind != NODE_LIST || node_length(input) < 1 || node_length(input) > MAX_PARAMETERS) {
        return node_error(input, error,
                          "input must be a list of 1 to %d entries, each after a dash",
                          MAX_PARAMETERS);
    }
    g_array_set_size(description->parameters, node_length(input));
    for (size_t index = 0; index < node_length(input); index++) {
        Parameter *parameter = &g_array_index(description->parameters, Parameter, index);
        if (!read_parameter(node_item(input, index), parameter, error)) {
            return false;
        }
        for (size_t earlier = 0; earlier < index; earlier++) {
            if (strcmp(description_parameter(description, earlier)->name, parameter->name) == 0) {
                return node_error(node_item(input, index), error, "input has two entries named %s",
                                  parameter->name);
            }
        }
    }
    return true;
}

bool description_read(const Node *settings, Description **description, GError **error)
{
    const Node *function = node_get(settings, "function");
    const Node *input = node_get(settings, "input");
    const Node *output = node_get(settings, "output");
    if (function && (!input || !output)) {
        return node_error(function, error, "a function needs \"%s\" too",
                          input ? "output" : "input");
    }
    if (!input) {
        return !output || node_error(output, error, "output needs \"input\" too");
    }
    Description *read = *description = description_new();
    return (!function || read_name(function, "function", &read->function, error)) &&
           read_parameters(input, read, error) &&
           (!output || read_type(output, "output", &read->output, error));
}

void description_add_to_digest(const Description *description, GChecksum *digest)
{
    for (size_t index = 0; description && index < description->parameters->len; index++) {
        const Parameter *own = description_parameter(description, index);
        g_autofree char *text = g_strdup_printf(
            "%s %d %d: %s %d %d %La %La %La %La %La %La %d %d %s", description->function ?: "",
            description->output.base, description->output.rank, own->name, own->type.base,
            own->type.rank, own->length.least, own->length.most, own->range.least, own->range.most,
            own->word_length.least, own->word_length.most, own->sorted, own->distinct,
            own->alphabet ?: "");
        digest_add_text(digest, text);
    }
}
