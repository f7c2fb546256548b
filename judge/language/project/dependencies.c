#include "language/project/dependencies.h"

#include "base/file.h"
#include "language/compile/java.h"
#include "language/project/c_includes.h"

/* These bound the work on sources that are not what they seem. */
enum { MAX_NAMES_IN_FILE = 1000, MAX_FILES_OF_NAME = 64 };

struct Dependencies {
    size_t count;
    bool *uses;                             /* a row for each user */
    GArray **name_uses;                     /* for each user, of NameUse */
    GHashTable *owners[SYNTAX_UNKNOWN + 1]; /* a name -> GArray of the files that it stands for */
};

/* One file among the others of its syntax. */
typedef struct {
    Dependencies *dependencies;
    GHashTable *owners;
    size_t file;
    const Tokens *tokens;
    GHashTable *skipped; /* the names that need not be looked up, or not again */
} NameReader;

Dependencies *dependencies_new(size_t count)
{
    Dependencies *dependencies = g_new0(Dependencies, 1);
    dependencies->count = count;
    dependencies->uses = g_new0(bool, (count * count));
    dependencies->name_uses = g_new(GArray *, count);
    for (size_t file = 0; file < count; file++) {
        dependencies->name_uses[file] = g_array_new(FALSE, FALSE, sizeof(NameUse));
    }
    for (size_t syntax = 0; syntax <= SYNTAX_UNKNOWN; syntax++) {
        dependencies->owners[syntax] =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    }
    return dependencies;
}

void dependencies_free(Dependencies *dependencies)
{
    for (size_t syntax = 0; syntax <= SYNTAX_UNKNOWN; syntax++) {
        g_hash_table_unref(dependencies->owners[syntax]);
    }
    for (size_t file = 0; file < dependencies->count; file++) {
        g_array_unref(dependencies->name_uses[file]);
    }
    g_free(dependencies->name_uses);
    g_free(dependencies->uses);
    g_free(dependencies);
}

static bool is_owner(const GArray *owners, size_t file)
{
    for (size_t index = 0; index < owners->len; index++) {
        if (g_array_index(owners, size_t, index) == file) {
            return true;
        }
    }
    return false;
}

/* Takes `name`. */
static void add_name(const NameReader *reader, char *name)
{
    g_autofree char *key = name;
    GArray *owners = g_hash_table_lookup(reader->owners, key);
    if (!owners) {
        owners = g_array_new(FALSE, FALSE, sizeof(size_t));
        g_hash_table_insert(reader->owners, g_steal_pointer(&key), owners);
    }
    if (owners->len < MAX_FILES_OF_NAME && !is_owner(owners, reader->file)) {
        g_array_append_val(owners, reader->file);
    }
}

static void add_declared_names(const NameReader *reader, Syntax syntax)
{
    const Tokens *tokens = reader->tokens;
    size_t names = 0;
    for (size_t index = 0; index < tokens->count && names < MAX_NAMES_IN_FILE;
         index = tokens_after(tokens, index)) {
        bool declares = syntax == SYNTAX_JAVA ? java_declares_type(tokens, index)
                                              : tokens_is(tokens, index - 1, "func type var const");
        if (declares && tokens_is_word(tokens, index)) {
            add_name(reader, tokens_text(tokens, index));
            names++;
        }
    }
}

/* Both "util" and "package/util". */
static void add_module_name(const NameReader *reader, const char *folder, const char *name)
{
    g_autofree char *package = g_path_get_basename(folder);
    add_name(reader, g_strdup(name));
    add_name(reader, g_strconcat(package, "/", name, NULL));
}

static void add_module_names(const NameReader *reader, const char *file_name)
{
    g_autofree char *stem = file_stem(file_name);
    g_autofree char *folder = g_path_get_dirname(file_name);
    if (g_strv_contains((const char *[]){"__init__", "index", "mod", NULL}, stem)) {
        g_autofree char *parent = g_path_get_dirname(folder);
        g_autofree char *package = g_path_get_basename(folder);
        add_module_name(reader, parent, package);
    }
    add_module_name(reader, folder, stem);
}

