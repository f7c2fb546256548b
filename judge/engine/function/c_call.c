/*
 * Matches a C or C++ signature with the description, and writes the call as it goes. An array is a
 * vector, or else a pointer with its sizes as parameters of their own.
 */
#include "engine/function/c_call.h"

#include "engine/function/c_type.h"
#include "engine/function/signature.h"

typedef struct {
    const FunctionCall *call;
    bool is_cpp;
    GArray *formals; /* of OutlineParameter */
    size_t next;     /* the first that has no argument yet */
    GString *code;
    GString *arguments;
    GString *printing; /* of the parameter that a void function changes */
} CallWriter;

/* The tokens of the author's parameter that is `ahead` of the next one. Empty past the last. */
static TokenRange upcoming(const CallWriter *writer, size_t ahead)
{
    size_t index = writer->next + ahead;
    return index < writer->formals->len
               ? g_array_index(writer->formals, OutlineParameter, index).tokens
               : (TokenRange){0};
}

/* Whether a parameter is an integer behind `least_pointers` to `most_pointers` pointers. */
static bool is_size(const CallWriter *writer, size_t ahead, int least_pointers, int most_pointers)
{
    DeclaredType declared = declared_type_read(writer->call->outline, upcoming(writer, ahead));
    return declared_type_is_integer(declared) && declared.scalar.bits >= 32 &&
           declared.containers == 0 && declared.dimensions >= least_pointers &&
           declared.dimensions <= most_pointers;
}

G_GNUC_PRINTF(2, 3) static void pass_argument(CallWriter *writer, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_string_append(writer->arguments, writer->next++ > 0 ? ", " : "");
    g_string_append_vprintf(writer->arguments, format, values);
    va_end(values);
}

static bool pass_sizes(CallWriter *writer, const Parameter *parameter, size_t index, GError **error)
{
    bool is_grid = parameter->type->kind == TYPE_GRID;
    if (!is_size(writer, 0, 0, 0) || (is_grid && !is_size(writer, 1, 0, 1))) {
        return error_source(error, "does not take the size%s of %s after it", is_grid ? "s" : "",
                            parameter->name);
    }
    DeclaredType rows = declared_type_read(writer->call->outline, upcoming(writer, 0));
    DeclaredType columns = declared_type_read(writer->call->outline, upcoming(writer, 1));
    pass_argument(writer, "(%s)judge_rows_%zu", rows.scalar.spelling, index);
    if (is_grid && columns.dimensions == 0) {
        pass_argument(writer, "(%s)judge_columns_%zu", columns.scalar.spelling, index);
    } else if (is_grid) {
        pass_argument(writer, "(%s *)judge_repeat(judge_rows_%zu, judge_columns_%zu, sizeof(%s))",
                      columns.scalar.spelling, index, index, columns.scalar.spelling);
    }
    return true;
}

/* Whether `word` is the name of the parameter `back` places before the upcoming one. */
static bool names_earlier(const CallWriter *writer, size_t back, const char *word)
{
    TokenRange written =
        g_array_index(writer->formals, OutlineParameter, writer->next - back).tokens;
    return tokens_is(writer->call->outline->tokens, written.end - 1, word);
}

/*
 * The cells that a row of `a[][1000]` or `a[rows][columns]` has room for, as the driver can work it
 * out; NULL if that is left out, or depends on a parameter other than the grid's sizes.
 */
static char *spell_row_capacity(const CallWriter *writer, size_t index, bool sizes_first)
{
    const Tokens *tokens = writer->call->outline->tokens;
    TokenRange written = upcoming(writer, 0);
    written.first = tokens_after(tokens, tokens_find(tokens, written, "["));
    TokenRange capacity = tokens_inside(tokens, written.first);
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t at = capacity.first; at < capacity.end; at++) {
        g_autofree char *word = tokens_text(tokens, at);
        size_t back = writer->next;
        while (back > 0 && !names_earlier(writer, back, word)) {
            back--;
        }
        /* Of the earlier parameters, only the two sizes just before the grid are known here. */
        if (back > (sizes_first ? 2 : 0)) {
            return NULL;
        }
        if (back > 0) {
            g_string_append_printf(text, "judge_%s_%zu", back == 2 ? "rows" : "columns", index);
        } else {
            g_string_append(text, word);
        }
    }
    return text->len > 0 ? g_strdup(text->str) : NULL;
}

