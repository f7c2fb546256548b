/*
 * Matches a C or C++ signature with the description, and writes the call as it goes. An array is a
 * vector, or else a pointer with its sizes as parameters of their own.
 */
#include "engine/function/dialect.h"

static const Scalar C_STRING = {"char *", KIND_STRING, 0};

typedef struct {
    const Call *call;
    bool is_cpp;
    GArray *formals; /* of Formal */
    size_t next;     /* the first that has no argument yet */
    GString *code;
    GString *arguments;
} Plan;

/* What a type that only the compiler can work out, such as `auto`, is taken for. */
static Shape usual_shape(Type type)
{
    static const Scalar USUAL[] = {
        [BASE_INT] = {"int", KIND_SIGNED, 32},      [BASE_LONG] = {"long long", KIND_SIGNED, 64},
        [BASE_DOUBLE] = {"double", KIND_REAL, 64},  [BASE_BOOL] = {"bool", KIND_BOOL, 1},
        [BASE_STRING] = {"string", KIND_STRING, 0},
    };
    return (Shape){USUAL[type.base], type.rank, type.rank, .ampersands = 1};
}

/* As `vector<int> *` is. The driver makes only containers, or only pointers. */
static bool is_mixed(Shape shape)
{
    return shape.containers > 0 && shape.containers != shape.rank;
}

static Shape shape_for(const Plan *plan, Stretch written, Type type)
{
    Shape shape = shape_read(plan->call->outline, written);
    if (shape.scalar.kind == KIND_UNKNOWN && plan->is_cpp) {
        return usual_shape(type);
    }
    if (shape.scalar.kind == KIND_CHARACTER && shape.rank > 0 && shape.containers == 0) {
        shape.scalar = C_STRING;
        shape.rank--;
    }
    if (type.base == BASE_BOOL && shape_is_whole(shape)) {
        shape.scalar.kind = KIND_BOOL;
    }
    return is_mixed(shape) ? (Shape){0} : shape;
}

/* `char *` is a string, unless an array of single characters is what it can take. */
static Shape parameter_shape(const Plan *plan, Stretch written, const Parameter *parameter)
{
    Shape plain = shape_read(plan->call->outline, written);
    if (shape_takes_characters(plain, parameter) && !is_mixed(plain)) {
        return plain;
    }
    Shape shape = shape_for(plan, written, parameter->type);
    /* In `char words[][20]` the strings lie in the array itself, and the driver gives pointers. */
    return shape.brackets > shape.rank && shape.brackets > 1 ? (Shape){0} : shape;
}

static bool is_std_string(Shape shape)
{
    return g_strcmp0(shape.scalar.spelling, "string") == 0;
}

static bool is_of_library(Shape shape)
{
    return shape.containers > 0 || (is_std_string(shape) && shape.rank == 0);
}

static char *spell(Shape shape)
{
    const char *scalar = is_std_string(shape) ? "std::string" : shape.scalar.spelling;
    return shape_nest(scalar, shape.containers, "std::vector<", ">");
}

static const char *spell_kind(Shape shape)
{
    static const char *const NAMES[] = {
        [KIND_SIGNED] = "JUDGE_SIGNED", [KIND_UNSIGNED] = "JUDGE_UNSIGNED",
        [KIND_REAL] = "JUDGE_REAL",     [KIND_BOOL] = "JUDGE_BOOL",
        [KIND_STRING] = "JUDGE_STRING", [KIND_CHARACTER] = "JUDGE_CHARACTER",
    };
    return NAMES[shape.scalar.kind];
}

/* Empty past the last. */
static Stretch upcoming(const Plan *plan, size_t ahead)
{
    size_t index = plan->next + ahead;
    return index < plan->formals->len ? g_array_index(plan->formals, Formal, index).tokens
                                      : (Stretch){0};
}

/* Whether a parameter is an integer behind `least_rank` to `most_rank` pointers. */
static bool is_size(const Plan *plan, size_t ahead, int least_rank, int most_rank)
{
    Shape shape = shape_read(plan->call->outline, upcoming(plan, ahead));
    return shape_is_whole(shape) && shape.scalar.bits >= 32 && shape.containers == 0 &&
           shape.rank >= least_rank && shape.rank <= most_rank;
}

G_GNUC_PRINTF(2, 3) static void pass(Plan *plan, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_string_append(plan->arguments, plan->next++ > 0 ? ", " : "");
    g_string_append_vprintf(plan->arguments, format, values);
    va_end(values);
}

