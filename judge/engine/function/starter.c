#include "engine/function/starter.h"

#include "engine/function/dialect.h"

bool starter_check_language(const Language *language, GError **error)
{
    return dialect_of(language) || dialect_refuse(language, JUDGE_ERROR_INPUT, error);
}

char *starter_code(const Description *description, const Language *language)
{
    const Dialect *dialect = dialect_of(language);
    return dialect && description && description->function ? dialect->starter(description) : NULL;
}

const char *starter_file_name(const Language *language)
{
    const Dialect *dialect = dialect_of(language);
    return dialect ? dialect->starter_name : NULL;
}
