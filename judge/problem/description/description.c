#include "problem/description/description.h"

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
    g_clear_pointer(&description->members, g_ptr_array_unref);
    g_free(description);
}

Description *description_add_method(Description *description)
{
    Description *method = description_new();
    method->owner = description;
    g_ptr_array_add(description->members, method);
    return method;
}

void description_add_constructor(Description *description)
{
    size_t calls = description->parameters->len - 1;
    g_array_index(description->parameters, Parameter, calls).class = description;
    description->members = g_ptr_array_new_with_free_func((GDestroyNotify)description_free);
    Description *constructor = description_add_method(description);
    constructor->function = g_strdup(description->function);
    constructor->output = value_type_parse("void");
    constructor->is_constructor = true;
    for (size_t index = 0; index < calls; index++) {
        Parameter copy = *description_parameter(description, index);
        copy.name = g_strdup(copy.name);
        copy.alphabet = g_strdup(copy.alphabet);
        g_array_append_val(constructor->parameters, copy);
    }
}

const ValueType *description_result(const Description *description)
{
    bool is_function = description->output && !description->members && !description->owner;
    if (is_function && description->output->kind == TYPE_VOID) {
        return description_parameter(description, description->changed)->type;
    }
    return description->output;
}

static bool has_kind(const ValueType *type, TypeKind kind)
{
    return type && (type->kind == kind || value_type_scalar(type)->kind == kind);
}

static bool any_member(const Description *description,
                       bool (*ask)(const Description *description, TypeKind kind), TypeKind kind)
{
    for (size_t index = 0; description->members && index < description->members->len; index++) {
        if (ask(description_member(description, index), kind)) {
            return true;
        }
    }
    return false;
}

bool description_returns(const Description *description, TypeKind kind)
{
    return has_kind(description_result(description), kind) ||
           any_member(description, description_returns, kind);
}

bool description_uses(const Description *description, TypeKind kind)
{
    for (size_t index = 0; index < description->parameters->len; index++) {
        if (has_kind(description_parameter(description, index)->type, kind)) {
            return true;
        }
    }
    return has_kind(description->output, kind) || any_member(description, description_uses, kind);
}

bool description_is_basic(const Description *description)
{
    for (TypeKind kind = TYPE_GRID + 1; kind < TYPE_KIND_COUNT; kind++) {
        if (description_uses(description, kind)) {
            return false;
        }
    }
    return true;
}
