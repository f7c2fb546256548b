/* ListNode and TreeNode in C and C++, where either the author or the driver defines each. */
#pragma once

#include "engine/function/function_language.h"

/* Fails as FunctionLanguage's check does, if the author's own node lacks a field. */
bool c_nodes_check(const FunctionCall *call, GError **error);

/* What the driver has before the author's file, and after it. Nothing if there are no nodes. */
void c_nodes_write_types(const FunctionCall *call, const Source *source, GString *text);
void c_nodes_write_access(const FunctionCall *call, const Source *source, GString *text);
