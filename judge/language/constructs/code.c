#include "language/constructs/code.h"

#include "base/file.h"

#define COMMON_KEYWORDS "if else for return break continue "
#define C_LIKE_KEYWORDS COMMON_KEYWORDS "while do switch case default try catch throw new class "

static const char *const KEYWORDS[] = {
    [SYNTAX_C] = C_LIKE_KEYWORDS "goto sizeof struct union enum typedef template using delete "
                                 "co_return and or not",
    [SYNTAX_JAVA] = C_LIKE_KEYWORDS "finally instanceof interface enum extends implements throws "
                                    "import assert synchronized",
    [SYNTAX_PYTHON] = COMMON_KEYWORDS "while elif try except finally raise def class lambda global "
                                      "nonlocal import from as with yield del assert pass in is "
                                      "and or not await",
    [SYNTAX_JAVASCRIPT] = C_LIKE_KEYWORDS "finally function var let const import export extends "
                                          "typeof instanceof in of await yield delete with",
    [SYNTAX_RUST] = COMMON_KEYWORDS "while loop match fn let mut struct enum impl use unsafe in as",
    [SYNTAX_GO] = COMMON_KEYWORDS "switch case goto func var type go defer range import select",
    [SYNTAX_UNKNOWN] = "",
};

void code_add_place(GArray *places, const CodeFile *file, size_t token)
{
    CodePlace place = {file, token};
    g_array_append_val(places, place);
}

bool code_is_keyword(const CodeFile *file, size_t index)
{
    bool is_property = file->syntax == SYNTAX_JAVASCRIPT && code_is_member(file, index);
    return tokens_is(file->tokens, index, KEYWORDS[file->syntax]) && !is_property;
}

bool code_is_member(const CodeFile *file, size_t index)
{
    const Tokens *tokens = file->tokens;
    if (file->syntax == SYNTAX_PYTHON) {
        return tokens_is(tokens, index - 1, ".");
    }
    return tokens_is(tokens, index - 1, file->syntax == SYNTAX_C ? ". -> ::" : ". ::");
}

bool code_is_call(const CodeFile *file, size_t index)
{
    return tokens_is(file->tokens, index + 1, "(");
}

bool code_has_module(const Code *code, const char *name)
{
    for (size_t index = 0; index < code->len; index++) {
        g_autofree char *stem = file_stem(((const CodeFile *)code->pdata[index])->source->name);
        if (strcmp(stem, name) == 0) {
            return true;
        }
    }
    return false;
}