static const char *spell_parameter_kind(const CallWriter *writer, DeclaredType declared,
                                        size_t index)
{
    return c_type_spell_kind(declared,
                             description_parameter(writer->call->description, index)->type);
}

static bool is_changed(const CallWriter *writer, size_t index)
{
    const Description *description = writer->call->description;
    return description_result(description) != description->output && index == description->changed;
}

static void print_changed_pointer(CallWriter *writer, DeclaredType declared, size_t index,
                                  const char *row_capacity)
{
    GString *printing = writer->printing;
    const char *by_pointers = declared.dimensions == 2 ? "grid" : "array";
    g_string_append_printf(printing, "    judge_print_%s(judge_%zu, judge_rows_%zu, ",
                           row_capacity ? "block" : by_pointers, index, index);
    if (declared.dimensions == 2) {
        g_string_append_printf(printing, "judge_columns_%zu, ", index);
    }
    if (row_capacity) {
        g_string_append_printf(printing, "(size_t)(%s), ", row_capacity);
    }
    g_string_append_printf(printing, "%s, sizeof(%s));\n",
                           spell_parameter_kind(writer, declared, index), declared.scalar.spelling);
}

static void print_variable(GString *code, const char *name, DeclaredType declared,
                           const ValueType *type)
{
    const char *kind = c_type_spell_kind(declared, type);
    if (c_type_is_std(declared)) {
        g_string_append_printf(code, "    judge_print%s(%s, %s);\n",
                               type->kind == TYPE_ROWS ? "_rows" : "", name, kind);
    } else {
        g_string_append_printf(code, "    judge_print_cell(&%s, %s, sizeof %s);\n", name, kind,
                               name);
    }
}

/* `row_capacity` is NULL unless the rows of a grid follow each other in one block. */
static void read_pointer(CallWriter *writer, DeclaredType declared, size_t index,
                         const char *row_capacity)
{
    GString *code = writer->code;
    const char *by_pointers = declared.dimensions == 2 ? "grid" : "array";
    const char *form = row_capacity ? "block" : by_pointers;
    g_string_append_printf(code, "    size_t judge_rows_%zu = judge_read_size();\n", index);
    const Parameter *parameter = description_parameter(writer->call->description, index);
    if (parameter->graph != GRAPH_NONE) {
        g_string_append_printf(code, "    size_t judge_columns_%zu = %zu;\n", index,
                               parameter_graph_columns(parameter));
    } else if (declared.dimensions == 2) {
        g_string_append_printf(code, "    size_t judge_columns_%zu = judge_read_size();\n", index);
    }
    g_string_append_printf(code, "    void *judge_%zu = judge_read_%s(judge_rows_%zu, ", index,
                           form, index);
    if (declared.dimensions == 2) {
        g_string_append_printf(code, "judge_columns_%zu, ", index);
    }
    if (row_capacity) {
        g_string_append_printf(code, "(size_t)(%s), ", row_capacity);
    }
    g_string_append_printf(code, "%s, sizeof(%s));\n",
                           spell_parameter_kind(writer, declared, index), declared.scalar.spelling);
    if (is_changed(writer, index)) {
        print_changed_pointer(writer, declared, index, row_capacity);
    }
    pass_argument(writer, "JUDGE_POINTER(judge_%zu)", index);
}

static void read_variable(CallWriter *writer, DeclaredType declared, size_t index)
{
    g_autofree char *type = c_type_spell(declared);
    g_string_append_printf(writer->code, "    %s judge_%zu;\n", type, index);
    const Parameter *parameter = description_parameter(writer->call->description, index);
    if (parameter->graph != GRAPH_NONE) {
        g_string_append_printf(writer->code, "    judge_read(judge_%zu, %s, %zu);\n", index,
                               spell_parameter_kind(writer, declared, index),
                               parameter_graph_columns(parameter));
    } else if (c_type_is_std(declared)) {
        g_string_append_printf(writer->code, "    judge_read(judge_%zu, %s);\n", index,
                               spell_parameter_kind(writer, declared, index));
    } else {
        g_string_append_printf(writer->code, "    judge_read_cell(&judge_%zu, %s, sizeof(%s));\n",
                               index, spell_parameter_kind(writer, declared, index), type);
    }
    if (is_changed(writer, index)) {
        g_autofree char *name = g_strdup_printf("judge_%zu", index);
        print_variable(writer->printing, name, declared,
                       description_result(writer->call->description));
    }
    bool moves = writer->is_cpp && declared.ampersands != 1;
    pass_argument(writer, "%s(judge_%zu)", moves ? "std::move" : "", index);
}

