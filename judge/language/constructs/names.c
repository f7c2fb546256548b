#include "language/constructs/names.h"

#include "language/constructs/bindings.h"

/* One name, and what the program itself has made of it. */
typedef struct {
    const Code *code;
    const char *name;
    const char *owner; /* NULL if any will do */
    bool only_members;
    Certainty certainty;
    bool is_bound;
    bool is_field;
    bool is_function; /* outside any other */
    bool is_method;
    bool is_instance_method;
    GHashTable *hiding;    /* of CodeScope or CodeFile: where a call means something of its own */
    GHashTable *own_names; /* all that it binds */
} NameSearch;

static bool is_static(const CodeFile *file, size_t name)
{
    enum { MAX_HEAD_TOKENS = 24 };
    const Tokens *tokens = file->tokens;
    for (size_t step = 1; step < MAX_HEAD_TOKENS && !tokens_is(tokens, name - step, "; { }");
         step++) {
        if (tokens_is(tokens, name - step, "static")) {
            return true;
        }
    }
    return false;
}

static void add_binding(NameSearch *search, const CodeFile *file, size_t index, Binding binding)
{
    const CodeScope *scope = file->scope_of[index];
    search->is_bound = true;
    search->is_field |= code_is_member(file, index) || tokens_is(file->tokens, index + 1, ":") ||
                        (scope && scope->is_class);
    if (binding == BINDING_METHOD) {
        search->is_method = true;
        search->is_instance_method |= !is_static(file, index);
    } else if (binding != BINDING_VALUE) {
        search->is_function |= !scope && (binding == BINDING_FUNCTION || file->syntax == SYNTAX_C);
        g_hash_table_add(search->hiding, scope ? (void *)scope : (void *)file);
    }
}

static void add_bindings(NameSearch *search, const CodeFile *file, const guint8 *bindings)
{
    for (size_t index = 0; index < file->tokens->count; index++) {
        if (bindings[index] && !tokens_is(file->tokens, index - 1, "as")) {
            g_hash_table_add(search->own_names, tokens_text(file->tokens, index));
        }
        if (bindings[index] && tokens_is(file->tokens, index, search->name)) {
            add_binding(search, file, index, bindings[index]);
        }
    }
}

static bool is_own_plain(const NameSearch *search, const CodeFile *file, size_t index)
{
    if (!code_is_call(file, index)) {
        return search->is_bound;
    }
    bool calls_methods_plainly = file->syntax == SYNTAX_C || file->syntax == SYNTAX_JAVA;
    if (search->is_function || (search->is_method && calls_methods_plainly)) {
        return true;
    }
    for (const CodeScope *scope = file->scope_of[index]; scope; scope = scope->parent) {
        if (g_hash_table_contains(search->hiding, scope)) {
            return true;
        }
    }
    return g_hash_table_contains(search->hiding, file);
}

static bool defines_class(const Code *code, const char *name)
{
    for (size_t number = 0; number < code->len; number++) {
        const CodeFile *file = code->pdata[number];
        for (size_t index = 0; index < file->scopes->len; index++) {
            const CodeScope *scope = file->scopes->pdata[index];
            if (scope->is_class && tokens_is(file->tokens, scope->name, name)) {
                return true;
            }
        }
    }
    return false;
}

static bool is_own_member(const NameSearch *search, const CodeFile *file, size_t index)
{
    g_autofree char *receiver = tokens_text(file->tokens, index - 2);
    if (strcmp(receiver, "std") == 0 || strcmp(receiver, "ranges") == 0) {
        return false;
    }
    bool is_own = g_hash_table_contains(search->own_names, receiver);
    if (!is_own && code_has_module(search->code, receiver)) {
        return search->is_bound;
    }
    if (!is_own && g_ascii_isupper(*receiver)) {
        return false; /* a class of the library */
    }
    /* A list is often called L or A. */
    bool is_class = g_ascii_isupper(*receiver) && defines_class(search->code, receiver);
    if (is_class || tokens_is(file->tokens, index - 1, "::") ||
        tokens_is(file->tokens, index - 2, "self this")) {
        return search->is_bound;
    }
    if (!code_is_call(file, index)) {
        /* node.max may be a field of the teacher's class. */
        bool is_unsure = !search->only_members && search->certainty == CERTAINTY_SURE;
        return search->is_field || search->is_method || is_unsure;
    }
    return search->is_instance_method && search->certainty == CERTAINTY_SURE;
}

