#include "problem/description/value_type.h"

#include "problem/description/kinds/array.h"
#include "problem/description/kinds/grid.h"
#include "problem/description/kinds/number.h"
#include "problem/description/kinds/string.h"

/* To add a kind, give it a row here, and one in each table of spellings in engine/function/. */
static const ValueOperations *const KINDS[TYPE_KIND_COUNT] = {
    [TYPE_INT] = &INT_OPERATIONS,       [TYPE_LONG] = &LONG_OPERATIONS,
    [TYPE_DOUBLE] = &DOUBLE_OPERATIONS, [TYPE_BOOL] = &BOOL_OPERATIONS,
    [TYPE_STRING] = &STRING_OPERATIONS, [TYPE_ARRAY] = &ARRAY_OPERATIONS,
    [TYPE_GRID] = &GRID_OPERATIONS,
};

static const ValueType *add_type(GPtrArray *types, TypeKind kind, const ValueType *element)
{
    ValueType *type = g_new(ValueType, 1);
    char *text = g_strconcat(element ? element->text : "", KINDS[kind]->name, NULL);
    *type = (ValueType){kind, KINDS[kind], element, text};
    g_ptr_array_add(types, type);
    return type;
}

/* Each scalar, alone and within each kind of container. */
static void *list_types(void *unused G_GNUC_UNUSED)
{
    GPtrArray *types = g_ptr_array_new();
    for (TypeKind kind = 0; kind < TYPE_KIND_COUNT; kind++) {
        if (KINDS[kind]->dimensions > 0) {
            continue;
        }
        const ValueType *scalar = add_type(types, kind, NULL);
        for (TypeKind container = 0; container < TYPE_KIND_COUNT; container++) {
            if (KINDS[container]->dimensions > 0) {
                add_type(types, container, scalar);
            }
        }
    }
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
    while (type->element) {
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

bool value_type_is_number(const ValueType *type)
{
    return type->operations->is_number;
}

bool value_type_is_integer(const ValueType *type)
{
    return type->operations->is_integer;
}
