#include "problem/description/value_picture.h"

#include "problem/description/kinds/tree.h"

enum { MAX_LENGTH = 100 };

char *value_picture_of_input(const Values *values)
{
    if (values->description->members) {
        return values_show(values);
    }
    GString *text = g_string_new(NULL);
    for (size_t index = 0; index < values->count; index++) {
        const Parameter *parameter = values_parameter(values, index);
        g_string_append_printf(text, "%s%s = ", index > 0 ? "\n" : "", parameter->name);
        operations_of(parameter)->show(parameter, &values->at[index], text);
        if (parameter->type->kind == TYPE_TREE) {
            tree_draw(&values->at[index], text);
        }
    }
    return g_string_free(text, FALSE);
}

static bool show_next(const ValueType *type, TokenReader *reader, bool draws_trees, GString *text)
{
    char printable['~' - ' ' + 2] = "";
    for (int code = ' '; code <= '~'; code++) {
        printable[code - ' '] = (char)code;
    }
    bool is_tree = type->kind == TYPE_TREE;
    Parameter any = {
        .name = "the result",
        .type = type,
        .length = {0, MAX_LENGTH},
        .columns = {0, MAX_LENGTH},
        .range = is_tree ? (Interval){G_MININT32, G_MAXINT32} : (Interval){G_MININT64, G_MAXINT64},
        .word_length = {0, MAX_LENGTH},
        .alphabet = printable,
    };
    InputValue value = {0};
    bool is_read = operations_of(&any)->read(&any, reader, &value, NULL);
    if (is_read) {
        operations_of(&any)->show(&any, &value, text);
    }
    if (is_read && is_tree && draws_trees) {
        tree_draw(&value, text);
    }
    operations_clear(&any, &value);
    return is_read;
}

static bool show_rows(const ValueType *type, TokenReader *reader, GString *text)
{
    g_autofree char *row = g_strconcat(value_type_text(type->element), "[]", NULL);
    token_reader_next(reader);
    long double count = token_reader_integer(reader);
    if (!interval_contains((Interval){0, MAX_LENGTH}, count)) {
        return false;
    }
    g_string_append_c(text, '[');
    for (int index = 0; index < count; index++) {
        g_string_append(text, index > 0 ? ", " : "");
        if (!show_next(value_type_parse(row), reader, false, text)) {
            return false;
        }
    }
    g_string_append_c(text, ']');
    return true;
}

char *value_picture_of_result(const ValueType *type, GBytes *written, bool draws_trees)
{
    TokenReader reader = token_reader_start(written);
    TokenReader first = reader;
    token_reader_next(&first);
    if ((type->kind == TYPE_LIST || type->kind == TYPE_TREE) && token_reader_is(&first, "cycle")) {
        return g_strdup("a cycle (its links reach one node twice)");
    }
    g_autoptr(GString) text = g_string_new(NULL);
    bool is_read = type->kind == TYPE_ROWS ? show_rows(type, &reader, text)
                                           : show_next(type, &reader, draws_trees, text);
    return is_read && token_reader_finish(&reader, NULL) ? g_strdup(text->str) : NULL;
}