/* How a file brings in the members of the owner. */
typedef struct {
    bool is_opened; /* so that they can be used without it */
    size_t alias;   /* the token of its other name, or 0 */
} OwnerImport;

static OwnerImport find_owner_import(const NameSearch *search, const Tokens *tokens)
{
    OwnerImport found = {0};
    for (size_t index = 0; search->owner && index < tokens->count; index++) {
        if (!tokens_is(tokens, index, search->owner)) {
            continue;
        }
        bool names_one =
            tokens_is(tokens, index + 2, search->name) && tokens_is(tokens, index + 3, ";");
        found.is_opened |=
            tokens_is(tokens, index + 1, "import") || names_one ||
            tokens_is(tokens, index - 1, "namespace") ||
            (tokens_is(tokens, index + 1, ". ::") && tokens_is(tokens, index + 2, "* {"));
        if (tokens_is(tokens, index + 1, "as")) {
            found.alias = index + 2;
        }
    }
    return found;
}

static bool is_use(const NameSearch *search, const CodeFile *file, size_t index, OwnerImport import)
{
    const Tokens *tokens = file->tokens;
    if (!code_is_member(file, index)) {
        return !search->only_members && (!search->owner || import.is_opened) &&
               !is_own_plain(search, file, index);
    }
    if (search->owner) {
        bool is_alias = import.alias && tokens_are_same(tokens, index - 2, import.alias);
        return is_alias || (tokens_is(tokens, index - 2, search->owner) &&
                            !g_hash_table_contains(search->own_names, search->owner));
    }
    return !is_own_member(search, file, index);
}

static void find_in_file(const NameSearch *search, const CodeFile *file, const guint8 *bindings,
                         GArray *places)
{
    const Tokens *tokens = file->tokens;
    OwnerImport import = find_owner_import(search, tokens);
    bool is_plain = !search->owner && !search->only_members;
    for (size_t index = 0; index < tokens->count; index++) {
        if (tokens_is(tokens, index, search->name)) {
            bool is_found = code_is_keyword(file, index)
                                ? is_plain
                                : !bindings[index] && is_use(search, file, index, import);
            if (is_found) {
                code_add_place(places, file, index);
            }
        }
        /* An editor leaves imports behind, and they do nothing. */
        if (file->syntax == SYNTAX_JAVA && tokens_is(tokens, index, "import")) {
            index = tokens_find(tokens, (TokenRange){index, tokens->count}, ";");
        }
    }
}

void names_find(const Code *code, char *const *parts, bool only_members, Certainty certainty,
                GArray *places)
{
    size_t count = g_strv_length((GStrv)parts);
    g_autoptr(GHashTable) hiding = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) own_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    NameSearch search = {
        .code = code,
        .name = parts[count - 1],
        .owner = count > 1 ? parts[count - 2] : NULL,
        .only_members = only_members,
        .certainty = certainty,
        .hiding = hiding,
        .own_names = own_names,
    };
    g_autoptr(GPtrArray) bindings = g_ptr_array_new_with_free_func(g_free);
    for (size_t index = 0; index < code->len; index++) {
        g_ptr_array_add(bindings, bindings_read(code->pdata[index]));
        add_bindings(&search, code->pdata[index], bindings->pdata[index]);
    }
    for (size_t index = 0; index < code->len; index++) {
        find_in_file(&search, code->pdata[index], bindings->pdata[index], places);
    }
}
