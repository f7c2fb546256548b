#include "language/java.h"

#include "base/file.h"

#include <stdint.h>

typedef struct {
    const char *at;
    const char *end;
} Cursor;

static bool take(Cursor *cursor, const char *text)
{
    size_t length = strlen(text);
    bool found =
        (size_t)(cursor->end - cursor->at) >= length && memcmp(cursor->at, text, length) == 0;
    cursor->at += found ? length : 0;
    return found;
}

static void skip_to(Cursor *cursor, const char *closing, bool escapes)
{
    while (cursor->at < cursor->end && !take(cursor, closing)) {
        cursor->at += escapes && *cursor->at == '\\' && cursor->at + 1 < cursor->end ? 2 : 1;
    }
}

static bool skip_comment_or_literal(Cursor *cursor)
{
    static const char *const PAIRS[][2] = {
        {"//", "\n"}, {"/*", "*/"}, {"\"\"\"", "\"\"\""}, {"\"", "\""}, {"'", "'"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(PAIRS); index++) {
        if (take(cursor, PAIRS[index][0])) {
            skip_to(cursor, PAIRS[index][1], PAIRS[index][0][0] != '/');
            return true;
        }
    }
    return false;
}

static bool is_in_word(char byte)
{
    return g_ascii_isalnum(byte) || byte == '_' || byte == '$' || (byte & 0x80);
}

/* The next word outside all braces, or NULL. */
static char *next_top_word(Cursor *cursor)
{
    int depth = 0;
    while (cursor->at < cursor->end) {
        const char *start = cursor->at;
        while (cursor->at < cursor->end && is_in_word(*cursor->at)) {
            cursor->at++;
        }
        if (cursor->at > start && depth == 0) {
            return g_strndup(start, cursor->at - start);
        }
        if (cursor->at == start && !skip_comment_or_literal(cursor)) {
            depth += (*cursor->at == '{') - (*cursor->at == '}');
            cursor->at++;
        }
    }
    return NULL;
}

char *java_public_type(GBytes *source)
{
    static const char *const KINDS[] = {"class", "interface", "enum", "record", NULL};
    size_t size = 0;
    const char *text = g_bytes_get_data(source, &size) ?: "";
    Cursor cursor = {text, text + size};
    bool public = false;
    for (;;) {
        g_autofree char *word = next_top_word(&cursor);
        if (!word) {
            return NULL;
        }
        if (public && g_strv_contains(KINDS, word)) {
            return next_top_word(&cursor);
        }
        public = public || strcmp(word, "public") == 0;
    }
}

/* The class file format is chapter 4 of The Java Virtual Machine Specification. */
enum { PUBLIC_STATIC = 0x0009, TAG_UTF8 = 1, TAG_LONG = 5, TAG_DOUBLE = 6 };

static void skip(Cursor *cursor, size_t bytes)
{
    cursor->at += MIN(bytes, (size_t)(cursor->end - cursor->at));
}

/* Past the end, everything reads as 0. */
static guint32 read_number(Cursor *cursor, int bytes)
{
    guint32 number = 0;
    for (; bytes > 0 && cursor->at < cursor->end; bytes--) {
        number = number << 8 | (guchar)*cursor->at++;
    }
    return number;
}

/* Finds the pool's entries for the name and the type of main; 0 for one that is not there. */
static void read_pool(Cursor *cursor, guint32 *name, guint32 *type)
{
    static const guchar SIZES[] = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    guint32 count = read_number(cursor, 2);
    for (guint32 index = 1; index < count; index++) {
        guint32 tag = read_number(cursor, 1);
        if (tag != TAG_UTF8) {
            skip(cursor, tag < sizeof SIZES ? SIZES[tag] : 0);
            index += tag == TAG_LONG || tag == TAG_DOUBLE;
            continue;
        }
        guint32 length = read_number(cursor, 2);
        Cursor text = *cursor;
        skip(cursor, length);
        if (length == strlen("main") && take(&text, "main")) {
            *name = index;
        } else if (take(&text, "([Ljava/lang/String;)V") && text.at == cursor->at) {
            *type = index;
        }
    }
}

/* Reads the fields or the methods, and says whether one is public, static and as given. */
static bool has_member(Cursor *cursor, guint32 name, guint32 type)
{
    bool found = false;
    for (guint32 count = read_number(cursor, 2); count > 0; count--) {
        bool callable = (read_number(cursor, 2) & PUBLIC_STATIC) == PUBLIC_STATIC;
        bool named = read_number(cursor, 2) == name;
        bool typed = read_number(cursor, 2) == type;
        found = found || (callable && named && typed);
        for (guint32 attributes = read_number(cursor, 2); attributes > 0; attributes--) {
            skip(cursor, 2);
            skip(cursor, read_number(cursor, 4));
        }
    }
    return found;
}

static bool has_main(GBytes *class)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(class, &size) ?: "";
    Cursor cursor = {data, data + size};
    guint32 name = 0;
    guint32 type = 0;
    skip(&cursor, 8); /* the magic number and the version */
    read_pool(&cursor, &name, &type);
    skip(&cursor, 6); /* the flags, this class and its superclass */
    skip(&cursor, 2 * (size_t)read_number(&cursor, 2));
    has_member(&cursor, name, type);
    return has_member(&cursor, name, type);
}

static size_t rank_of(const char *file_name, const char *const *preferred)
{
    g_autofree char *simple = file_stem(file_name);
    size_t rank = 0;
    while (preferred[rank] && strcmp(preferred[rank], simple) != 0) {
        rank++;
    }
    return rank;
}

static char *class_name(const char *file_name)
{
    return g_strdelimit(g_strndup(file_name, strlen(file_name) - strlen(".class")), "/", '.');
}

char *java_main_class(const Bundle *classes, const char *const *preferred, GError **error)
{
    g_autofree char *best = NULL;
    g_autofree char *rival = NULL;
    size_t best_rank = SIZE_MAX;
    for (size_t index = 0; index < classes->len; index++) {
        const BundleFile *file = bundle_file(classes, index);
        size_t rank = rank_of(file->name, preferred);
        if (rank > best_rank || !g_str_has_suffix(file->name, ".class") ||
            !has_main(file->content)) {
            continue;
        }
        char **place = rank < best_rank ? &best : &rival;
        g_free(*place);
        *place = class_name(file->name);
        best_rank = rank;
    }
    if (!best) {
        error_source(error, "no class has a main method: public static void main(String[] args)");
        return NULL;
    }
    if (rival && !preferred[best_rank]) {
        error_source(error, "both %s and %s have a main method; name the one to run Main", best,
                     rival);
        return NULL;
    }
    return g_steal_pointer(&best);
}