void dependencies_add_names(Dependencies *dependencies, size_t file, const Outline *outline)
{
    Syntax syntax = tokens_syntax_of(outline->file_name);
    NameReader reader = {dependencies, dependencies->owners[syntax], file, outline->tokens, NULL};
    add_name(&reader, g_path_get_basename(outline->file_name));
    if (syntax == SYNTAX_C) {
        for (size_t index = 0; index < MIN(outline->definitions->len, MAX_NAMES_IN_FILE); index++) {
            add_name(&reader, g_strdup(outline_definition(outline, index)->name));
        }
    } else if (syntax == SYNTAX_JAVA || syntax == SYNTAX_GO) {
        add_declared_names(&reader, syntax);
    } else {
        add_module_names(&reader, outline->file_name);
    }
}

/* Takes `name`, which may be NULL. A file that uses its own name means itself, or a library. */
static void use_name(const NameReader *reader, char *name)
{
    g_autofree char *key = name;
    void *kept_name = NULL;
    void *found = NULL;
    if (!key || !g_hash_table_lookup_extended(reader->owners, key, &kept_name, &found)) {
        return;
    }
    const GArray *owners = found;
    if (is_owner(owners, reader->file) || !g_hash_table_add(reader->skipped, g_strdup(key))) {
        return;
    }
    NameUse use = {kept_name, owners};
    g_array_append_val(reader->dependencies->name_uses[reader->file], use);
    bool *row = reader->dependencies->uses + reader->file * reader->dependencies->count;
    for (size_t index = 0; index < owners->len; index++) {
        row[g_array_index(owners, size_t, index)] = true;
    }
}

/* What follows the last slash of a string; NULL for any other token. */
static char *read_string(const Tokens *tokens, size_t index)
{
    g_autofree char *path = tokens_string(tokens, index);
    return path && *path ? g_path_get_basename(path) : NULL;
}

/* A macro may call a function too. */
static void use_c_names(const NameReader *reader)
{
    const Tokens *tokens = reader->tokens;
    for (size_t index = 0; index < tokens->count; index++) {
        Token token = tokens_at(tokens, index);
        use_name(reader, c_includes_read(tokens, index));
        if (token.kind == TOKEN_DIRECTIVE) {
            g_autoptr(Tokens) words = tokens_read_directive(tokens, index);
            NameReader inner = *reader;
            inner.tokens = words;
            use_c_names(&inner);
        } else if (token.kind == TOKEN_WORD && tokens_is(tokens, index + 1, "(") &&
                   !tokens_is(tokens, index, "main")) {
            use_name(reader, tokens_text(tokens, index));
        }
    }
}

/* A nested class hides any other of its name. */
static void skip_nested_types(const NameReader *reader)
{
    for (size_t index = 0; index < reader->tokens->count; index++) {
        if (java_declares_type(reader->tokens, index) && tokens_is_word(reader->tokens, index)) {
            g_hash_table_add(reader->skipped, tokens_text(reader->tokens, index));
        }
    }
}

static void use_declared_names(const NameReader *reader)
{
    const Tokens *tokens = reader->tokens;
    for (size_t index = 0; index < tokens->count; index++) {
        if (tokens_is_word(tokens, index) && !tokens_is(tokens, index, "main")) {
            use_name(reader, tokens_text(tokens, index));
        } else if (tokens_is(tokens, index - 2, "forName loadClass")) {
            use_name(reader, read_string(tokens, index));
        }
    }
}

/* A string names a module where one is loaded, and anywhere if it is the name of its file. */
static void use_string(const NameReader *reader, size_t index)
{
    const Tokens *tokens = reader->tokens;
    g_autofree char *name = read_string(tokens, index);
    if (!name) {
        return;
    }
    bool is_loaded = tokens_is(tokens, index - 1, "from import require") ||
                     tokens_is(tokens, index - 2, "require import import_module __import__");
    if (is_loaded) {
        use_name(reader, file_stem(name));
    }
    if (is_loaded || strchr(name, '.')) {
        use_name(reader, g_steal_pointer(&name));
    }
}