/* As in `int n, int *nums`. */
static bool has_sizes_first(const CallWriter *writer, const Parameter *parameter)
{
    int dimensions = value_type_dimensions(parameter->type);
    if (dimensions == 0 || !is_size(writer, 0, 0, 0)) {
        return false;
    }
    DeclaredType array = c_type_read_parameter(writer->call->outline, writer->is_cpp,
                                               upcoming(writer, dimensions), parameter);
    return array.dimensions == dimensions && array.containers == 0;
}

static bool write_parameter(CallWriter *writer, size_t index, GError **error)
{
    const Parameter *parameter = description_parameter(writer->call->description, index);
    if (writer->next >= writer->formals->len) {
        return error_source(error, "has no parameter for %s", parameter->name);
    }
    bool sizes_first = has_sizes_first(writer, parameter);
    if (sizes_first && !pass_sizes(writer, parameter, index, error)) {
        return false;
    }
    TokenRange written = upcoming(writer, 0);
    DeclaredType declared =
        c_type_read_parameter(writer->call->outline, writer->is_cpp, written, parameter);
    declared = c_type_without_string_pointer(declared);
    if (!declared_type_check_parameter(writer->call->outline, written, declared, parameter,
                                       error)) {
        return false;
    }
    if (is_changed(writer, index) && declared.containers > 0 && declared.ampersands != 1) {
        return error_source(error, "takes a copy of %s, so it cannot change it; is a & missing?",
                            parameter->name);
    }
    if (!c_type_is_pointer(declared)) {
        read_variable(writer, declared, index);
        return true;
    }
    bool is_block = declared.brackets > 1;
    g_autofree char *row_capacity =
        is_block ? spell_row_capacity(writer, index, sizes_first) : NULL;
    if (is_block && !row_capacity) {
        return error_source(
            error,
            "gives the rows of %s a length that is neither a constant nor its number of columns",
            parameter->name);
    }
    read_pointer(writer, declared, index, row_capacity);
    if (sizes_first) {
        return true;
    }
    return pass_sizes(writer, parameter, index, error);
}

/* The pointers through which a function gives the sizes of the array that it returns. */
static bool write_result_sizes(CallWriter *writer, int dimensions, GString *printing,
                               GError **error)
{
    bool is_ragged = writer->call->description->output->kind == TYPE_ROWS;
    if (!is_size(writer, 0, 1, 1) ||
        (dimensions == 2 && !is_size(writer, 1, is_ragged ? 2 : 1, 2))) {
        return error_source(error, "does not take %s for its result",
                            dimensions == 2 ? "returnSize and returnColumnSizes" : "returnSize");
    }
    const char *rows =
        declared_type_read(writer->call->outline, upcoming(writer, 0)).scalar.spelling;
    DeclaredType columns = declared_type_read(writer->call->outline, upcoming(writer, 1));
    const char *each = columns.scalar.spelling;
    g_string_append_printf(writer->code, "    %s judge_rows = (%s)JUDGE_UNSET;\n", rows, rows);
    pass_argument(writer, "&judge_rows");
    const char *even_form = dimensions == 2 ? "grid" : "array";
    g_string_append_printf(printing, "judge_print_%s(judge_result, (size_t)judge_rows, ",
                           is_ragged ? "rows" : even_form);
    if (is_ragged) {
        g_string_append_printf(writer->code, "    %s *judge_columns = NULL;\n", each);
        g_string_append_printf(printing, "judge_columns, sizeof(%s), ", each);
    } else if (dimensions == 2 && columns.dimensions == 2) {
        g_string_append_printf(writer->code, "    %s *judge_columns = NULL;\n", each);
        g_string_append_printf(
            printing, "judge_width(judge_columns, (size_t)judge_rows, sizeof(%s)), ", each);
    } else if (dimensions == 2) {
        g_string_append_printf(writer->code, "    %s judge_columns = (%s)JUDGE_UNSET;\n", each,
                               each);
        g_string_append(printing, "(size_t)judge_columns, ");
    }
    if (dimensions == 2) {
        pass_argument(writer, "&judge_columns");
    }
    return true;
}

static const char *authors_scope(const CallWriter *writer)
{
    if (writer->call->in_namespace) {
        return AUTHOR_NAMESPACE "::";
    }
    return writer->is_cpp ? "::" : "";
}

