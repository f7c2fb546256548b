/*
 * The driver includes the runtime, the usual headers and then the author's file. That file keeps
 * its name and its line numbers, and its static functions can be called.
 */
#include "engine/function/c_cpp.h"

#include "base/file.h"
#include "engine/function/c_call.h"
#include "engine/function/c_class.h"
#include "engine/function/c_nodes.h"
#include "engine/function/driver.h"
#include "engine/function/signature.h"
#include "language/lexer/directive.h"

FILE_EMBED(driver_runtime, "judge/engine/function/drivers/judge_runtime.h");
FILE_EMBED(driver_containers, "judge/engine/function/drivers/judge_containers.cpp");

/* What the prelude's C headers declare, and authors define for themselves. */
#define LIBRARY_NAMES                                                                            \
    "abs labs llabs div pow powl sqrt cbrt exp exp2 exp10 log log2 log10 logb ceil floor round " \
    "trunc fabs fmax fmin fmod fdim hypot sin cos tan gamma remainder nan finite j0 j1 jn y0 "   \
    "y1 yn index rindex ffs remove rename rewind random rand srand qsort bsearch atoi atol "     \
    "strlen strcmp strcpy strcat strdup strchr strstr strsep strtok basename getline isdigit "   \
    "isalpha isalnum isspace isupper islower tolower toupper select system link unlink read "    \
    "write open close creat dup pipe sync access pause alarm sleep nice brk tee splice uint "    \
    "ulong ushort INFINITY NAN HUGE_VAL INT_MAX INT_MIN LONG_MAX LONG_MIN LLONG_MAX LLONG_MIN "  \
    "M_PI"

/* All of them would take the compiler three times as long, so each is included only if the source
 * holds one of its `signs`. */
static const struct {
    const char *header;
    const char *signs;
} CPP_HEADERS[] = {
    {"array", "array"},
    {"bit", "popcount bit_ countl_ countr_ rotl rotr"},
    {"bitset", "bitset"},
    {"chrono", "chrono"},
    {"complex", "complex<"},
    {"deque", "deque"},
    {"forward_list", "forward_list"},
    {"functional", "function bind hash ref( greater less plus minus multiplies identity"},
    {"iomanip", "setw setprecision setfill"},
    {"iostream", "cout cerr cin clog ios stream"},
    {"iterator", "inserter _iterator"},
    {"limits", "numeric_limits"},
    {"list", "list"},
    {"map", "map"},
    {"memory", "_ptr make_unique make_shared"},
    {"numbers", "numbers::"},
    {"numeric", "accumulate gcd lcm iota reduce partial_sum _product _difference _scan midpoint"},
    {"optional", "optional nullopt"},
    {"queue", "queue"},
    {"random", "mt19937 random_ _distribution"},
    {"ranges", "ranges views"},
    {"regex", "regex"},
    {"set", "set"},
    {"span", "span"},
    {"sstream", "stringstream"},
    {"stack", "stack"},
    {"stdexcept", "_error invalid_argument out_of_range"},
    {"tuple", "tuple tie"},
    {"unordered_map", "unordered_m"},
    {"unordered_set", "unordered_set unordered_multiset"},
    {"valarray", "valarray"},
    {"variant", "variant"},
};

static bool defines_library_name(const Tokens *tokens, size_t index)
{
    if (!tokens_is_word(tokens, index) || !tokens_is(tokens, index, LIBRARY_NAMES)) {
        return false;
    }
    /* A function has a body, and a variable follows its type or another variable. */
    if (tokens_is(tokens, index + 1, "(")) {
        return tokens_is(tokens, tokens_after(tokens, index + 1), "{");
    }
    return tokens_is_word(tokens, index - 1) || tokens_is(tokens, index - 1, ", }") ||
           (tokens_is(tokens, index - 1, "*") && tokens_is_word(tokens, index - 2));
}

