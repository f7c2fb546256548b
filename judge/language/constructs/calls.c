#include "language/constructs/calls.h"

#include "language/constructs/bindings.h"
#include "language/outline/outline.h"

enum { MAX_FUNCTIONS = 2000, MAX_NAMESAKES = 16, MAX_SELF_TOKENS = 6 };

/* Authors overload these, and call the library's from their own. */
#define CPP_OVERLOADED "swap to_string abs min max begin end"

typedef struct {
    const CodeFile *file;
    const CodeScope *scope;
    size_t number;
    size_t least_arguments;
    size_t most_arguments;
} KnownFunction;

typedef struct {
    const Code *code;
    Certainty certainty;
    GHashTable *by_scope; /* CodeScope -> KnownFunction */
    GHashTable *by_name;  /* -> GPtrArray of KnownFunction */
    GArray *calls;
} CallSearch;

static bool has_overloads(const CodeFile *file)
{
    return file->syntax == SYNTAX_C || file->syntax == SYNTAX_JAVA;
}

static void count_parameters(KnownFunction *function)
{
    Tokens *tokens = function->file->tokens;
    TokenRange range = function->scope->parameters;
    g_autoptr(GArray) parameters =
        outline_parameters(&(Outline){.tokens = tokens}, &(Definition){.parameters = range});
    for (size_t index = 0; index < parameters->len; index++) {
        function->least_arguments += !g_array_index(parameters, OutlineParameter, index).optional;
    }
    function->most_arguments = parameters->len;
    if (!has_overloads(function->file) || tokens_find(tokens, range, "...") < range.end) {
        function->least_arguments = 0;
        function->most_arguments = G_MAXSIZE;
    }
}

static void add_name(CallSearch *search, const char *name, KnownFunction *function)
{
    GPtrArray *namesakes = g_hash_table_lookup(search->by_name, name);
    if (!namesakes) {
        namesakes = g_ptr_array_new();
        g_hash_table_insert(search->by_name, g_strdup(name), namesakes);
    }
    if (namesakes->len < MAX_NAMESAKES) {
        g_ptr_array_add(namesakes, function);
    }
}

static void add_function(CallSearch *search, const CodeFile *file, const CodeScope *scope)
{
    KnownFunction *function = g_new0(KnownFunction, 1);
    *function = (KnownFunction){file, scope, g_hash_table_size(search->by_scope), 0, 0};
    count_parameters(function);
    g_hash_table_insert(search->by_scope, (void *)scope, function);
    g_autofree char *name = tokens_text(file->tokens, scope->name);
    add_name(search, name, function);
    if (search->certainty == CERTAINTY_SURE || !scope->parent) {
        return;
    }
    /* Node(…) calls __init__, and len(…) calls __len__. */
    if (tokens_is(file->tokens, scope->name, "__init__ constructor")) {
        g_autofree char *class = tokens_text(file->tokens, scope->parent->name);
        add_name(search, class, function);
    } else if (g_str_has_prefix(name, "__")) {
        add_name(search, g_strstrip(g_strdelimit(name, "_", ' ')), function);
    }
}

static bool takes_arguments(const KnownFunction *function, const Tokens *tokens, size_t call)
{
    TokenRange rest = tokens_inside(tokens, call + 1);
    size_t count = 0;
    for (; rest.first < rest.end; count++) {
        rest.first = tokens_find(tokens, rest, ",") + 1;
    }
    return count >= function->least_arguments && count <= function->most_arguments;
}

static bool is_inside(const CodeScope *scope, const CodeScope *outer)
{
    while (scope && scope != outer) {
        scope = scope->parent;
    }
    return scope == outer;
}

static bool is_surely_visible(const KnownFunction *callee, CodePlace call)
{
    const Tokens *tokens = call.file->tokens;
    const CodeScope *home = callee->scope->parent;
    bool is_near = is_inside(call.file->scope_of[call.token], home);
    if (code_is_member(call.file, call.token)) {
        bool names_class = home && callee->file == call.file &&
                           tokens_are_same(tokens, call.token - 2, home->name);
        return callee->scope->is_method && is_near &&
               (tokens_is(tokens, call.token - 2, "self this cls") || names_class);
    }
    if (has_overloads(call.file)) {
        return is_near &&
               !(call.file->syntax == SYNTAX_C && tokens_is(tokens, call.token, CPP_OVERLOADED));
    }
    return is_near && !callee->scope->is_method && callee->file == call.file;
}

static bool is_possibly_visible(const CallSearch *search, const KnownFunction *callee,
                                CodePlace call)
{
    const Tokens *tokens = call.file->tokens;
    if (!code_is_member(call.file, call.token)) {
        return true;
    }
    if (tokens_is(tokens, call.token - 2, "super std") ||
        tokens_is(tokens, call.token - 4, "super")) {
        return false;
    }
    g_autofree char *receiver = tokens_text(tokens, call.token - 2);
    return callee->scope->is_method || tokens_is(tokens, call.token - 1, "::") ||
           code_has_module(search->code, receiver);
}

