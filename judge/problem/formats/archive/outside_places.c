#include "problem/formats/archive/outside_places.h"

#include "base/file.h"

enum { MAX_WRAPPERS = 4 };

struct OutsidePlaces {
    char *folder;
    GPtrArray *tops; /* of char: "", and then each folder that is the only one in the last */
    bool is_wrapped;
};

/* The name of the only folder among `names`, or NULL. */
static const char *find_only_folder(const char *folder, char *const *names)
{
    const char *only = NULL;
    for (; names && *names; names++) {
        g_autofree char *path = g_build_filename(folder, *names, NULL);
        if (!file_is_folder(path)) {
            continue;
        }
        if (only) {
            return NULL;
        }
        only = *names;
    }
    return only;
}

OutsidePlaces *outside_places_new(const char *folder)
{
    OutsidePlaces *places = g_new0(OutsidePlaces, 1);
    places->folder = g_strdup(folder);
    places->tops = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(places->tops, g_strdup(""));
    for (size_t depth = 0; depth < MIN(places->tops->len, MAX_WRAPPERS); depth++) {
        const char *top = places->tops->pdata[depth];
        g_autofree char *path = g_build_filename(folder, top, NULL);
        g_auto(GStrv) names = file_list(path, NULL);
        const char *only = find_only_folder(path, names);
        if (only) {
            g_ptr_array_add(places->tops, g_build_filename(top, only, NULL));
        }
        if (only || (names && g_strv_length(names) == 1)) {
            places->is_wrapped = true;
        }
    }
    return places;
}

void outside_places_free(OutsidePlaces *places)
{
    g_free(places->folder);
    g_ptr_array_unref(places->tops);
    g_free(places);
}

/* The longest end of `name` whose first folder is in `top`, or NULL. */
static const char *find_known_end(const OutsidePlaces *places, const char *top, const char *name)
{
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(name, '/')) {
        g_autofree char *first = g_strndup(name, slash - name);
        g_autofree char *path = g_build_filename(places->folder, top, first, NULL);
        if (file_is_folder(path)) {
            return name;
        }
        name = slash + 1;
    }
    return NULL;
}

char *outside_places_find(const OutsidePlaces *places, const char *name)
{
    for (size_t depth = 0; depth < places->tops->len; depth++) {
        const char *top = places->tops->pdata[depth];
        const char *end = find_known_end(places, top, name);
        if (end) {
            return g_build_filename(top, end, NULL);
        }
    }
    return places->is_wrapped ? NULL : g_strdup(name);
}