/* C has no overloads and no namespaces, so the author's `pow` goes by another name. */
static void write_c_prelude(const Tokens *tokens, GString *text)
{
    bool has_own_bool = false;
    g_string_append(text, "#include \"judge_runtime.h\"\n");
    for (size_t index = 0; index < tokens->count; index = tokens_after(tokens, index)) {
        /* As in `typedef int bool;`. */
        if (tokens_is(tokens, index, "bool") && tokens_is(tokens, index + 1, ";")) {
            has_own_bool = true;
        }
        if (defines_library_name(tokens, index)) {
            g_autofree char *name = tokens_text(tokens, index);
            g_string_append_printf(text, "#undef %s\n#define %s %s_\n", name, name, name);
        }
    }
    if (!has_own_bool) {
        g_string_append(text, "#include <stdbool.h>\n");
    }
}

static void write_cpp_prelude(const FunctionCall *call, GString *text)
{
    const Tokens *tokens = call->outline->tokens;
    g_string_append(text, "#include \"judge_containers.cpp\"\n");
    for (size_t index = 0; index < G_N_ELEMENTS(CPP_HEADERS); index++) {
        g_auto(GStrv) signs = g_strsplit(CPP_HEADERS[index].signs, " ", -1);
        char **sign = signs;
        while (*sign && !strstr(tokens->text, *sign)) {
            sign++;
        }
        if (*sign) {
            g_string_append_printf(text, "#if __has_include(<%1$s>)\n#include <%1$s>\n#endif\n",
                                   CPP_HEADERS[index].header);
        }
    }
    /* A header must be read outside the namespace; the author's line then finds it read. */
    for (size_t index = 0; call->in_namespace && index < tokens->count; index++) {
        g_autofree char *header = directive_system_include(tokens, index);
        if (header) {
            g_string_append_printf(text, "#include <%s>\n", header);
        }
    }
    g_string_append(text, "using namespace std;\n");
}

static void write_authors_file(const FunctionCall *call, GString *text)
{
    const Outline *outline = call->outline;
    g_string_append(text, "#define main judge_unused_main\n");
    if (!call->definition) {
        /* Were it included, an error at the end of the input would be placed in the driver. */
        g_string_append_printf(text, "void judge_call(void) {}\n#line 1 \"%s\"\n%s",
                               outline->file_name, outline->tokens->text);
        return;
    }
    /* Under its new name, a main would be warned of for the return that it may leave out. */
    if (!outline->starts) {
        g_string_append(text, "#pragma GCC diagnostic warning \"-Wreturn-type\"\n");
    }
    if (call->in_namespace) {
        g_string_append_printf(text, "namespace " AUTHOR_NAMESPACE " {\n#include \"%s\"\n}\n",
                               outline->file_name);
    } else {
        g_string_append_printf(text, "#include \"%s\"\n", outline->file_name);
    }
}

static void add_driver(const FunctionCall *call, Source *source, bool is_cpp)
{
    const char *name = is_cpp ? "judge_driver.cpp" : "judge_driver.c";
    GString *text = g_string_new(NULL);
    driver_put_file(source, "judge_runtime.h", g_string_new(driver_runtime));
    if (is_cpp) {
        driver_put_file(source, "judge_containers.cpp", g_string_new(driver_containers));
        write_cpp_prelude(call, text);
    } else {
        write_c_prelude(call->outline->tokens, text);
    }
    c_nodes_write_types(call, source, text);
    write_authors_file(call, text);
    if (call->definition) {
        g_autofree char *body =
            call->members ? c_class_write(call, is_cpp) : c_call_write(call, is_cpp, NULL);
        g_string_append(text, "#undef int\n#undef double\n");
        c_nodes_write_access(call, source, text);
        g_string_append_printf(text, "void judge_call(void)\n{\n%s}\n", body);
    }
    driver_put_file(source, name, text);
    /* The driver is compiled in place of the file that it includes. */
    for (char **argument = source->sources; *argument; argument++) {
        const char *path = g_str_has_prefix(*argument, "./") ? *argument + 2 : *argument;
        if (strcmp(path, call->outline->file_name) == 0) {
            g_free(*argument);
            *argument = g_strdup(name);
        }
    }
}

