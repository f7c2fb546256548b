#include "problem/description/value_type.h"

#include "problem/description/kinds/array.h"
#include "problem/description/kinds/calls.h"
#include "problem/description/kinds/grid.h"
#include "problem/description/kinds/number.h"
#include "problem/description/kinds/string.h"
#include "problem/description/kinds/tree.h"

/* No input has these, so they need no operations. */
static const ValueOperations ROWS_OPERATIONS = {.name = "[][*]", .dimensions = 2};
static const ValueOperations VOID_OPERATIONS = {.name = "void"};

/* To add a kind, give it a row here, and one in each table of spellings in engine/function/. */
static const ValueOperations *const KINDS[TYPE_KIND_COUNT] = {
    [TYPE_INT] = &INT_OPERATIONS,       [TYPE_LONG] = &LONG_OPERATIONS,
    [TYPE_DOUBLE] = &DOUBLE_OPERATIONS, [TYPE_BOOL] = &BOOL_OPERATIONS,
    [TYPE_STRING] = &STRING_OPERATIONS, [TYPE_ARRAY] = &ARRAY_OPERATIONS,
    [TYPE_GRID] = &GRID_OPERATIONS,     [TYPE_TEXT] = &TEXT_OPERATIONS,
    [TYPE_CHAR] = &CHAR_OPERATIONS,     [TYPE_LIST] = &LIST_OPERATIONS,
    [TYPE_TREE] = &TREE_OPERATIONS,     [TYPE_ROWS] = &ROWS_OPERATIONS,
    [TYPE_VOID] = &VOID_OPERATIONS,     [TYPE_CALLS] = &CALLS_OPERATIONS,
};

static const ValueType *add_type(GPtrArray *types, TypeKind kind, const ValueType *element)
{
    ValueType *type = g_new(ValueType, 1);
    const char *before = element && KINDS[kind]->dimensions > 0 ? element->text : "";
    *type = (ValueType){kind, KINDS[kind], element, g_strconcat(before, KINDS[kind]->name, NULL)};
    g_ptr_array_add(types, type);
    return type;
}

static void *list_types(void *unused G_GNUC_UNUSED)
{
    static const TypeKind SCALARS[] = {TYPE_INT,    TYPE_LONG, TYPE_DOUBLE, TYPE_BOOL,
                                       TYPE_STRING, TYPE_TEXT, TYPE_CHAR};
    static const ValueType CALL = {TYPE_CALLS, &CALL_OPERATIONS, NULL, "call"};
    GPtrArray *types = g_ptr_array_new();
    for (size_t index = 0; index < G_N_ELEMENTS(SCALARS); index++) {
        const ValueType *scalar = add_type(types, SCALARS[index], NULL);
        add_type(types, TYPE_ARRAY, scalar);
        add_type(types, TYPE_GRID, scalar);
        add_type(types, TYPE_ROWS, scalar);
    }
    const ValueType *integer = types->pdata[0];
    add_type(types, TYPE_ARRAY, add_type(types, TYPE_LIST, integer));
    add_type(types, TYPE_ARRAY, add_type(types, TYPE_TREE, integer));
    add_type(types, TYPE_VOID, NULL);
    add_type(types, TYPE_CALLS, &CALL);
    return types;
}

const ValueType *value_type_parse(const char *text)
{
    static GOnce once = G_ONCE_INIT;
    const GPtrArray *types = g_once(&once, list_types, NULL);
    for (size_t index = 0; text && index < types->len; index++) {
        const ValueType *type = types->pdata[index];
        if (g_ascii_strcasecmp(type->text, text) == 0) {
            return type;
        }
    }
    return NULL;
}

const char *value_type_text(const ValueType *type)
{
    return type ? type->text : NULL;
}

const ValueType *value_type_scalar(const ValueType *type)
{
    while (type->operations->dimensions > 0) {
        type = type->element;
    }
    return type;
}

int value_type_dimensions(const ValueType *type)
{
    int dimensions = 0;
    for (; type; type = type->element) {
        dimensions += type->operations->dimensions;
    }
    return dimensions;
}

const ValueType *value_type_quoted(const ValueType *type)
{
    if (!type || value_type_scalar(type)->kind != TYPE_STRING) {
        return type;
    }
    g_autofree char *text = g_strconcat("text", type->text + strlen("string"), NULL);
    return value_type_parse(text);
}

bool value_type_is_number(const ValueType *type)
{
    return type->operations->is_number;
}

bool value_type_is_integer(const ValueType *type)
{
    return type->operations->is_integer;
}
