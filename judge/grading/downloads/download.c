#include "grading/downloads/download.h"

#include "base/file.h"
#include "base/pattern.h"
#include "base/saved_text.h"
#include "base/text.h"

enum { MAX_RECEIPT_BYTES = 1024 * 1024 };

typedef struct {
    PlatformFileName parsed;
    Upload *upload;
    bool has_unclear_id;
} DownloadEntry;

typedef struct {
    Download *download;
    const Assignment *assignment;
    const StudentGroups *groups;
    const DownloadFolder *source;
    GArray *entries; /* of DownloadEntry */
} DownloadReader;

static void clear_entry(void *entry)
{
    platform_file_name_clear(&((DownloadEntry *)entry)->parsed);
}

static void upload_free(void *data)
{
    Upload *upload = data;
    g_free(upload->path);
    g_free(upload->shown);
    g_free(upload->name);
    g_free(upload->as_sent);
    g_free(upload->stamp);
    g_free(upload->feedback_prefix);
    g_free(upload->refusal);
    g_free(upload);
}

Download *download_new(Platform platform)
{
    Download *download = g_new(Download, 1);
    *download = (Download){
        .platform = platform,
        .submitters = g_ptr_array_new_with_free_func((GDestroyNotify)submitter_free),
        .skipped = g_array_new(FALSE, FALSE, sizeof(SkippedEntry)),
        .uploads = g_ptr_array_new_with_free_func(upload_free),
    };
    return download;
}

void download_free(Download *download)
{
    g_ptr_array_unref(download->submitters);
    g_array_unref(download->skipped);
    g_free(download->folder);
    g_free(download->own_output);
    g_ptr_array_unref(download->uploads);
    g_free(download);
}

static Upload *make_upload(const DownloadReader *reader, const char *name,
                           const PlatformFileName *parsed)
{
    Platform platform = reader->download->platform;
    Upload *upload = g_new(Upload, 1);
    *upload = (Upload){
        .path = g_build_filename(reader->source->folder, name, NULL),
        .shown = g_strdup(name),
        .name = platform == PLATFORM_CANVAS ? platform_file_name_original(parsed->file)
                                            : g_strdup(parsed->file),
        .as_sent = g_strdup(parsed->file),
        .stamp = g_strdup(parsed->stamp),
        .feedback_prefix = g_strdup(parsed->feedback_prefix),
        .refusal = g_strdup(g_hash_table_lookup(reader->source->refusals, name)),
        .is_late = parsed->is_late,
        .is_typed = parsed->is_typed || (platform == PLATFORM_BLACKBOARD && !*parsed->file),
    };
    g_ptr_array_add(reader->download->uploads, upload);
    return upload;
}

/* Canvas's names can be read in two ways if a group's name ends in a number. */
static void settle_canvas_name(const DownloadReader *reader, const char *name, DownloadEntry *entry)
{
    g_autofree char *other = platform_file_name_as_groups(name, &entry->parsed);
    PlatformFileName parsed = {0};
    if (!other || !platform_file_name_read(PLATFORM_CANVAS, other, false, &parsed)) {
        return;
    }
    if (reader->groups && student_groups_find(reader->groups, parsed.name)) {
        platform_file_name_clear(&entry->parsed);
        entry->parsed = parsed;
    } else {
        platform_file_name_clear(&parsed);
        entry->has_unclear_id = true;
    }
}

static void add_entry(DownloadReader *reader, const char *name, const char *output_path)
{
    Platform platform = reader->download->platform;
    g_autofree char *path = g_build_filename(reader->source->folder, name, NULL);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    DownloadEntry entry = {0};
    if (g_strcmp0(absolute, output_path) == 0) {
        reader->download->own_output = g_strdup(name);
        return;
    }
    bool is_named = platform_file_name_read(platform, name, file_is_folder(path), &entry.parsed);
    const char *refusal = g_hash_table_lookup(reader->source->refusals, name);
    if (!is_named && refusal) {
        /* A file with slashes in its name has been unpacked as a folder. */
        is_named = platform_file_name_read(platform, name, false, &entry.parsed);
    }
    if (!is_named ||
        (platform == PLATFORM_NONE && download_folder_classify(name) == SKIPPED_TEACHERS_FILE)) {
        download_folder_skip(reader->source, name, refusal);
        platform_file_name_clear(&entry.parsed);
        return;
    }
    if (platform == PLATFORM_CANVAS) {
        settle_canvas_name(reader, name, &entry);
    }
    entry.upload = make_upload(reader, name, &entry.parsed);
    g_array_append_val(reader->entries, entry);
}

/* The receipt for an attempt begins "Name: FULL NAME (USERNAME)", in the teacher's language. */
static Person read_blackboard_receipt(const DownloadReader *reader, const PlatformFileName *parsed)
{
    g_autofree char *name = g_strconcat(parsed->id, "_attempt_", parsed->stamp, ".txt", NULL);
    g_autofree char *path = g_build_filename(reader->source->folder, name, NULL);
    auto_fd fd = saved_text_open(path, NULL);
    g_autoptr(GBytes) receipt = fd < 0 ? NULL : file_read_fd(fd, path, MAX_RECEIPT_BYTES, NULL);
    if (!receipt) {
        return (Person){0};
    }
    g_autofree char *text =
        g_strndup(g_bytes_get_data(receipt, NULL) ?: "", g_bytes_get_size(receipt));
    g_autoptr(Pattern) line = pattern_compile(
        "\\A[^:\\n]{1,40}: *(.{0,200}?) *\\(([^()\\n]{1,99})\\) *$", PATTERN_MULTILINE, NULL);
    g_autoptr(PatternMatch) match = pattern_find(line, text, -1);
    if (!match) {
        return (Person){0};
    }
    return (Person){pattern_match_group(match, 2), pattern_match_group(match, 1)};
}