static void add_c_driver(const FunctionCall *call, Source *source)
{
    add_driver(call, source, false);
}

static void add_cpp_driver(const FunctionCall *call, Source *source)
{
    add_driver(call, source, true);
}

static bool check_c(const FunctionCall *call, GError **error)
{
    g_autofree char *code = c_call_write(call, false, error);
    return code && c_nodes_check(call, error);
}

static bool check_cpp(const FunctionCall *call, GError **error)
{
    g_autofree char *code = c_call_write(call, true, error);
    return code && c_nodes_check(call, error);
}

static bool has_name_clash(const FunctionCall *call, const char *log)
{
    const Tokens *tokens = call->outline->tokens;
    for (size_t index = 0; index < tokens->count; index = tokens_after(tokens, index)) {
        if (defines_library_name(tokens, index)) {
            return true;
        }
    }
    return strstr(log, "ambigu") || strstr(log, "redeclared") || strstr(log, "conflict");
}

static const TypeSpelling C_SPELLINGS[TYPE_KIND_COUNT] = {
    [TYPE_INT] = {"int", "0"},
    [TYPE_LONG] = {"long long", "0"},
    [TYPE_DOUBLE] = {"double", "0.0"},
    [TYPE_BOOL] = {"bool", "false"},
    [TYPE_STRING] = {"char*", "\"\""},
    [TYPE_ARRAY] = {"%*", "NULL"},
    [TYPE_GRID] = {"%**", "NULL"},
    [TYPE_TEXT] = {"char*", "\"\""},
    [TYPE_CHAR] = {"char", "' '"},
    [TYPE_LIST] = {"struct ListNode*", "NULL"},
    [TYPE_TREE] = {"struct TreeNode*", "NULL"},
    [TYPE_ROWS] = {"%**", "NULL"},
    [TYPE_VOID] = {"void", ""},
};

static char *c_declare(const Parameter *parameter, const char *name)
{
    g_autofree char *type = signature_spell_type(C_SPELLINGS, parameter->type);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s %s", type, name);
    if (value_type_dimensions(parameter->type) > 0) {
        g_string_append_printf(text, ", int %sSize", name);
    }
    if (value_type_dimensions(parameter->type) > 1) {
        g_string_append_printf(text, ", int* %sColSize", name);
    }
    return g_string_free(text, FALSE);
}

static char *c_signature(const Description *description)
{
    static const char *const RESULT_SIZES[] = {"", ", int* returnSize",
                                               ", int* returnSize, int** returnColumnSizes"};
    g_autofree char *result = signature_spell_type(C_SPELLINGS, description->output);
    g_autofree char *parameters = signature_join_parameters(description, c_declare, ", ");
    const char *sizes = RESULT_SIZES[value_type_dimensions(description->output)];
    if (!description->owner) {
        return g_strdup_printf("%s %s(%s%s)", result, description->function, parameters, sizes);
    }
    const char *class = description->owner->function;
    const char *method = description->function;
    char initial = g_ascii_tolower(*class);
    if (description->is_constructor) {
        return g_strdup_printf("%s* %c%sCreate(%s)", class, initial, class + 1,
                               *parameters ? parameters : "void");
    }
    return g_strdup_printf("%s %c%s%c%s(%s* obj%s%s%s)", result, initial, class + 1,
                           g_ascii_toupper(*method), method + 1, class, *parameters ? ", " : "",
                           parameters, sizes);
}

static char *note_nodes(const Description *description)
{
    return signature_note_nodes(
        description,
        "/* The judge defines struct ListNode { int val; struct ListNode *next; }. */\n",
        "/* The judge defines struct TreeNode { int val; struct TreeNode *left, *right; }. */\n");
}