static void add_call(CallSearch *search, CodePlace place, const KnownFunction *caller,
                     const KnownFunction *callee)
{
    Call call = {place, caller->number, callee->number};
    g_array_append_val(search->calls, call);
}

/* A call is sure if it can mean only one function. */
static void add_calls(CallSearch *search, CodePlace place, const KnownFunction *caller,
                      const GPtrArray *namesakes)
{
    bool is_call = code_is_call(place.file, place.token);
    bool is_sure = search->certainty == CERTAINTY_SURE;
    guint earlier = search->calls->len;
    for (size_t index = 0; index < namesakes->len; index++) {
        const KnownFunction *callee = namesakes->pdata[index];
        bool fits = !is_call || takes_arguments(callee, place.file->tokens, place.token);
        bool is_visible = is_sure ? is_call && is_surely_visible(callee, place)
                                  : is_possibly_visible(search, callee, place);
        if (fits && is_visible) {
            add_call(search, place, caller, callee);
        }
    }
    if (is_sure && (search->calls->len > earlier + 1 || namesakes->len == MAX_NAMESAKES)) {
        g_array_set_size(search->calls, earlier);
    }
}

static char *name_variable(const CodeFile *file, size_t index)
{
    g_autofree char *name = tokens_text(file->tokens, index);
    return g_strdup_printf("%p %s", (const void *)file->scope_of[index], name);
}

/* Each function's own variables, with what it imports by name. */
static GHashTable *list_variables(const CodeFile *file, const guint8 *bindings)
{
    GHashTable *variables = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t index = 0; index < file->tokens->count; index++) {
        bool imports =
            file->syntax == SYNTAX_PYTHON && tokens_is(file->tokens, index - 1, "import");
        if (bindings[index] == BINDING_VALUE || bindings[index] == BINDING_VARIABLE || imports) {
            g_hash_table_add(variables, name_variable(file, index));
        }
    }
    return variables;
}

/* C++'s lambda gets itself as an argument: self(self, n - 1). */
static bool passes_itself(const CodeFile *file, size_t index)
{
    const Tokens *tokens = file->tokens;
    if (!code_is_call(file, index) || !tokens_are_same(tokens, index, index + 2)) {
        return false;
    }
    TokenRange first = file->scope_of[index]->parameters;
    first.end = MIN(first.end, first.first + MAX_SELF_TOKENS);
    size_t comma = tokens_find(tokens, first, ",");
    return tokens_are_same(tokens, index, comma - 1);
}

static void read_calls(CallSearch *search, const CodeFile *file)
{
    g_autofree guint8 *bindings = bindings_read(file);
    g_autoptr(GHashTable) variables = list_variables(file, bindings);
    for (size_t index = 0; index < file->tokens->count; index++) {
        const KnownFunction *caller = g_hash_table_lookup(search->by_scope, file->scope_of[index]);
        if (!caller || !tokens_is_word(file->tokens, index) || index < caller->scope->body.first) {
            continue;
        }
        CodePlace place = {file, index};
        g_autofree char *name = tokens_text(file->tokens, index);
        g_autofree char *variable = name_variable(file, index);
        const GPtrArray *namesakes = g_hash_table_lookup(search->by_name, name);
        bool is_call = code_is_call(file, index);
        bool may_be_call =
            is_call && (search->certainty != CERTAINTY_SURE || file->syntax == SYNTAX_JAVA);
        bool is_variable = g_hash_table_contains(variables, variable) && !may_be_call;
        bool is_defined = bindings[index] >= BINDING_FUNCTION;
        bool is_field =
            !is_call && tokens_is(file->tokens, index - 1, ". ->") && has_overloads(file);
        if (passes_itself(file, index)) {
            add_call(search, place, caller, caller);
        } else if (namesakes && !is_variable && !is_defined && !is_field) {
            add_calls(search, place, caller, namesakes);
        }
    }
}

GArray *calls_list(const Code *code, Certainty certainty, size_t *count)
{
    g_autoptr(GHashTable) by_scope = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) by_name =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    CallSearch search = {code, certainty, by_scope, by_name,
                         g_array_new(FALSE, FALSE, sizeof(Call))};
    for (size_t number = 0; number < code->len; number++) {
        const CodeFile *file = code->pdata[number];
        for (size_t index = 0; index < file->scopes->len; index++) {
            const CodeScope *scope = file->scopes->pdata[index];
            if (!scope->is_class && g_hash_table_size(by_scope) < MAX_FUNCTIONS) {
                add_function(&search, file, scope);
            }
        }
    }
    for (size_t number = 0; number < code->len; number++) {
        read_calls(&search, code->pdata[number]);
    }
    *count = g_hash_table_size(by_scope);
    return search.calls;
}
