#include "engine/function/language_list.h"

#include "engine/function/c_cpp.h"
#include "engine/function/go.h"
#include "engine/function/java.h"
#include "engine/function/javascript.h"
#include "engine/function/python.h"
#include "engine/function/rust.h"

const FunctionLanguage *language_list_find(const Language *language)
{
    static const FunctionLanguage *const ALL[] = {
        &C_FUNCTIONS,          &CPP_FUNCTIONS,        &JAVA_FUNCTIONS, &PYTHON_FUNCTIONS,
        &JAVASCRIPT_FUNCTIONS, &TYPESCRIPT_FUNCTIONS, &GO_FUNCTIONS,   &RUST_FUNCTIONS,
    };
    const char *id = strcmp(language->id, "pypy3") == 0 ? "python3" : language->id;
    for (size_t index = 0; index < G_N_ELEMENTS(ALL); index++) {
        if (strcmp(ALL[index]->language_id, id) == 0) {
            return ALL[index];
        }
    }
    return NULL;
}

bool language_list_refuse(const Language *language, JudgeError code, GError **error)
{
    g_set_error(error, JUDGE_ERROR, (int)code,
                "a submission in %s must be a whole program; only C, C++, Java, Python, "
                "JavaScript, TypeScript, Go and Rust can be just a function",
                language->name);
    return false;
}
