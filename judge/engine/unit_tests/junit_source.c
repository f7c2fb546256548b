#include "engine/unit_tests/junit_source.h"

#include "engine/unit_tests/blanking.h"
#include "language/compile/java.h"

/* A method or a field of a named class. */
typedef struct {
    TokenRange range; /* with its annotations */
    char *name;
    bool is_helper; /* only code that names it can depend on it */
    bool is_removed;
} JavaMember;

static void java_member_clear(void *member)
{
    g_free(((JavaMember *)member)->name);
}

/* Past the annotation at `index`, whose arguments may have braces in them. */
static size_t skip_annotation(const Tokens *tokens, size_t index)
{
    do {
        index += 2;
    } while (tokens_is(tokens, index, "."));
    return tokens_is(tokens, index, "(") ? tokens_after(tokens, index) : index;
}

/* The first of ( = ; and { in the declaration, outside its annotations. */
static size_t find_name_end(const Tokens *tokens, TokenRange range)
{
    size_t index = range.first;
    while (index < range.end && !tokens_is(tokens, index, "( = ; {")) {
        bool is_annotation =
            tokens_is(tokens, index, "@") && !tokens_is(tokens, index + 1, "interface");
        index = is_annotation ? skip_annotation(tokens, index) : tokens_after(tokens, index);
    }
    return index;
}

static bool declares_type(const Tokens *tokens, TokenRange head)
{
    for (size_t index = head.first; index < head.end; index = tokens_after(tokens, index)) {
        if (java_declares_type(tokens, index)) {
            return true;
        }
    }
    return false;
}

/* A field must be private, and a method private or static: other files may use the rest. */
static bool is_helper(const Tokens *tokens, TokenRange head)
{
    bool is_method = tokens_is(tokens, head.end, "(");
    bool has_several = !is_method && tokens_is(tokens, head.end - 2, ",");
    return tokens_find(tokens, head, is_method ? "private static" : "private") < head.end &&
           tokens_find(tokens, head, "@") == head.end && !has_several;
}

/* Adds the members in `scope`, and the scopes of the classes there. */
static void read_scope(const Tokens *tokens, TokenRange scope, GArray *members, GArray *scopes)
{
    while (scope.first < scope.end) {
        TokenRange head = {scope.first, find_name_end(tokens, scope)};
        TokenRange rest = {head.end, scope.end};
        size_t last = tokens_find(tokens, rest, tokens_is(tokens, head.end, "=") ? ";" : "; {");
        scope.first = tokens_after(tokens, last);
        if (declares_type(tokens, head) && tokens_is(tokens, last, "{")) {
            TokenRange inside = tokens_inside(tokens, last);
            g_array_append_val(scopes, inside);
        } else if (last < scope.end && head.first < head.end &&
                   tokens_is_word(tokens, head.end - 1)) {
            JavaMember member = {{head.first, scope.first},
                                 tokens_text(tokens, head.end - 1),
                                 .is_helper = is_helper(tokens, head)};
            g_array_append_val(members, member);
        }
    }
}

static GArray *list_members(const Tokens *tokens)
{
    GArray *members = g_array_new(FALSE, FALSE, sizeof(JavaMember));
    g_array_set_clear_func(members, java_member_clear);
    g_autoptr(GArray) scopes = g_array_new(FALSE, FALSE, sizeof(TokenRange));
    read_scope(tokens, (TokenRange){0, tokens->count}, members, scopes);
    for (size_t index = 0; index < scopes->len; index++) {
        read_scope(tokens, g_array_index(scopes, TokenRange, index), members, scopes);
    }
    return members;
}

/* @MethodSource names a method in a string, or means the one of the test's own name. */
static void add_names(const Tokens *tokens, const JavaMember *member, GHashTable *names)
{
    for (size_t index = member->range.first; index < member->range.end; index++) {
        char *name = tokens_is_word(tokens, index) ? tokens_text(tokens, index)
                                                   : tokens_string(tokens, index);
        if (name && member->is_helper && strcmp(name, member->name) == 0) {
            g_free(name);
        } else if (name) {
            g_hash_table_add(names, name);
        }
    }
}

/* Returns whether there were any. */
static bool mark_unused_helpers(const Tokens *tokens, GArray *members)
{
    g_autoptr(GHashTable) in_kept = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) in_removed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t index = 0; index < members->len; index++) {
        const JavaMember *member = &g_array_index(members, JavaMember, index);
        add_names(tokens, member, member->is_removed ? in_removed : in_kept);
    }
    bool has_marked = false;
    for (size_t index = 0; index < members->len; index++) {
        JavaMember *member = &g_array_index(members, JavaMember, index);
        if (member->is_helper && !member->is_removed &&
            g_hash_table_contains(in_removed, member->name) &&
            !g_hash_table_contains(in_kept, member->name)) {
            member->is_removed = has_marked = true;
        }
    }
    return has_marked;
}

static void mark_tests(const Tokens *tokens, GArray *members, const GPtrArray *tests)
{
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t index = 0; index < tests->len; index++) {
        g_hash_table_add(places, ((const UnitTest *)tests->pdata[index])->place);
    }
    for (size_t index = 0; index < members->len; index++) {
        JavaMember *member = &g_array_index(members, JavaMember, index);
        g_autofree char *place =
            g_strdup_printf("%u:%s", tokens_line(tokens, member->range.first), member->name);
        member->is_removed = g_hash_table_contains(places, place);
    }
}

GBytes *junit_source_remove_tests(const BundleFile *file, const GPtrArray *tests)
{
    g_autoptr(Tokens) tokens = tokens_read_saved(file->content, SYNTAX_JAVA);
    g_autoptr(GArray) members = list_members(tokens);
    mark_tests(tokens, members, tests);
    while (mark_unused_helpers(tokens, members)) {
        /* Each may have been the last to use another. */
    }
    char *text = g_strdup(tokens->text);
    for (size_t index = 0; index < members->len; index++) {
        const JavaMember *member = &g_array_index(members, JavaMember, index);
        if (member->is_removed) {
            blanking_remove(text, tokens, member->range);
        }
    }
    return blanking_finish(text);
}
