#include "classroom/sorting.h"

#include "base/file.h"
#include "base/gather.h"
#include "base/pattern.h"
#include "base/unpack.h"
#include "engine/overlay.h"
#include "language/detect.h"
#include "language/inclusion.h"

enum { NAMED_FILES = 6 };

/* What a student sent. Documents and the like are only named. */
typedef struct {
    const Assignment *assignment;
    const Languages *languages;
    Bundle *files;
    GPtrArray *others; /* of char */
    GHashTable *used;  /* the names of those of `files` that a task took */
} Sent;

static void pile_clear(void *data)
{
    g_clear_pointer(&((Pile *)data)->files, g_ptr_array_unref);
    g_free(((Pile *)data)->trouble);
}

bool pile_can_be_judged(const Pile *pile)
{
    return pile->files && !pile->trouble;
}

char *sorting_name_files(const Bundle *files)
{
    GString *names = g_string_new(NULL);
    for (size_t index = 0; index < MIN(files->len, NAMED_FILES); index++) {
        g_string_append_printf(names, "%s%s", index ? ", " : "", bundle_file(files, index)->name);
    }
    if (files->len > NAMED_FILES) {
        g_string_append_printf(names, " and %u more", files->len - NAMED_FILES);
    }
    return g_string_free(names, FALSE);
}

bool sorting_is_document(const char *name)
{
    static const char *const KINDS[] = {"pdf",  "doc",  "docx", "odt", "rtf",  "pages",
                                        "ppt",  "pptx", "png",  "jpg", "jpeg", "gif",
                                        "heic", "mp4",  "mov",  "exe", NULL};
    g_autofree char *extension = g_ascii_strdown(file_extension(name), -1);
    return g_strv_contains(KINDS, extension);
}

/* Letter case, and spaces, dashes and underscores between words, are all one; so is a "(2)". */
static char *loosen(const char *text)
{
    GString *loose = g_string_new(NULL);
    for (; *text; text++) {
        if (text[0] == '(' && g_ascii_isdigit(text[1]) && text[2] == ')') {
            text += 2;
        } else if (!strchr(" -_", *text)) {
            g_string_append_c(loose, g_ascii_tolower(*text));
        }
    }
    return g_string_free(loose, FALSE);
}

/* A pattern fits a file by its path from any folder on, and so takes a folder with all in it. */
static bool fits_pattern(const char *pattern, const char *name)
{
    g_autofree char *loose = loosen(pattern);
    g_autofree char *own = loosen(name);
    g_autofree char *path = g_strconcat("/", own, "/", NULL);
    g_autofree char *glob =
        g_strconcat("*/", loose, g_str_has_suffix(loose, "/") ? "*" : "/*", NULL);
    return pattern_glob_matches(glob, path);
}

static bool is_for(const Task *task, const char *name)
{
    g_autofree char *as_file = g_strconcat(task->name, ".*", NULL);
    char *usual[] = {task->name, as_file, NULL};
    for (char **pattern = task->files ?: usual; *pattern; pattern++) {
        if (fits_pattern(*pattern, name)) {
            return true;
        }
    }
    return false;
}

static bool is_wanted(const Assignment *assignment, const char *name)
{
    bool wanted = false;
    for (size_t index = 0; index < assignment->tasks->len; index++) {
        wanted = wanted || is_for(assignment_task(assignment, index), name);
    }
    return wanted;
}

static bool add_file(Sent *sent, const char *name, GBytes *content, GError **error)
{
    const BundleFile *twin = bundle_find(sent->files, name);
    if (twin && !g_bytes_equal(twin->content, content)) {
        return error_input(error, "there are two different files named %s", name);
    }
    if (sorting_is_document(name)) {
        g_ptr_array_add(sent->others, g_strdup(name));
    } else {
        bundle_put(sent->files, name, content);
    }
    return true;
}

/* An archive that is named for a task keeps that name, as a folder. */
static bool add_gathered(Sent *sent, const Upload *upload, const Bundle *files, GError **error)
{
    const Assignment *assignment = sent->assignment;
    bool is_one =
        *upload->name && !unpack_recognises(upload->name) && !file_is_folder(upload->path);
    bool keeps_number =
        !is_wanted(assignment, upload->name) && is_wanted(assignment, upload->as_sent);
    const char *own = keeps_number ? upload->as_sent : upload->name;
    g_autofree char *stem = g_strndup(own, strcspn(own, "."));
    bool is_task = assignment->tasks->len > 1 && *stem && is_wanted(assignment, stem);
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        g_autofree char *name =
            is_one ? g_strdup(own) : g_build_filename(is_task ? stem : "", file->name, NULL);
        if (!add_file(sent, name, file->content, error)) {
            return false;
        }
    }
    return true;
}

static bool add_upload(Sent *sent, const Upload *upload, GError **error)
{
    if (upload->is_typed ||
        (*upload->name && (sorting_is_document(upload->name) || gather_is_junk(upload->name)))) {
        g_ptr_array_add(sent->others,
                        g_strdup(upload->is_typed ? "a typed text or a link" : upload->name));
        return true;
    }
    if (upload->refusal) {
        return error_input(error, "%s", upload->refusal);
    }
    g_auto(GStrv) inside = file_is_folder(upload->path) ? file_list(upload->path, NULL) : NULL;
    if (inside && !inside[0]) {
        return true;
    }
    const char *called = *upload->name ? upload->name : upload->shown;
    g_autoptr(GError) cause = NULL;
    g_autoptr(Bundle) files = gather_wrapped(upload->path, &cause);
    if (!files) {
        g_autoptr(GString) message = g_string_new(cause->message);
        g_string_replace(message, upload->path, called, 0);
        return error_input(error, "%s", message->str);
    }
    return add_gathered(sent, upload, files, error);
}

