#include "language/constructs/code_read.h"

#include "language/constructs/inner_code.h"
#include "language/constructs/scopes.h"

static void code_file_free(void *data)
{
    CodeFile *file = data;
    tokens_free(file->tokens);
    g_ptr_array_unref(file->scopes);
    g_free(file->scope_of);
    g_free(file);
}

Code *code_read(const Bundle *sources, Syntax syntax)
{
    Code *code = g_ptr_array_new_with_free_func(code_file_free);
    for (size_t index = 0; index < sources->len; index++) {
        CodeFile *file = g_new0(CodeFile, 1);
        file->source = bundle_file(sources, index);
        file->syntax = syntax;
        file->tokens = inner_code_read(file->source->content, syntax);
        scopes_read(file);
        g_ptr_array_add(code, file);
    }
    return code;
}