/* Both a title and a user name may have underscores; the title is what all entries begin with. */
static size_t find_title_length(const GArray *entries)
{
    const char *first = g_array_index(entries, DownloadEntry, 0).parsed.id;
    const char *last = g_array_index(entries, DownloadEntry, entries->len - 1).parsed.id;
    size_t length = 0;
    for (size_t at = 0; first[at] && first[at] == last[at]; at++) {
        if (first[at] == '_') {
            length = at + 1;
        }
    }
    return length;
}

static Person identify(const DownloadReader *reader, const PlatformFileName *parsed)
{
    if (reader->download->platform != PLATFORM_BLACKBOARD) {
        return (Person){g_strdup(parsed->id), g_strdup(parsed->name)};
    }
    Person on_receipt = read_blackboard_receipt(reader, parsed);
    if (on_receipt.id) {
        return on_receipt;
    }
    const char *id = parsed->id + find_title_length(reader->entries);
    return (Person){g_strdup(id), g_strdup(id)};
}

/* `first` begins the `count` entries that are under one name. */
static void add_submitter(const DownloadReader *reader, const DownloadEntry *first, size_t count)
{
    GPtrArray *uploads = g_ptr_array_new();
    for (size_t index = 0; index < count; index++) {
        g_ptr_array_add(uploads, first[index].upload);
    }
    Person person = identify(reader, &first[count - 1].parsed);
    Submitter *submitter =
        submitter_new(person, uploads, reader->download->platform, reader->assignment);
    submitter->has_unclear_id = first->has_unclear_id;
    g_ptr_array_add(reader->download->submitters, submitter);
}

/* In Moodle, a group and a participant may have one number. */
static int compare_owners(const PlatformFileName *first, const PlatformFileName *second)
{
    return strcmp(first->id, second->id) ?: strcmp(first->name, second->name);
}

static int compare_entries(const void *a, const void *b)
{
    const PlatformFileName *first = &((const DownloadEntry *)a)->parsed;
    const PlatformFileName *second = &((const DownloadEntry *)b)->parsed;
    return compare_owners(first, second) ?: text_compare_natural(first->stamp, second->stamp);
}

static int compare_submitters(const void *a, const void *b)
{
    const Person *first = &(*(Submitter *const *)a)->person;
    const Person *second = &(*(Submitter *const *)b)->person;
    return text_compare_natural(first->name, second->name)
               ?: text_compare_natural(first->id, second->id);
}

static void add_submitters(const DownloadReader *reader)
{
    GArray *entries = reader->entries;
    g_array_sort(entries, compare_entries);
    const DownloadEntry *sorted = (const DownloadEntry *)entries->data;
    for (size_t first = 0, end = 0; first < entries->len; first = end) {
        while (end < entries->len &&
               compare_owners(&sorted[end].parsed, &sorted[first].parsed) == 0) {
            end++;
        }
        add_submitter(reader, &sorted[first], end - first);
    }
    g_ptr_array_sort(reader->download->submitters, compare_submitters);
}

Download *download_read(const char *path, const char *out, const Assignment *assignment,
                        const StudentGroups *groups, const DownloadUnpacker *unpacker,
                        GError **error)
{
    g_autoptr(Download) download = download_new(PLATFORM_NONE);
    g_auto(DownloadFolder) source = {.unpacker = unpacker};
    if (!download_folder_open(&source, path, assignment, error)) {
        return NULL;
    }
    g_autofree char *absolute = out ? g_canonicalize_filename(out, NULL) : NULL;
    g_autofree char *top = g_canonicalize_filename(source.folder, NULL);
    if (g_strcmp0(top, absolute) == 0) {
        error_input(error, "%s: holds the submissions; choose another folder for --out", out);
        return NULL;
    }
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(DownloadEntry));
    g_array_set_clear_func(entries, clear_entry);
    DownloadReader reader = {download, assignment, groups, &source, entries};
    download->platform = source.platform;
    download->folder = g_strdup(source.folder);
    g_array_unref(download->skipped);
    download->skipped = g_array_ref(source.skipped);
    for (char **name = source.names; *name; name++) {
        add_entry(&reader, *name, absolute);
    }
    add_submitters(&reader);
    if (download->submitters->len == 0) {
        error_input(error, "%s: holds no submissions", path);
        return NULL;
    }
    return g_steal_pointer(&download);
}

bool download_is_anonymous(const Download *download)
{
    const GPtrArray *submitters = download->submitters;
    const char *first = ((const Submitter *)submitters->pdata[0])->person.name;
    const char *last = ((const Submitter *)submitters->pdata[submitters->len - 1])->person.name;
    if (download->platform == PLATFORM_CANVAS) {
        return strcmp(first, "anon") == 0 && strcmp(last, "anon") == 0;
    }
    /* Moodle calls everyone "Participant", in the teacher's language. */
    bool is_one_name = download->platform == PLATFORM_MOODLE && strcmp(first, last) == 0;
    return is_one_name && (submitters->len > 1 || strcmp(first, "Participant") == 0);
}
