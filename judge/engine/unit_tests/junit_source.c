#include "engine/unit_tests/junit_source.h"

#include "engine/unit_tests/blanking.h"
#include "engine/unit_tests/test_places.h"
#include "language/compile/java.h"

/* An import, a class, or a method or a field of a named class. */
typedef struct {
    TokenRange range; /* with its annotations */
    TokenRange head;  /* up to its value, parameters or body */
    size_t name;
    TokenRange owner; /* the head of its class; empty outside any */
} JavaMember;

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

/* The name of the class that it declares, or else its last token. */
static size_t find_name(const Tokens *tokens, TokenRange head)
{
    for (size_t index = head.first; index < head.end; index = tokens_after(tokens, index)) {
        if (java_declares_type(tokens, index)) {
            return index;
        }
    }
    return head.end - 1;
}

static void read_scope(const Tokens *tokens, TokenRange scope, TokenRange owner, GArray *members)
{
    while (scope.first < scope.end) {
        TokenRange head = {scope.first, find_name_end(tokens, scope)};
        TokenRange rest = {head.end, scope.end};
        size_t last = tokens_find(tokens, rest, tokens_is(tokens, head.end, "=") ? ";" : "; {");
        scope.first = tokens_after(tokens, last);
        JavaMember member = {{head.first, scope.first}, head, find_name(tokens, head), owner};
        while (tokens_is(tokens, member.name, "]") && member.name > head.first + 1) {
            member.name -= 2;
        }
        if (last < scope.end && head.first < head.end && tokens_is_word(tokens, member.name)) {
            g_array_append_val(members, member);
        }
    }
}

/* Of JavaMember. */
static GArray *list_members(const Tokens *tokens)
{
    GArray *members = g_array_new(FALSE, FALSE, sizeof(JavaMember));
    read_scope(tokens, (TokenRange){0, tokens->count}, (TokenRange){0, 0}, members);
    for (size_t index = 0; index < members->len; index++) {
        JavaMember member = g_array_index(members, JavaMember, index);
        if (java_declares_type(tokens, member.name)) {
            size_t brace = tokens_find(tokens, (TokenRange){member.name, member.range.end}, "{");
            read_scope(tokens, tokens_inside(tokens, brace), member.head, members);
        }
    }
    return members;
}

GBytes *junit_source_remove_tests(const BundleFile *file, const GPtrArray *tests)
{
    g_autoptr(Tokens) tokens = tokens_read_saved(file->content, SYNTAX_JAVA);
    g_autoptr(GArray) members = list_members(tokens);
    g_autoptr(GHashTable) places = test_places_list(tests);
    char *text = g_strdup(tokens->text);
    for (size_t index = 0; index < members->len; index++) {
        const JavaMember *member = &g_array_index(members, JavaMember, index);
        g_autofree char *name = tokens_text(tokens, member->name);
        g_autofree char *place =
            g_strdup_printf("%u:%s", tokens_line(tokens, member->range.first), name);
        if (g_hash_table_contains(places, place)) {
            blanking_remove(text, tokens, member->range);
        }
    }
    return blanking_finish(text);
}

static bool has(const Tokens *tokens, TokenRange range, const char *choices)
{
    return tokens_find(tokens, range, choices) < range.end;
}

/* Whether only code that names it can depend on it. */
static bool is_helper(const Tokens *tokens, const JavaMember *member)
{
    if (java_declares_type(tokens, member->name) || member->owner.end == 0) {
        return !tokens_is(tokens, member->head.first, "package");
    }
    bool is_constructor = tokens_are_same(tokens, member->name, find_name(tokens, member->owner));
    if (is_constructor || has(tokens, member->head, "@") || has(tokens, member->owner, "enum") ||
        tokens_is(tokens, member->name, "static equals hashCode toString suite")) {
        return false;
    }
    bool may_override = tokens_is(tokens, member->head.end, "(") &&
                        has(tokens, member->owner, "extends implements interface");
    return !may_override || has(tokens, member->head, "private static");
}

static void add_initializer(GArray *definitions, const Tokens *tokens, size_t brace)
{
    for (TokenRange rest = tokens_inside(tokens, brace); rest.first < rest.end;) {
        TokenRange statement = {rest.first, MIN(tokens_find(tokens, rest, ";") + 1, rest.end)};
        source_definitions_add_growth(definitions, tokens, statement);
        rest.first = statement.end;
    }
}

GArray *junit_source_list_definitions(const Tokens *tokens)
{
    GArray *definitions = source_definitions_new();
    g_autoptr(GArray) members = list_members(tokens);
    for (size_t index = 0; index < members->len; index++) {
        const JavaMember *member = &g_array_index(members, JavaMember, index);
        if (tokens_is(tokens, member->name, "static")) {
            add_initializer(definitions, tokens, member->head.end);
        }
        if (!is_helper(tokens, member)) {
            continue;
        }
        SourceDefinition *added =
            source_definitions_add(definitions, tokens, member->range, member->name);
        if (tokens_is(tokens, member->head.end, "= ;")) {
            source_definition_add_declarators(added, tokens);
        }
        bool is_top_class = member->owner.end == 0 && java_declares_type(tokens, member->name);
        added->is_shared =
            is_top_class || (member->owner.end > 0 && !has(tokens, member->head, "private static"));
    }
    return definitions;
}