static bool pass_sizes(Plan *plan, const Parameter *parameter, size_t index, GError **error)
{
    bool is_grid = parameter->type.rank == 2;
    if (!is_size(plan, 0, 0, 0) || (is_grid && !is_size(plan, 1, 0, 1))) {
        return error_source(error, "does not take the size%s of %s after it", is_grid ? "s" : "",
                            parameter->name);
    }
    Shape rows = shape_read(plan->call->outline, upcoming(plan, 0));
    Shape columns = shape_read(plan->call->outline, upcoming(plan, 1));
    pass(plan, "(%s)judge_rows_%zu", rows.scalar.spelling, index);
    if (is_grid && columns.rank == 0) {
        pass(plan, "(%s)judge_columns_%zu", columns.scalar.spelling, index);
    } else if (is_grid) {
        pass(plan, "(%s *)judge_repeat(judge_rows_%zu, judge_columns_%zu, sizeof(%s))",
             columns.scalar.spelling, index, index, columns.scalar.spelling);
    }
    return true;
}

/* Whether `word` is the name of the parameter `back` places before the upcoming one. */
static bool names_earlier(const Plan *plan, size_t back, const char *word)
{
    Stretch written = g_array_index(plan->formals, Formal, plan->next - back).tokens;
    return tokens_is(plan->call->outline->tokens, written.end - 1, word);
}

/*
 * The cells that a row of `a[][1000]` or `a[rows][columns]` has room for, as the driver can work it
 * out; NULL if that is left out, or depends on a parameter other than the grid's sizes.
 */
