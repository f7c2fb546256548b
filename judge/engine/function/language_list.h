/* The languages in which a submission can be just a function. */
#pragma once

#include "engine/function/function_language.h"

/* NULL if `language` is not one of them. */
const FunctionLanguage *language_list_find(const Language *language);

/* Fails with `code`, naming those that are. */
bool language_list_refuse(const Language *language, JudgeError code, GError **error);

/* Fails with `code` unless `language`, which is in the list, has all the types of `description`. */
bool language_list_check_types(const Language *language, const Description *description,
                               JudgeError code, GError **error);