static bool is_source(const Sent *sent, const char *name)
{
    for (size_t index = 0; index < sent->languages->len; index++) {
        if (language_claims(sent->languages->pdata[index], name)) {
            return true;
        }
    }
    return false;
}

/* Files that no task claims, such as headers and data, go with each task if they are no sources. */
static Bundle *choose_files(const Sent *sent, const Task *task)
{
    const Assignment *assignment = sent->assignment;
    bool takes_all = assignment->tasks->len == 1 && !task->files;
    g_autoptr(Bundle) chosen = bundle_new();
    g_autoptr(Bundle) shared = bundle_new();
    bool has_source = false;
    for (size_t index = 0; index < sent->files->len; index++) {
        const BundleFile *file = bundle_file(sent->files, index);
        if (takes_all || is_for(task, file->name)) {
            bundle_put(chosen, file->name, file->content);
            has_source = has_source || is_source(sent, file->name) ||
                         (inclusion_is_header(file->name) &&
                          overlay_driver_language(task->problem, sent->languages));
        } else if (!is_source(sent, file->name) && !is_wanted(assignment, file->name)) {
            bundle_put(shared, file->name, file->content);
        }
    }
    if (!has_source) {
        return NULL;
    }
    size_t wrapping = bundle_shared_folder(chosen);
    for (size_t index = 0; index < shared->len; index++) {
        const BundleFile *file = bundle_file(shared, index);
        if (strncmp(file->name, bundle_file(chosen, 0)->name, wrapping) == 0) {
            bundle_put(chosen, file->name, file->content);
        }
    }
    for (size_t index = 0; index < chosen->len; index++) {
        g_hash_table_add(sent->used, g_strdup(bundle_file(chosen, index)->name));
    }
    return bundle_unwrap(chosen);
}

/* What may have been meant for a task that got nothing; NULL if there is no such thing. */
static char *describe_leftovers(const Sent *sent, const Task *task)
{
    g_autoptr(Bundle) unclaimed = bundle_new();
    g_autoptr(GBytes) nothing = g_bytes_new(NULL, 0);
    bool any_source = detect_any_language(sent->languages, sent->files);
    for (size_t index = 0; index < sent->files->len + sent->others->len; index++) {
        const char *name = index < sent->files->len ? bundle_file(sent->files, index)->name
                                                    : sent->others->pdata[index - sent->files->len];
        if (!any_source || is_for(task, name) ||
            (is_source(sent, name) && !is_wanted(sent->assignment, name))) {
            bundle_put(unclaimed, name, nothing);
        }
    }
    g_autofree char *names = sorting_name_files(unclaimed);
    if (unclaimed->len == 0) {
        return NULL;
    }
    return detect_any_language(sent->languages, unclaimed)
               ? g_strdup_printf("no file is named for %s, but there is %s", task->name, names)
               : g_strdup_printf("there is no source code, only %s", names);
}

static Pile make_pile(const Sent *sent, const Task *task)
{
    Pile pile = {choose_files(sent, task), NULL, NULL};
    g_autoptr(GError) cause = NULL;
    if (!pile.files) {
        pile.trouble = describe_leftovers(sent, task);
        return pile;
    }
    pile.language = overlay_detect_language(task->problem, sent->languages, pile.files, &cause);
    if (!pile.language ||
        !overlay_check(task->problem, sent->languages, pile.language, pile.files, &cause)) {
        pile.trouble = g_strndup(cause->message, strcspn(cause->message, ";"));
    }
    return pile;
}

static char *name_unused(const Sent *sent)
{
    g_autoptr(Bundle) unused = bundle_new();
    g_autoptr(GBytes) nothing = g_bytes_new(NULL, 0);
    for (size_t index = 0; index < sent->files->len; index++) {
        const char *name = bundle_file(sent->files, index)->name;
        if (!g_hash_table_contains(sent->used, name)) {
            bundle_put(unused, name, nothing);
        }
    }
    for (size_t index = 0; index < sent->others->len; index++) {
        bundle_put(unused, sent->others->pdata[index], nothing);
    }
    return unused->len > 0 ? sorting_name_files(unused) : NULL;
}

GArray *sorting_sort(const Assignment *assignment, const Languages *languages, const Handin *handin,
                     char **unused)
{
    g_autoptr(Bundle) files = bundle_new();
    g_autoptr(GPtrArray) others = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    g_autoptr(GHashTable) used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Sent sent = {assignment, languages, files, others, used};
    for (size_t index = 0; index < handin->uploads->len && !error; index++) {
        add_upload(&sent, handin->uploads->pdata[index], &error);
    }
    g_autofree char *clash = gather_find_clash(files);
    if (clash && !error) {
        error_input(&error, "%s is both a file and a folder", clash);
    }
    GArray *piles = g_array_new(FALSE, FALSE, sizeof(Pile));
    g_array_set_clear_func(piles, pile_clear);
    for (size_t index = 0; index < assignment->tasks->len; index++) {
        Pile pile = error ? (Pile){.trouble = g_strdup(error->message)}
                          : make_pile(&sent, assignment_task(assignment, index));
        g_array_append_val(piles, pile);
    }
    if (unused) {
        *unused = name_unused(&sent);
    }
    return piles;
}
