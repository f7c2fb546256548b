#include "engine/function/class_lookup.h"

#include "base/text.h"

/* This bounds the work on a source that is not what it seems. */
enum { MAX_OVERLOADS = 100 };

typedef struct {
    const Description *class;
    const FunctionLanguage *support;
    const Outline *outline;
    const char *file_name;
    bool may_inherit;
} ClassSearch;

/* In lower case and without _, so that getMin, get_min and GetMin are one name. */
static char *fold(const char *name)
{
    GString *folded = g_string_ascii_down(g_string_new(name));
    text_replace_all(folded, "_", "");
    return g_string_free(folded, FALSE);
}

/* `names` is as FunctionLanguage's constructor_names. */
static bool has_name(const ClassSearch *search, const Definition *definition, const char *names)
{
    g_autoptr(GString) filled = g_string_new(names);
    text_replace_all(filled, "%", search->class->function);
    g_autofree char *folded = fold(filled->str);
    g_auto(GStrv) choices = g_strsplit(folded, " ", -1);
    g_autofree char *name = fold(definition->name);
    return g_strv_contains((const char *const *)choices, name);
}

/* The class may itself be within a class or a namespace. */
static bool is_in_class(const ClassSearch *search, const Definition *definition)
{
    const char *owner = definition->owner;
    const char *name = search->class->function;
    if (!owner || !g_str_has_suffix(owner, name)) {
        return false;
    }
    size_t before = strlen(owner) - strlen(name);
    return before == 0 || strchr(":$", owner[before - 1]);
}

/* Of two definitions that fit, the better is called; or if equal the later, as in a script. */
typedef enum {
    MATCH_NONE,
    MATCH_IN_OTHER_CLASS, /* which may be the base of the described one */
    MATCH_OTHER_SPELLING,
    MATCH_EXACT,
} MemberMatch;

static MemberMatch match(const ClassSearch *search, const Description *member,
                         const Definition *definition)
{
    const FunctionLanguage *support = search->support;
    bool is_own = is_in_class(search, definition);
    if (member->is_constructor) {
        bool is_destructor = tokens_is(search->outline->tokens, definition->place - 1, "~");
        if (is_destructor || (definition->owner && !is_own) ||
            !has_name(search, definition, support->constructor_names ?: "%")) {
            return MATCH_NONE;
        }
        return is_own ? MATCH_EXACT : MATCH_OTHER_SPELLING;
    }
    if (support->prefixes_methods) {
        g_autofree char *name = g_strconcat("%", member->function, NULL);
        return has_name(search, definition, name) ? MATCH_EXACT : MATCH_NONE;
    }
    /* A name that begins with _ is a helper's. */
    bool is_helper = definition->name[0] == '_' && member->function[0] != '_';
    if (!definition->owner || is_helper || !has_name(search, definition, member->function)) {
        return MATCH_NONE;
    }
    if (!is_own) {
        return search->may_inherit ? MATCH_IN_OTHER_CLASS : MATCH_NONE;
    }
    g_autofree char *usual = g_strdup(member->function);
    if (support->capitalises_methods) {
        *usual = g_ascii_toupper(*usual);
    }
    return strcmp(definition->name, usual) == 0 ? MATCH_EXACT : MATCH_OTHER_SPELLING;
}

static bool defines_class(const ClassSearch *search)
{
    for (size_t index = 0; index < search->outline->definitions->len; index++) {
        const Definition *definition = outline_definition(search->outline, index);
        if (is_in_class(search, definition)) {
            return true;
        }
        for (size_t member = 0; member < search->class->members->len; member++) {
            if (match(search, description_member(search->class, member), definition) >
                MATCH_IN_OTHER_CLASS) {
                return true;
            }
        }
    }
    return false;
}

/* Sets the definition of `call`. Returns why there is none that will do, or NULL. */
static char *find_member(const ClassSearch *search, FunctionCall *call)
{
    const Description *member = call->description;
    g_autofree char *mismatch = NULL;
    MemberMatch best = MATCH_NONE;
    unsigned overloads = 0;
    for (size_t index = 0; index < search->outline->definitions->len; index++) {
        FunctionCall tried = *call;
        tried.definition = outline_definition(search->outline, index);
        MemberMatch own = match(search, member, tried.definition);
        if (own == MATCH_NONE || own < best || overloads++ >= MAX_OVERLOADS) {
            continue;
        }
        g_autoptr(GError) reason = NULL;
        if (search->support->check(&tried, &reason)) {
            *call = tried;
            best = own;
        } else if (!mismatch && own > MATCH_IN_OTHER_CLASS) {
            mismatch =
                g_strdup_printf("%s:%u: %s %s", search->file_name,
                                tokens_line(search->outline->tokens, tried.definition->place),
                                tried.definition->name, reason->message);
        }
    }
    if (mismatch && best <= MATCH_IN_OTHER_CLASS) {
        return g_steal_pointer(&mismatch);
    }
    bool is_optional = member->is_constructor && member->parameters->len == 0 &&
                       !search->support->prefixes_methods;
    if (call->definition || is_optional) {
        return NULL;
    }
    return g_strdup_printf("%s: %s has no %s%s", search->file_name, search->class->function,
                           member->is_constructor ? "constructor" : "method named ",
                           member->is_constructor ? "" : member->function);
}

static void find_members(const ClassSearch *search, ClassLookup *lookup)
{
    const Definition *own = NULL;
    for (size_t index = 0; index < search->class->members->len; index++) {
        FunctionCall *member = &lookup->members[index];
        *member =
            (FunctionCall){description_member(search->class, index), .outline = search->outline};
        lookup->failure = find_member(search, member);
        if (lookup->failure) {
            lookup->expected = member->description;
            return;
        }
        if (member->definition && (!own || is_in_class(search, member->definition))) {
            own = member->definition;
        }
    }
    lookup->call.definition = own;
    lookup->call.members = lookup->members;
}

/* False only if the class is plainly declared without a base. */
static bool may_inherit(const Tokens *tokens, const char *name, Syntax syntax)
{
    const char *opening = syntax == SYNTAX_PYTHON ? ":" : "{";
    for (size_t index = 1; index < tokens->count; index++) {
        if (tokens_is(tokens, index, name) && tokens_is(tokens, index - 1, "class struct") &&
            tokens_is(tokens, index + 1, opening)) {
            return false;
        }
    }
    return true;
}

ClassLookup class_lookup(const Description *class, const FunctionLanguage *support,
                         const GPtrArray *outlines, const char *given_name)
{
    ClassLookup lookup = {.call = {class, .outline = outlines->pdata[0]}};
    for (size_t index = 0; index < outlines->len; index++) {
        const Outline *outline = outlines->pdata[index];
        g_autofree char *file_name = text_inert(given_name ?: outline->file_name, -1);
        ClassSearch search = {class, support, outline, file_name,
                              may_inherit(outline->tokens, class->function, support->syntax)};
        if (defines_class(&search)) {
            lookup.has_class = true;
            lookup.call.outline = outline;
            lookup.members = g_new0(FunctionCall, class->members->len);
            find_members(&search, &lookup);
            return lookup;
        }
    }
    lookup.failure = g_strdup_printf("it has no class named %s", class->function);
    lookup.expected = description_member(class, 0);
    return lookup;
}