static char *c_define(const Description *description)
{
    static const char *const SET_SIZES[] = {
        "",
        "    *returnSize = 0;\n",
        "    *returnSize = 0;\n    *returnColumnSizes = NULL;\n",
    };
    g_autofree char *signature = c_signature(description);
    if (description->is_constructor) {
        return g_strdup_printf("%s {\n    return calloc(1, sizeof(%s));\n}\n", signature,
                               description->function);
    }
    g_autofree char *result = signature_spell_empty_value(C_SPELLINGS, description->output);
    if (!*result) {
        return g_strdup_printf("%s {\n}\n", signature);
    }
    return g_strdup_printf("%s {\n%s    return %s;\n}\n", signature,
                           SET_SIZES[value_type_dimensions(description->output)], result);
}

static char *c_starter(const Description *description)
{
    g_autofree char *nodes = note_nodes(description);
    g_autofree char *members = signature_join_members(description, c_define);
    if (!description->members) {
        return g_strconcat(nodes, members, NULL);
    }
    return g_strdup_printf("%stypedef struct {\n    int unused;\n} %s;\n\n%s", nodes,
                           description->function, members);
}

static const TypeSpelling CPP_SPELLINGS[TYPE_KIND_COUNT] = {
    [TYPE_INT] = {"int", "0"},
    [TYPE_LONG] = {"long long", "0"},
    [TYPE_DOUBLE] = {"double", "0.0"},
    [TYPE_BOOL] = {"bool", "false"},
    [TYPE_STRING] = {"string", "\"\""},
    [TYPE_ARRAY] = {"vector<%>", "{}"},
    [TYPE_GRID] = {"vector<vector<%>>", "{}"},
    [TYPE_TEXT] = {"string", "\"\""},
    [TYPE_CHAR] = {"char", "' '"},
    [TYPE_LIST] = {"ListNode*", "nullptr"},
    [TYPE_TREE] = {"TreeNode*", "nullptr"},
    [TYPE_ROWS] = {"vector<vector<%>>", "{}"},
    [TYPE_VOID] = {"void", ""},
};

static char *cpp_declare(const Parameter *parameter, const char *name)
{
    g_autofree char *type = signature_spell_type(CPP_SPELLINGS, parameter->type);
    return g_strdup_printf("%s%s %s", type, value_type_dimensions(parameter->type) > 0 ? "&" : "",
                           name);
}

static char *cpp_signature(const Description *description)
{
    g_autofree char *result = signature_spell_type(CPP_SPELLINGS, description->output);
    g_autofree char *parameters = signature_join_parameters(description, cpp_declare, ", ");
    if (description->is_constructor) {
        return g_strdup_printf("%s(%s)", description->function, parameters);
    }
    return g_strdup_printf("%s %s(%s)", result, description->function, parameters);
}

static char *cpp_define(const Description *description)
{
    g_autofree char *signature = cpp_signature(description);
    g_autofree char *result = signature_spell_empty_value(CPP_SPELLINGS, description->output);
    if (!*result) {
        return g_strdup_printf("    %s {\n    }\n", signature);
    }
    return g_strdup_printf("    %s {\n        return %s;\n    }\n", signature, result);
}

static char *cpp_starter(const Description *description)
{
    g_autofree char *nodes = note_nodes(description);
    g_autofree char *members = signature_join_members(description, cpp_define);
    return g_strdup_printf("%sclass %s {\npublic:\n%s};\n", nodes,
                           signature_class_name(description), members);
}

const FunctionLanguage C_FUNCTIONS = {
    .language_id = "c",
    .syntax = SYNTAX_C,
    .outline = outline_c,
    .constructor_names = "%Create %New create% new%",
    .prefixes_methods = true,
    .check = check_c,
    .add_driver = add_c_driver,
    .signature = c_signature,
    .starter = c_starter,
    .starter_name = "solution.c",
};

const FunctionLanguage CPP_FUNCTIONS = {
    .language_id = "cpp",
    .syntax = SYNTAX_C,
    .outline = outline_c,
    .check = check_cpp,
    .add_driver = add_cpp_driver,
    .has_name_clash = has_name_clash,
    .signature = cpp_signature,
    .starter = cpp_starter,
    .starter_name = "solution.cpp",
};
