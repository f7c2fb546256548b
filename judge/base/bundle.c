#include "base/bundle.h"

#include "base/digest.h"

static void free_file(void *data)
{
    BundleFile *file = data;
    g_free(file->name);
    g_bytes_unref(file->content);
    g_free(file);
}

Bundle *bundle_new(void)
{
    return g_ptr_array_new_with_free_func(free_file);
}

const BundleFile *bundle_file(const Bundle *bundle, size_t index)
{
    return bundle->pdata[index];
}

/* The index of the first file whose name is not before `name`. */
static guint place_of(const Bundle *bundle, const char *name)
{
    guint low = 0;
    guint high = bundle->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (strcmp(bundle_file(bundle, middle)->name, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const BundleFile *bundle_find(const Bundle *bundle, const char *name)
{
    guint place = place_of(bundle, name);
    bool found = place < bundle->len && strcmp(bundle_file(bundle, place)->name, name) == 0;
    return found ? bundle_file(bundle, place) : NULL;
}

void bundle_remove(Bundle *bundle, const char *name)
{
    if (bundle_find(bundle, name)) {
        g_ptr_array_remove_index(bundle, place_of(bundle, name));
    }
}

/* Copies first, as the arguments may be those of the file that is replaced. */
void bundle_put(Bundle *bundle, const char *name, GBytes *content)
{
    BundleFile *file = g_new(BundleFile, 1);
    *file = (BundleFile){g_strdup(name), g_bytes_ref(content)};
    bundle_remove(bundle, file->name);
    g_ptr_array_insert(bundle, (int)place_of(bundle, file->name), file);
}

void bundle_put_text(Bundle *bundle, const char *name, const char *text)
{
    g_autoptr(GBytes) content = g_bytes_new(text, strlen(text));
    bundle_put(bundle, name, content);
}

void bundle_put_all(Bundle *bundle, const Bundle *other)
{
    for (size_t index = 0; index < other->len; index++) {
        bundle_put(bundle, bundle_file(other, index)->name, bundle_file(other, index)->content);
    }
}

/* The names are in order, so what the first and the last share, all share. */
size_t bundle_shared_folder(const Bundle *bundle)
{
    const char *first = bundle_file(bundle, 0)->name;
    const char *last = bundle_file(bundle, bundle->len - 1)->name;
    size_t length = 0;
    for (size_t at = 0; first[at] && first[at] == last[at]; at++) {
        if (first[at] == '/') {
            length = at + 1;
        }
    }
    return length;
}

Bundle *bundle_unwrap(const Bundle *bundle)
{
    size_t wrapping = bundle_shared_folder(bundle);
    Bundle *unwrapped = bundle_new();
    for (size_t index = 0; index < bundle->len; index++) {
        const BundleFile *file = bundle_file(bundle, index);
        bundle_put(unwrapped, file->name + wrapping, file->content);
    }
    return unwrapped;
}

char *bundle_find_clash(const Bundle *files)
{
    for (size_t index = 0; index < files->len; index++) {
        const char *name = bundle_file(files, index)->name;
        for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/')) {
            g_autofree char *folder = g_strndup(name, slash - name);
            if (bundle_find(files, folder)) {
                return g_steal_pointer(&folder);
            }
        }
    }
    return NULL;
}

void bundle_add_to_digest(const Bundle *bundle, GChecksum *digest)
{
    digest_add_number(digest, bundle->len);
    for (size_t index = 0; index < bundle->len; index++) {
        digest_add_text(digest, bundle_file(bundle, index)->name);
        digest_add_bytes(digest, bundle_file(bundle, index)->content);
    }
}

GVariant *bundle_to_variant(const Bundle *bundle)
{
    GVariantBuilder files;
    g_variant_builder_init(&files, G_VARIANT_TYPE(BUNDLE_VARIANT_TYPE));
    for (size_t index = 0; index < bundle->len; index++) {
        const BundleFile *file = bundle_file(bundle, index);
        g_variant_builder_add(
            &files, "(^ay@ay)", file->name,
            g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, file->content, TRUE));
    }
    return g_variant_builder_end(&files);
}

Bundle *bundle_from_variant(GVariant *variant)
{
    Bundle *bundle = bundle_new();
    for (size_t index = 0; index < g_variant_n_children(variant); index++) {
        g_autofree char *name = NULL;
        g_autoptr(GVariant) bytes = NULL;
        g_variant_get_child(variant, index, "(^ay@ay)", &name, &bytes);
        g_autoptr(GBytes) content = g_variant_get_data_as_bytes(bytes);
        bundle_put(bundle, name, content);
    }
    return bundle;
}

bool bundle_mentions(const Bundle *bundle, const char *text)
{
    for (size_t index = 0; index < bundle->len; index++) {
        size_t size = 0;
        const char *bytes = g_bytes_get_data(bundle_file(bundle, index)->content, &size);
        if (size > 0 && memmem(bytes, size, text, strlen(text))) {
            return true;
        }
    }
    return false;
}
