#include "engine/function/starter.h"

#include "engine/function/language_list.h"

bool starter_check_language(const Description *description, const Language *language,
                            GError **error)
{
    if (!language_list_find(language)) {
        return language_list_refuse(language, JUDGE_ERROR_INPUT, error);
    }
    return language_list_check_types(language, description, JUDGE_ERROR_INPUT, error);
}

char *starter_code(const Description *description, const Language *language)
{
    const FunctionLanguage *support = language_list_find(language);
    if (!support || !description || !description->function) {
        return NULL;
    }
    if (!language_list_check_types(language, description, JUDGE_ERROR_INPUT, NULL)) {
        return NULL;
    }
    return support->starter(description);
}

const char *starter_file_name(const Language *language)
{
    const FunctionLanguage *support = language_list_find(language);
    return support ? support->starter_name : NULL;
}
