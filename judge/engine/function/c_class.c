#include "engine/function/c_class.h"

#include "engine/function/c_call.h"

char *c_class_write(const FunctionCall *call, bool is_cpp)
{
    GString *code = g_string_new(NULL);
    for (size_t index = 0; index < call->description->members->len; index++) {
        FunctionCall member = call->members[index];
        member.in_namespace = call->in_namespace;
        g_autofree char *body = c_call_write(&member, is_cpp, NULL);
        if (!member.description->is_constructor) {
            g_string_append_printf(code,
                                   "    if (judge_is_method(\"%s\")) {\n%s    continue;\n    }\n",
                                   member.description->function, body);
            continue;
        }
        g_string_append_printf(code, "%s    while (judge_next_call()) {\n", body);
    }
    return g_string_free(g_string_append(code, "    }\n"), FALSE);
}
