#include "site/backup/folder_listing.h"

#include "base/file.h"
#include "base/terminal.h"

/* The folder itself, or a folder outside that a link has led to. */
typedef struct ListedTree {
    const char *real_path;
    const char *name;
    const struct ListedTree *outer;
} ListedTree;

typedef struct {
    GPtrArray *entries;
    ListingFilter *skips;
} FolderListing;

static void entry_free(void *data)
{
    ListedEntry *entry = data;
    g_free(entry->name);
    g_free(entry->path);
    g_free(entry->target);
    g_free(entry);
}

static ListedEntry *add_entry(const FolderListing *listing, RecordKind kind, const char *name)
{
    ListedEntry *entry = g_new(ListedEntry, 1);
    *entry = (ListedEntry){.kind = kind, .name = g_strdup(name)};
    g_ptr_array_add(listing->entries, entry);
    return entry;
}

static bool is_skipped(const FolderListing *listing, const char *name)
{
    return listing->skips && listing->skips(name);
}

static bool list_path(const FolderListing *listing, const ListedTree *tree, const char *path,
                      const char *name, GError **error);

static bool list_link(const FolderListing *listing, const ListedTree *tree, const char *path,
                      const char *name, GError **error)
{
    g_autofree char *real_path = realpath(path, NULL);
    if (!real_path) {
        terminal_message("warning", "%s: is a broken link, so it is left out", path);
        return true;
    }
    for (const ListedTree *each = tree; each; each = each->outer) {
        if (file_is_within(each->real_path, real_path)) {
            terminal_message("warning", "%s: leads to a folder around it, so it is left out", path);
            return true;
        }
        if (!file_is_within(real_path, each->real_path)) {
            continue;
        }
        g_autofree char *target =
            g_build_filename(each->name, real_path + strlen(each->real_path) + 1, NULL);
        if (is_skipped(listing, target)) {
            terminal_message("warning", "%s: leads to %s, so it is left out", path, target);
        } else {
            add_entry(listing, RECORD_LINK, name)->target = g_steal_pointer(&target);
        }
        return true;
    }
    return list_path(listing, &(ListedTree){real_path, name, tree}, real_path, name, error);
}

static bool list_children(const FolderListing *listing, const ListedTree *tree, const char *path,
                          const char *name, GError **error)
{
    g_auto(GStrv) children = file_list_all(path, error);
    for (char **child = children; child && *child; child++) {
        g_autofree char *child_path = g_build_filename(path, *child, NULL);
        g_autofree char *child_name = g_build_filename(name, *child, NULL);
        if (!is_skipped(listing, child_name) &&
            !list_path(listing, tree, child_path, child_name, error)) {
            return false;
        }
    }
    return children != NULL;
}

static bool list_path(const FolderListing *listing, const ListedTree *tree, const char *path,
                      const char *name, GError **error)
{
    struct stat status;
    if (lstat(path, &status) != 0) {
        return error_errno(error, JUDGE_ERROR_INPUT, "%s", path);
    }
    if (S_ISLNK(status.st_mode)) {
        return list_link(listing, tree, path, name, error);
    }
    if (S_ISDIR(status.st_mode)) {
        add_entry(listing, RECORD_FOLDER, name)->status = status;
        return list_children(listing, tree, path, name, error);
    }
    if (!S_ISREG(status.st_mode)) {
        terminal_message("warning", "%s: is a special file, so it is left out", path);
        return true;
    }
    ListedEntry *entry =
        add_entry(listing, status.st_mode & S_IXUSR ? RECORD_EXECUTABLE : RECORD_FILE, name);
    entry->path = g_strdup(path);
    entry->status = status;
    return true;
}

GPtrArray *folder_listing_read(const char *folder, ListingFilter *skips, GError **error)
{
    g_autofree char *real_path = realpath(folder, NULL);
    if (!real_path) {
        error_errno(error, JUDGE_ERROR_INPUT, "%s", folder);
        return NULL;
    }
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(entry_free);
    FolderListing listing = {entries, skips};
    if (!list_children(&listing, &(ListedTree){real_path, "", NULL}, folder, "", error)) {
        return NULL;
    }
    return g_steal_pointer(&entries);
}

int folder_listing_open(ListedEntry *entry, GError **error)
{
    auto_fd fd = file_open(entry->path, error);
    if (fd < 0) {
        return -1;
    }
    struct stat status;
    if (fstat(fd, &status) != 0 || status.st_ino != entry->status.st_ino ||
        status.st_size < entry->status.st_size) {
        error_input(error, "%s: changed while it was being copied; try again", entry->path);
        return -1;
    }
    entry->status = status;
    return g_steal_fd(&fd);
}

char *folder_listing_link_text(const ListedEntry *entry)
{
    GString *text = g_string_new(entry->target);
    for (const char *slash = strchr(entry->name, '/'); slash; slash = strchr(slash + 1, '/')) {
        g_string_prepend(text, "../");
    }
    return g_string_free(text, FALSE);
}
