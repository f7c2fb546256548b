#include "engine/function/c_type.h"

static const DeclaredScalar C_STRING = {"char *", DECLARED_STRING, 0};
static const DeclaredScalar LIST_POINTER = {"JudgeList", DECLARED_LIST_NODE, 0};
static const DeclaredScalar TREE_POINTER = {"JudgeTree", DECLARED_TREE_NODE, 0};

/* What a type that only the compiler can work out, such as `auto`, is taken for. */
static DeclaredType usual_declaration(const ValueType *type)
{
    static const DeclaredScalar USUAL[TYPE_KIND_COUNT] = {
        [TYPE_INT] = {"int", DECLARED_SIGNED, 32},
        [TYPE_LONG] = {"long long", DECLARED_SIGNED, 64},
        [TYPE_DOUBLE] = {"double", DECLARED_REAL, 64},
        [TYPE_BOOL] = {"bool", DECLARED_BOOL, 1},
        [TYPE_STRING] = {"string", DECLARED_STRING, 0},
        [TYPE_TEXT] = {"string", DECLARED_STRING, 0},
        [TYPE_CHAR] = {"char", DECLARED_CHARACTER, 8},
        [TYPE_LIST] = {"JudgeList", DECLARED_LIST_NODE, 0},
        [TYPE_TREE] = {"JudgeTree", DECLARED_TREE_NODE, 0},
        [TYPE_VOID] = {"void", DECLARED_VOID, 0},
    };
    return (DeclaredType){
        .scalar = USUAL[value_type_scalar(type)->kind],
        .dimensions = value_type_dimensions(type),
        .containers = value_type_dimensions(type),
        .ampersands = 1,
    };
}

static bool is_std_string(DeclaredType declared)
{
    return g_strcmp0(declared.scalar.spelling, "string") == 0;
}

bool c_type_is_node(DeclaredType declared)
{
    return declared.scalar.kind == DECLARED_LIST_NODE || declared.scalar.kind == DECLARED_TREE_NODE;
}

bool c_type_is_pointer(DeclaredType declared)
{
    return declared.dimensions > declared.containers;
}

/* As `vector<int> *` is. The driver makes only containers, or only pointers. */
static bool is_mixed(DeclaredType declared)
{
    return declared.containers > 0 && declared.containers != declared.dimensions;
}

DeclaredType c_type_read(const Outline *outline, bool is_cpp, TokenRange written,
                         const ValueType *type)
{
    DeclaredType declared = declared_type_read(outline, written);
    if (declared.scalar.kind == DECLARED_UNKNOWN && is_cpp) {
        return usual_declaration(type);
    }
    /* The innermost pointer to a node is a list or a tree. */
    if (c_type_is_node(declared)) {
        declared.scalar = declared.scalar.kind == DECLARED_LIST_NODE ? LIST_POINTER : TREE_POINTER;
        declared.dimensions--;
    }
    /* The innermost `char *` is a string. */
    if (declared.scalar.kind == DECLARED_CHARACTER && declared.dimensions > 0 &&
        declared.containers == 0 && value_type_scalar(type)->kind != TYPE_CHAR) {
        declared.scalar = C_STRING;
        declared.dimensions--;
    }
    /* C often has an int for a bool. */
    if (value_type_scalar(type)->kind == TYPE_BOOL && declared_type_is_integer(declared)) {
        declared.scalar.kind = DECLARED_BOOL;
    }
    return is_mixed(declared) ? (DeclaredType){0} : declared;
}

DeclaredType c_type_read_parameter(const Outline *outline, bool is_cpp, TokenRange written,
                                   const Parameter *parameter)
{
    DeclaredType plain = declared_type_read(outline, written);
    if (declared_type_takes_characters(plain, parameter) && !is_mixed(plain)) {
        return plain;
    }
    DeclaredType declared = c_type_read(outline, is_cpp, written, parameter->type);
    /* In `char words[][20]` the strings lie in the array itself, and the driver gives pointers. */
    if (declared.brackets > declared.dimensions && declared.brackets > 1) {
        return (DeclaredType){0};
    }
    return declared;
}

DeclaredType c_type_without_string_pointer(DeclaredType declared)
{
    return c_type_is_pointer(declared) && is_std_string(declared) ? (DeclaredType){0} : declared;
}

bool c_type_is_std(DeclaredType declared)
{
    return declared.containers > 0 || (is_std_string(declared) && declared.dimensions == 0);
}

char *c_type_spell(DeclaredType declared)
{
    GString *type =
        g_string_new(is_std_string(declared) ? "std::string" : declared.scalar.spelling);
    for (int level = 0; level < declared.containers; level++) {
        g_string_prepend(type, "std::vector<");
        g_string_append_c(type, '>');
    }
    return g_string_free(type, FALSE);
}

const char *c_type_spell_kind(DeclaredType declared, const ValueType *type)
{
    static const char *const NAMES[] = {
        [DECLARED_SIGNED] = "JUDGE_SIGNED",  [DECLARED_UNSIGNED] = "JUDGE_UNSIGNED",
        [DECLARED_REAL] = "JUDGE_REAL",      [DECLARED_BOOL] = "JUDGE_BOOL",
        [DECLARED_STRING] = "JUDGE_STRING",  [DECLARED_CHARACTER] = "JUDGE_CHARACTER",
        [DECLARED_LIST_NODE] = "JUDGE_LIST", [DECLARED_TREE_NODE] = "JUDGE_TREE",
    };
    TypeKind described = value_type_scalar(type)->kind;
    if (described == TYPE_TEXT || described == TYPE_CHAR) {
        return described == TYPE_TEXT ? "JUDGE_QUOTED_STRING" : "JUDGE_QUOTED_CHARACTER";
    }
    return NAMES[declared.scalar.kind];
}
