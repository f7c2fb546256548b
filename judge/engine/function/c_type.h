/* The types in a C or C++ signature, as the driver makes and prints their values. */
#pragma once

#include "engine/function/declared_type.h"

/* What is `written`, where the description has `type`. All zero if the driver cannot make it. */
DeclaredType c_type_read(const Outline *outline, bool is_cpp, TokenRange written,
                         const ValueType *type);

/* `char *` is a string, unless an array of single characters is what it can take. */
DeclaredType c_type_read_parameter(const Outline *outline, bool is_cpp, TokenRange written,
                                   const Parameter *parameter);

/* The driver cannot make a `string *`, so that counts as an unknown type. */
DeclaredType c_type_without_string_pointer(DeclaredType declared);

bool c_type_is_node(DeclaredType declared);
bool c_type_is_pointer(DeclaredType declared);

/* Whether it is a std::vector or a std::string. */
bool c_type_is_std(DeclaredType declared);

/* Without its pointers. The caller frees it. */
char *c_type_spell(DeclaredType declared);

/* The JudgeKind of its cells, such as "JUDGE_SIGNED". */
const char *c_type_spell_kind(DeclaredType declared, const ValueType *type);