/* With a NULL `type`, the result is dropped. */
static void write_call(const CallWriter *writer, const char *type)
{
    const Definition *definition = writer->call->definition;
    const char *scope = authors_scope(writer);
    if (type) {
        g_string_append_printf(writer->code, "    %s judge_result = ", type);
    } else {
        g_string_append(writer->code, "    (void)");
    }
    if (writer->is_cpp && writer->call->description->owner) {
        g_string_append(writer->code, "judge_object->");
    } else if (!definition->owner) {
        g_string_append(writer->code, scope);
    } else if (definition->in_class) {
        g_string_append_printf(writer->code, "(new %s%s())->", scope, definition->owner);
    } else {
        g_string_append_printf(writer->code, "%s%s::", scope, definition->owner);
    }
    g_string_append_printf(writer->code, "%s(%s);\n", definition->name, writer->arguments->str);
}

static bool write_construction(const CallWriter *writer, GError **error)
{
    const FunctionCall *call = writer->call;
    const Definition *definition = call->definition;
    if (writer->is_cpp) {
        const char *class = definition->owner ?: call->description->function;
        g_string_append_printf(writer->code, "    static auto *judge_object = new %s%s(%s);\n",
                               authors_scope(writer), class, writer->arguments->str);
        return true;
    }
    DeclaredType result = declared_type_read(call->outline, definition->result);
    if (result.scalar.kind != DECLARED_UNKNOWN && result.dimensions == 0) {
        return error_source(error, "does not return a pointer to the new object");
    }
    g_string_append_printf(writer->code,
                           "    static void *judge_object;\n    judge_object = %s(%s);\n",
                           definition->name, writer->arguments->str);
    return true;
}

static bool write_result(CallWriter *writer, GError **error)
{
    const Description *description = writer->call->description;
    const ValueType *output = description->output;
    if (description->is_constructor) {
        return write_construction(writer, error);
    }
    if (signature_ignores_result(description)) {
        write_call(writer, NULL);
        g_string_append(writer->code, "    judge_write(\"null\");\n");
        return true;
    }
    DeclaredType declared = c_type_read(writer->call->outline, writer->is_cpp,
                                        writer->call->definition->result, output);
    declared = c_type_without_string_pointer(declared);
    if (!declared_type_check_result(declared, output, error)) {
        return false;
    }
    if (output->kind == TYPE_VOID) {
        write_call(writer, NULL);
        g_string_append(writer->code, writer->printing->str);
        return true;
    }
    g_autofree char *type = c_type_spell(declared);
    const char *kind = c_type_spell_kind(declared, output);
    if (c_type_is_pointer(declared)) {
        g_autoptr(GString) printing = g_string_new(NULL);
        if (!write_result_sizes(writer, declared.dimensions, printing, error)) {
            return false;
        }
        write_call(writer, "const void *");
        g_string_append_printf(writer->code, "    %s%s, sizeof(%s));\n", printing->str, kind, type);
        return true;
    }
    g_autofree char *constant = g_strconcat("const ", type, NULL);
    write_call(writer, c_type_is_node(declared) ? "const void *" : constant);
    print_variable(writer->code, "judge_result", declared, output);
    return true;
}

char *c_call_write(const FunctionCall *call, bool is_cpp, GError **error)
{
    const Description *description = call->description;
    const Definition left_out = {0}; /* as a C++ constructor may be */
    FunctionCall filled = *call;
    filled.definition = call->definition ?: &left_out;
    g_autoptr(GArray) formals = outline_parameters(call->outline, filled.definition);
    g_autoptr(GString) code = g_string_new(NULL);
    g_autoptr(GString) arguments = g_string_new(NULL);
    g_autoptr(GString) printing = g_string_new(NULL);
    CallWriter writer = {
        &filled, is_cpp, formals, .code = code, .arguments = arguments, .printing = printing};
    if (!is_cpp && description->owner && !description->is_constructor) {
        if (formals->len == 0) {
            error_source(error, "does not take the object");
            return NULL;
        }
        pass_argument(&writer, "judge_object");
    }
    for (size_t index = 0; index < call->description->parameters->len; index++) {
        if (!write_parameter(&writer, index, error)) {
            return NULL;
        }
    }
    if (!write_result(&writer, error)) {
        return NULL;
    }
    bool all_passed = writer.next == formals->len ||
                      g_array_index(formals, OutlineParameter, writer.next).optional;
    if (!all_passed && !signature_check_count(formals->len, formals->len, writer.next, error)) {
        return NULL;
    }
    return g_strdup(code->str);
}
