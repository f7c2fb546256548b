#include "engine/function/starter.h"

#include "engine/function/language_list.h"

bool starter_check_language(const Language *language, GError **error)
{
    if (!language_list_find(language)) {
        return language_list_refuse(language, JUDGE_ERROR_INPUT, error);
    }
    return true;
}

char *starter_code(const Description *description, const Language *language)
{
    const FunctionLanguage *support = language_list_find(language);
    if (!support || !description || !description->function) {
        return NULL;
    }
    return support->starter(description);
}

const char *starter_file_name(const Language *language)
{
    const FunctionLanguage *support = language_list_find(language);
    return support ? support->starter_name : NULL;
}