/*
 * The word at `index` of an import. In "from a.b import c as d", b is a module only in a, and c
 * only in b. `package` is the place of that b, or 0.
 */
static void use_imported(const NameReader *reader, size_t index, size_t package)
{
    const Tokens *tokens = reader->tokens;
    if (tokens_is(tokens, index - 1, "as")) {
        return;
    }
    if (tokens_is(tokens, index - 1, ".") && !tokens_is(tokens, index - 2, "from")) {
        package = index - 2;
    }
    g_autofree char *word = tokens_text(tokens, index);
    if (package == 0 || !tokens_is_word(tokens, package)) {
        use_name(reader, g_steal_pointer(&word));
        return;
    }
    g_autofree char *folder = tokens_text(tokens, package);
    use_name(reader, g_strconcat(folder, "/", word, NULL));
}

static void use_modules(const NameReader *reader, Syntax syntax)
{
    const Tokens *tokens = reader->tokens;
    bool in_import = false;
    size_t statement_end = 0;
    size_t package = 0;
    for (size_t index = 0; index < tokens->count; index++) {
        if (index >= statement_end &&
            (tokens_at(tokens, index).opens_line || tokens_is(tokens, index, ";"))) {
            in_import = false;
            package = 0;
        }
        if (in_import) {
            statement_end = MAX(statement_end, tokens_after(tokens, index));
        }
        if (in_import && tokens_is(tokens, index, "import")) {
            package = index - 1;
        } else if (in_import && syntax == SYNTAX_PYTHON && tokens_is_word(tokens, index)) {
            use_imported(reader, index, package);
        } else if (in_import && tokens_is_word(tokens, index)) {
            use_name(reader, tokens_text(tokens, index));
        }
        if (syntax == SYNTAX_RUST) {
            in_import = tokens_is(tokens, index, "mod");
        } else if (syntax != SYNTAX_JAVASCRIPT) {
            in_import = in_import || tokens_is(tokens, index, "import from");
        }
        use_string(reader, index);
    }
}

void dependencies_add_uses(Dependencies *dependencies, size_t file, const BundleFile *source)
{
    Syntax syntax = tokens_syntax_of(source->name);
    g_autoptr(Tokens) tokens = tokens_read_saved(source->content, syntax);
    g_autoptr(GHashTable) skipped = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    NameReader reader = {dependencies, dependencies->owners[syntax], file, tokens, skipped};
    if (syntax == SYNTAX_JAVA) {
        skip_nested_types(&reader);
    }
    if (syntax == SYNTAX_C) {
        use_c_names(&reader);
    } else if (syntax == SYNTAX_JAVA || syntax == SYNTAX_GO) {
        use_declared_names(&reader);
    } else {
        use_modules(&reader, syntax);
    }
}

bool dependencies_uses(const Dependencies *dependencies, size_t user, size_t used)
{
    return dependencies->uses[user * dependencies->count + used];
}

const GArray *dependencies_list_uses(const Dependencies *dependencies, size_t user)
{
    return dependencies->name_uses[user];
}

static void spread(const Dependencies *dependencies, bool *marks, size_t from, bool to_users)
{
    for (size_t other = 0; other < dependencies->count; other++) {
        bool is_linked = to_users ? dependencies_uses(dependencies, other, from)
                                  : dependencies_uses(dependencies, from, other);
        if (is_linked && !marks[other]) {
            marks[other] = true;
            spread(dependencies, marks, other, to_users);
        }
    }
}

static void spread_all(const Dependencies *dependencies, bool *marks, bool to_users)
{
    for (size_t file = 0; file < dependencies->count; file++) {
        if (marks[file]) {
            spread(dependencies, marks, file, to_users);
        }
    }
}

void dependencies_mark_used(const Dependencies *dependencies, bool *marks)
{
    spread_all(dependencies, marks, false);
}

void dependencies_mark_users(const Dependencies *dependencies, bool *marks)
{
    spread_all(dependencies, marks, true);
}
