/* The languages in which a submission can be just a function. */
#pragma once

#include "engine/function/function_language.h"

/* NULL if `language` is not one of them. */
const FunctionLanguage *language_list_find(const Language *language);

/* Fails with `code`, naming those that are. */
bool language_list_refuse(const Language *language, JudgeError code, GError **error);