static char *spell_row_room(const Plan *plan, size_t index, bool sizes_first)
{
    const Tokens *tokens = plan->call->outline->tokens;
    Stretch written = upcoming(plan, 0);
    written.first = tokens_after(tokens, tokens_find(tokens, written, "["));
    Stretch room = tokens_inside(tokens, written.first);
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t at = room.first; at < room.end; at++) {
        g_autofree char *word = tokens_text(tokens, at);
        size_t back = plan->next;
        while (back > 0 && !names_earlier(plan, back, word)) {
            back--;
        }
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

/* `row_room` is NULL unless the rows of a grid follow each other in one block. */
static void read_pointer(Plan *plan, Shape shape, size_t index, const char *row_room)
{
    GString *code = plan->code;
    const char *by_pointers = shape.rank == 2 ? "grid" : "array";
    const char *form = row_room ? "block" : by_pointers;
    g_string_append_printf(code, "    size_t judge_rows_%zu = judge_read_size();\n", index);
    if (shape.rank == 2) {
        g_string_append_printf(code, "    size_t judge_columns_%zu = judge_read_size();\n", index);
    }
    g_string_append_printf(code, "    void *judge_%zu = judge_read_%s(judge_rows_%zu, ", index,
                           form, index);
    if (shape.rank == 2) {
        g_string_append_printf(code, "judge_columns_%zu, ", index);
    }
    if (row_room) {
        g_string_append_printf(code, "(size_t)(%s), ", row_room);
    }
    g_string_append_printf(code, "%s, sizeof(%s));\n", spell_kind(shape), shape.scalar.spelling);
    pass(plan, "JUDGE_POINTER(judge_%zu)", index);
}

static void read_variable(Plan *plan, Shape shape, size_t index)
{
    g_autofree char *type = spell(shape);
    g_string_append_printf(plan->code, "    %s judge_%zu;\n", type, index);
    if (is_of_library(shape)) {
        g_string_append_printf(plan->code, "    judge_read(judge_%zu, %s);\n", index,
                               spell_kind(shape));
    } else {
        g_string_append_printf(plan->code, "    judge_read_cell(&judge_%zu, %s, sizeof(%s));\n",
                               index, spell_kind(shape), type);
    }
    bool moves = plan->is_cpp && shape.ampersands != 1;
    pass(plan, "%s(judge_%zu)", moves ? "std::move" : "", index);
}

/* As in `int n, int *nums`. */
static bool has_sizes_first(const Plan *plan, const Parameter *parameter)
{
    Type type = parameter->type;
    Shape array = parameter_shape(plan, upcoming(plan, type.rank), parameter);
    return type.rank > 0 && is_size(plan, 0, 0, 0) && array.rank == type.rank &&
           array.containers == 0;
}

static bool plan_parameter(Plan *plan, size_t index, GError **error)
{
    const Parameter *parameter = description_parameter(plan->call->description, index);
    if (plan->next >= plan->formals->len) {
        return error_source(error, "has no parameter for %s", parameter->name);
    }
    bool sizes_first = has_sizes_first(plan, parameter);
    if (sizes_first && !pass_sizes(plan, parameter, index, error)) {
        return false;
    }
    Stretch written = upcoming(plan, 0);
    Shape shape = parameter_shape(plan, written, parameter);
    bool is_pointer = shape.rank > shape.containers;
    shape = is_pointer && is_std_string(shape) ? (Shape){0} : shape;
    if (!shape_check_parameter(plan->call->outline, written, shape, parameter, error)) {
        return false;
    }
    if (!is_pointer) {
        read_variable(plan, shape, index);
        return true;
    }
    bool is_block = shape.brackets > 1;
    g_autofree char *row_room = is_block ? spell_row_room(plan, index, sizes_first) : NULL;
    if (is_block && !row_room) {
        return error_source(
            error,
            "gives the rows of %s a length that is neither a constant nor its number of columns",
            parameter->name);
    }
    read_pointer(plan, shape, index, row_room);
    return sizes_first || pass_sizes(plan, parameter, index, error);
}

/* The pointers through which a function gives the sizes of the array that it returns. */
static bool plan_result_sizes(Plan *plan, int rank, GString *printing, GError **error)
{
    if (!is_size(plan, 0, 1, 1) || (rank == 2 && !is_size(plan, 1, 1, 2))) {
        return error_source(error, "does not take %s for its result",
                            rank == 2 ? "returnSize and returnColumnSizes" : "returnSize");
    }
    const char *rows = shape_read(plan->call->outline, upcoming(plan, 0)).scalar.spelling;
    Shape columns = shape_read(plan->call->outline, upcoming(plan, 1));
    const char *each = columns.scalar.spelling;
    g_string_append_printf(plan->code, "    %s judge_rows = (%s)JUDGE_UNSET;\n", rows, rows);
    pass(plan, "&judge_rows");
    g_string_append_printf(printing, "judge_print_%s(judge_result, (size_t)judge_rows, ",
                           rank == 2 ? "grid" : "array");
    if (rank == 2 && columns.rank == 2) {
        g_string_append_printf(plan->code, "    %s *judge_columns = NULL;\n", each);
        g_string_append_printf(
            printing, "judge_width(judge_columns, (size_t)judge_rows, sizeof(%s)), ", each);
    } else if (rank == 2) {
        g_string_append_printf(plan->code, "    %s judge_columns = (%s)JUDGE_UNSET;\n", each, each);
        g_string_append(printing, "(size_t)judge_columns, ");
    }
    if (rank == 2) {
        pass(plan, "&judge_columns");
    }
    return true;
}

static void write_call(const Plan *plan, const char *type)
{
    const Definition *definition = plan->call->definition;
    const char *global = plan->is_cpp ? "::" : "";
    const char *space = plan->call->secluded ? SECLUDED_NAMESPACE "::" : global;
    g_string_append_printf(plan->code, "    %s judge_result = ", type);
    if (definition->in_class && definition->owner) {
        g_string_append_printf(plan->code, "(new %s%s())->", space, definition->owner);
    } else {
        g_string_append_printf(plan->code, "%s%s%s", space, definition->owner ?: "",
                               definition->owner ? "::" : "");
    }
    g_string_append_printf(plan->code, "%s(%s);\n", definition->name, plan->arguments->str);
}

static bool plan_result(Plan *plan, GError **error)
{
    Type output = plan->call->description->output;
    Shape shape = shape_for(plan, plan->call->definition->result, output);
    bool is_pointer = shape.rank > shape.containers;
    shape = is_pointer && is_std_string(shape) ? (Shape){0} : shape;
    g_autoptr(GString) printing = g_string_new(NULL);
    if (!shape_check_result(shape, output, error) ||
        (is_pointer && !plan_result_sizes(plan, shape.rank, printing, error))) {
        return false;
    }
    g_autofree char *type = spell(shape);
    g_autofree char *constant = g_strconcat("const ", is_pointer ? "void *" : type, NULL);
    write_call(plan, constant);
    if (is_of_library(shape)) {
        g_string_append_printf(plan->code, "    judge_print(judge_result, %s);\n",
                               spell_kind(shape));
    } else {
        g_string_append_printf(plan->code, "    %s%s, sizeof(%s));\n",
                               is_pointer ? printing->str : "judge_print_cell(&judge_result, ",
                               spell_kind(shape), type);
    }
    return true;
}

char *native_call(const Call *call, bool is_cpp, GError **error)
{
    g_autoptr(GArray) formals = outline_formals(call->outline, call->definition);
    g_autoptr(GString) code = g_string_new(NULL);
    g_autoptr(GString) arguments = g_string_new(NULL);
    Plan plan = {call, is_cpp, formals, .code = code, .arguments = arguments};
    for (size_t index = 0; index < call->description->parameters->len; index++) {
        if (!plan_parameter(&plan, index, error)) {
            return NULL;
        }
    }
    if (!plan_result(&plan, error)) {
        return NULL;
    }
    bool all_passed =
        plan.next == formals->len || g_array_index(formals, Formal, plan.next).optional;
    if (!all_passed && !dialect_check_count(formals->len, formals->len, plan.next, error)) {
        return NULL;
    }
    return g_strdup(code->str);
}
