/* The class file format is chapter 4 of The Java Virtual Machine Specification. */
#include "language/compile/java_class.h"

#include "base/file.h"

#include <stdint.h>

typedef struct {
    const char *at;
    const char *end;
} ClassCursor;

static bool take(ClassCursor *cursor, const char *text)
{
    size_t length = strlen(text);
    if ((size_t)(cursor->end - cursor->at) < length || memcmp(cursor->at, text, length) != 0) {
        return false;
    }
    cursor->at += length;
    return true;
}

enum { PUBLIC_STATIC = 0x0009, TAG_UTF8 = 1, TAG_LONG = 5, TAG_DOUBLE = 6 };

static void skip(ClassCursor *cursor, size_t bytes)
{
    cursor->at += MIN(bytes, (size_t)(cursor->end - cursor->at));
}

/* Past the end, everything reads as 0. */
static guint32 read_number(ClassCursor *cursor, int bytes)
{
    guint32 number = 0;
    for (; bytes > 0 && cursor->at < cursor->end; bytes--) {
        number = number << 8 | (guchar)*cursor->at++;
    }
    return number;
}

/* Finds the pool's entries for the name and the type of main; 0 for one that is not there. */
static void read_pool(ClassCursor *cursor, guint32 *name, guint32 *type)
{
    static const guchar SIZES[] = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    guint32 count = read_number(cursor, 2);
    for (guint32 index = 1; index < count; index++) {
        guint32 tag = read_number(cursor, 1);
        if (tag != TAG_UTF8) {
            skip(cursor, tag < sizeof SIZES ? SIZES[tag] : 0);
            if (tag == TAG_LONG || tag == TAG_DOUBLE) {
                index++; /* these take two entries */
            }
            continue;
        }
        guint32 length = read_number(cursor, 2);
        ClassCursor text = *cursor;
        skip(cursor, length);
        if (length == strlen("main") && take(&text, "main")) {
            *name = index;
        } else if (take(&text, "([Ljava/lang/String;)V") && text.at == cursor->at) {
            *type = index;
        }
    }
}

/* Reads the fields or the methods, and says whether one is public, static and as given. */
static bool has_member(ClassCursor *cursor, guint32 name, guint32 type)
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
    ClassCursor cursor = {data, data + size};
    guint32 name = 0;
    guint32 type = 0;
    skip(&cursor, 8); /* the magic number and the version */
    read_pool(&cursor, &name, &type);
    skip(&cursor, 6); /* the flags, this class and its superclass */
    skip(&cursor, 2 * (size_t)read_number(&cursor, 2)); /* the interfaces */
    has_member(&cursor, name, type); /* the fields, which come before the methods */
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

char *java_class_find_main(const Bundle *classes, const char *const *preferred, GError **error)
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
        if (rank < best_rank) {
            g_free(best);
            best = class_name(file->name);
            best_rank = rank;
        } else {
            g_free(rival);
            rival = class_name(file->name);
        }
    }
    if (!best) {
        error_source(error, "no class has a main method: public static void main(String[] args)");
        return NULL;
    }
    if (rival && !preferred[best_rank]) {
        error_input(error, "both %s and %s have a main method; name the one to run Main", best,
                    rival);
        return NULL;
    }
    return g_steal_pointer(&best);
}
