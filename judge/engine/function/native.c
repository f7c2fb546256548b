/*
 * C and C++. The driver includes the runtime, the usual headers and then the author's file, which
 * so keeps its name and its lines, and whose static functions are in reach.
 */
#include "base/file.h"
#include "engine/function/dialect.h"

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

/* All of them would take the compiler three times as long, so each waits to be called for. */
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
        has_own_bool =
            has_own_bool || (tokens_is(tokens, index, "bool") && tokens_is(tokens, index + 1, ";"));
        if (defines_library_name(tokens, index)) {
            g_autofree char *name = tokens_text(tokens, index);
            g_string_append_printf(text, "#undef %s\n#define %s %s_\n", name, name, name);
        }
    }
    g_string_append(text, has_own_bool ? "" : "#include <stdbool.h>\n");
}

static void write_cpp_prelude(const Call *call, GString *text)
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
    for (size_t index = 0; call->secluded && index < tokens->count; index++) {
        g_autofree char *line = tokens_text(tokens, index);
        if (line[0] == '#' && strstr(line, "include") && strchr(line, '<')) {
            g_string_append_printf(text, "%s\n", line);
        }
    }
    g_string_append(text, "using namespace std;\n");
}

static void write_author(const Call *call, GString *text)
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
    g_string_append_printf(text, "%s#include \"%s\"\n%s",
                           call->secluded ? "namespace " SECLUDED_NAMESPACE " {\n" : "",
                           outline->file_name, call->secluded ? "}\n" : "");
}

static void drive(const Call *call, Source *source, bool is_cpp)
{
    const char *name = is_cpp ? "judge_driver.cpp" : "judge_driver.c";
    GString *text = g_string_new(NULL);
    dialect_put(source, "judge_runtime.h", g_string_new(driver_runtime));
    if (is_cpp) {
        dialect_put(source, "judge_containers.cpp", g_string_new(driver_containers));
        write_cpp_prelude(call, text);
    } else {
        write_c_prelude(call->outline->tokens, text);
    }
    write_author(call, text);
    if (call->definition) {
        g_autofree char *body = native_call(call, is_cpp, NULL);
        g_string_append_printf(text, "#undef int\n#undef double\nvoid judge_call(void)\n{\n%s}\n",
                               body);
    }
    dialect_put(source, name, text);
    for (char **argument = source->sources; *argument; argument++) {
        if (strcmp(*argument + (g_str_has_prefix(*argument, "./") ? 2 : 0),
                   call->outline->file_name) == 0) {
            g_free(*argument);
            *argument = g_strdup(name);
        }
    }
}

static void drive_c(const Call *call, Source *source)
{
    drive(call, source, false);
}

static void drive_cpp(const Call *call, Source *source)
{
    drive(call, source, true);
}

static bool check_c(const Call *call, GError **error)
{
    g_autofree char *code = native_call(call, false, error);
    return code != NULL;
}

static bool check_cpp(const Call *call, GError **error)
{
    g_autofree char *code = native_call(call, true, error);
    return code != NULL;
}

static bool clashes_in_cpp(const Call *call, const char *log)
{
    const Tokens *tokens = call->outline->tokens;
    for (size_t index = 0; index < tokens->count; index = tokens_after(tokens, index)) {
        if (defines_library_name(tokens, index)) {
            return true;
        }
    }
    return strstr(log, "ambigu") || strstr(log, "redeclared") || strstr(log, "conflict");
}

static char *c_spell(Type type)
{
    static const char *const NAMES[] = {"int", "long long", "double", "bool", "char*"};
    return shape_nest(NAMES[type.base], type.rank, "", "*");
}

static char *c_declare(const Parameter *parameter, const char *name)
{
    g_autofree char *type = c_spell(parameter->type);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s %s", type, name);
    if (parameter->type.rank > 0) {
        g_string_append_printf(text, ", int %sSize", name);
    }
    if (parameter->type.rank > 1) {
        g_string_append_printf(text, ", int* %sColSize", name);
    }
    return g_string_free(text, FALSE);
}

static char *c_signature(const Description *description)
{
    static const char *const RESULT_SIZES[] = {"", ", int* returnSize",
                                               ", int* returnSize, int** returnColumnSizes"};
    g_autofree char *result = c_spell(description->output);
    g_autofree char *parameters = dialect_join_parameters(description, c_declare, ", ");
    return g_strdup_printf("%s %s(%s%s)", result, description->function, parameters,
                           RESULT_SIZES[description->output.rank]);
}

static const char *const EMPTY_VALUES[] = {"0", "0", "0.0", "false", "\"\""};

static char *c_starter(const Description *description)
{
    Type output = description->output;
    g_autofree char *signature = c_signature(description);
    return g_strdup_printf("%s {\n%s%s    return %s;\n}\n", signature,
                           output.rank > 0 ? "    *returnSize = 0;\n" : "",
                           output.rank > 1 ? "    *returnColumnSizes = NULL;\n" : "",
                           output.rank > 0 ? "NULL" : EMPTY_VALUES[output.base]);
}

static char *cpp_spell(Type type)
{
    static const char *const NAMES[] = {"int", "long long", "double", "bool", "string"};
    return shape_nest(NAMES[type.base], type.rank, "vector<", ">");
}

static char *cpp_declare(const Parameter *parameter, const char *name)
{
    g_autofree char *type = cpp_spell(parameter->type);
    return g_strdup_printf("%s%s %s", type, parameter->type.rank > 0 ? "&" : "", name);
}

static char *cpp_signature(const Description *description)
{
    g_autofree char *result = cpp_spell(description->output);
    g_autofree char *parameters = dialect_join_parameters(description, cpp_declare, ", ");
    return g_strdup_printf("%s %s(%s)", result, description->function, parameters);
}

static char *cpp_starter(const Description *description)
{
    Type output = description->output;
    g_autofree char *signature = cpp_signature(description);
    return g_strdup_printf("class Solution {\npublic:\n    %s {\n        return %s;\n    }\n};\n",
                           signature, output.rank > 0 ? "{}" : EMPTY_VALUES[output.base]);
}

const Dialect C_DIALECT = {
    .language_id = "c",
    .syntax = SYNTAX_C,
    .outline = outline_native,
    .check = check_c,
    .drive = drive_c,
    .signature = c_signature,
    .starter = c_starter,
    .starter_name = "solution.c",
};

const Dialect CPP_DIALECT = {
    .language_id = "cpp",
    .syntax = SYNTAX_C,
    .outline = outline_native,
    .check = check_cpp,
    .drive = drive_cpp,
    .clashes = clashes_in_cpp,
    .signature = cpp_signature,
    .starter = cpp_starter,
    .starter_name = "solution.cpp",
};
