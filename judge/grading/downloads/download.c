#include "grading/downloads/download.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/gather.h"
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
    GArray *entries; /* of Entry */
} DownloadReader;

static void upload_free(void *data)
{
    Upload *upload = data;
    g_free(upload->path);
    g_free(upload->shown);
    g_free(upload->name);
    g_free(upload->as_sent);
    g_free(upload->feedback_prefix);
    g_free(upload->refusal);
    g_free(upload);
}

static void attempt_clear(void *data)
{
    g_ptr_array_unref(((SubmittedAttempt *)data)->uploads);
}

static void submitter_free(void *data)
{
    Submitter *submitter = data;
    g_free(submitter->person.id);
    g_free(submitter->person.name);
    g_ptr_array_unref(submitter->uploads);
    g_array_unref(submitter->attempts);
    g_free(submitter);
}

void download_free(Download *download)
{
    g_ptr_array_unref(download->submitters);
    g_clear_pointer(&download->skipped, g_array_unref);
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
        .feedback_prefix = g_strdup(parsed->feedback_prefix),
        .refusal = g_strdup(g_hash_table_lookup(reader->source->refusals, name)),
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

static void add_entry(DownloadReader *reader, const char *name, const char *skipped)
{
    Platform platform = reader->download->platform;
    g_autofree char *path = g_build_filename(reader->source->folder, name, NULL);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    DownloadEntry entry = {0};
    if (g_strcmp0(absolute, skipped) == 0) {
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

/*
 * Blackboard's note on an attempt begins "Name: FULL NAME (USERNAME)", in the teacher's language.
 */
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
        length = first[at] == '_' ? at + 1 : length;
    }
    return length;
}

static Person identify(const DownloadReader *reader, const PlatformFileName *parsed)
{
    if (reader->download->platform != PLATFORM_BLACKBOARD) {
        return (Person){g_strdup(parsed->id), g_strdup(parsed->name)};
    }
    Person on_receipt = read_blackboard_receipt(reader, parsed);
    const char *id = parsed->id + find_title_length(reader->entries);
    return on_receipt.id ? on_receipt : (Person){g_strdup(id), g_strdup(id)};
}

static SubmittedAttempt *add_attempt(Submitter *submitter)
{
    SubmittedAttempt attempt = {.uploads = g_ptr_array_new(), .flagged = LATE_UNKNOWN};
    g_array_append_val(submitter->attempts, attempt);
    return &g_array_index(submitter->attempts, SubmittedAttempt, submitter->attempts->len - 1);
}

/* "2026-03-01-23-59-00"; 0 if there is no such time. */
static gint64 read_stamp(const char *stamp, GTimeZone *zone)
{
    int parts[6] = {0};
    for (size_t index = 0; index < G_N_ELEMENTS(parts); index++) {
        parts[index] = (int)g_ascii_strtoll(stamp + (index == 0 ? 0 : 2 + 3 * index), NULL, 10);
    }
    g_autoptr(GDateTime) time =
        g_date_time_new(zone, parts[0], parts[1], parts[2], parts[3], parts[4], parts[5]);
    return time ? g_date_time_to_unix(time) : 0;
}

/* Each time stamp is an attempt. Moodle and plain folders have none, and so one attempt. */
static void group_by_stamp(const DownloadReader *reader, Submitter *submitter,
                           const DownloadEntry *first, size_t count)
{
    SubmittedAttempt *attempt = NULL;
    for (const DownloadEntry *entry = first; entry < first + count; entry++) {
        const char *stamp = entry->parsed.stamp;
        if (!attempt || strcmp(stamp, entry[-1].parsed.stamp) != 0) {
            attempt = add_attempt(submitter);
            attempt->time = *stamp ? read_stamp(stamp, reader->assignment->zone) : 0;
        }
        /* Blackboard's note holds what was typed, which matters only if nothing else came. */
        bool is_last = entry + 1 == first + count || strcmp(stamp, entry[1].parsed.stamp) != 0;
        if (!*stamp || *entry->parsed.file || (is_last && attempt->uploads->len == 0)) {
            g_ptr_array_add(attempt->uploads, entry->upload);
        }
    }
}

/* Without a part.c, part-1.c and part-2.c are taken for two files, not two versions of one. */
static void keep_own_numbers(const Assignment *assignment, const DownloadEntry *first, size_t count)
{
    g_autofree bool *keeps = g_new0(bool, count);
    for (size_t index = 0; index < count; index++) {
        const char *name = first[index].upload->name;
        size_t versions = 0;
        bool has_original = assignment_names_file(assignment, name);
        for (const DownloadEntry *other = first; other < first + count; other++) {
            versions += strcmp(other->upload->name, name) == 0 &&
                        strcmp(other->upload->as_sent, first[index].upload->as_sent) != 0;
            has_original = has_original || strcmp(other->upload->as_sent, name) == 0;
        }
        keeps[index] = versions > 0 && !has_original;
    }
    for (size_t index = 0; index < count; index++) {
        Upload *upload = first[index].upload;
        if (keeps[index]) {
            g_free(upload->name);
            upload->name = g_strdup(upload->as_sent);
        }
    }
}

/* For Canvas: a file that is sent again begins a new attempt, which keeps the other files. */
static void group_by_version(Submitter *submitter, const DownloadEntry *first, size_t count)
{
    SubmittedAttempt *attempt = add_attempt(submitter);
    size_t kept = 0; /* how many uploads, at its start, are from the attempt before */
    for (const DownloadEntry *entry = first; entry < first + count; entry++) {
        size_t same = 0; /* the index of an earlier version of this file */
        GPtrArray *uploads = attempt->uploads;
        while (same < uploads->len &&
               strcmp(((Upload *)uploads->pdata[same])->name, entry->upload->name) != 0) {
            same++;
        }
        if (same < uploads->len && same >= kept) {
            attempt = add_attempt(submitter);
            g_ptr_array_extend(attempt->uploads, uploads, NULL, NULL);
            kept = uploads->len;
        }
        if (same < uploads->len) {
            g_ptr_array_remove_index(attempt->uploads, same);
            kept--;
        }
        g_ptr_array_add(attempt->uploads, entry->upload);
        if (entry->parsed.late) {
            attempt->flagged = LATE_YES;
        } else if (attempt->flagged == LATE_UNKNOWN) {
            attempt->flagged = LATE_NO;
        }
    }
}

static void add_submitter(const DownloadReader *reader, const DownloadEntry *first, size_t count)
{
    const PlatformFileName *latest = &first[count - 1].parsed;
    Submitter *submitter = g_new(Submitter, 1);
    *submitter = (Submitter){identify(reader, latest), first->has_unclear_id, g_ptr_array_new(),
                             g_array_new(FALSE, FALSE, sizeof(SubmittedAttempt))};
    g_array_set_clear_func(submitter->attempts, attempt_clear);
    for (const DownloadEntry *entry = first; entry < first + count; entry++) {
        g_ptr_array_add(submitter->uploads, entry->upload);
    }
    if (reader->download->platform == PLATFORM_CANVAS) {
        keep_own_numbers(reader->assignment, first, count);
        group_by_version(submitter, first, count);
    } else {
        group_by_stamp(reader, submitter, first, count);
    }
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
    for (size_t first = 0, end = 0; first < entries->len; first = end) {
        const DownloadEntry *start = &g_array_index(entries, DownloadEntry, first);
        while (end < entries->len &&
               compare_owners(&g_array_index(entries, DownloadEntry, end).parsed, &start->parsed) ==
                   0) {
            end++;
        }
        add_submitter(reader, start, end - first);
    }
    g_ptr_array_sort(reader->download->submitters, compare_submitters);
}

Download *download_read(const char *path, const char *skipped, const Assignment *assignment,
                        const StudentGroups *groups, GError **error)
{
    g_autoptr(Download) download = g_new0(Download, 1);
    download->submitters = g_ptr_array_new_with_free_func(submitter_free);
    download->uploads = g_ptr_array_new_with_free_func(upload_free);
    g_auto(DownloadFolder) source = {0};
    if (!download_folder_open(&source, path, assignment, error)) {
        return NULL;
    }
    g_autofree char *absolute = skipped ? g_canonicalize_filename(skipped, NULL) : NULL;
    g_autofree char *top = g_canonicalize_filename(source.folder, NULL);
    if (g_strcmp0(top, absolute) == 0) {
        error_input(error, "%s: holds the submissions; choose another folder for --out", skipped);
        return NULL;
    }
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(DownloadEntry));
    g_array_set_clear_func(entries, (GDestroyNotify)platform_file_name_clear);
    DownloadReader reader = {download, assignment, groups, &source, entries};
    download->platform = source.platform;
    download->folder = g_strdup(source.folder);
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

const SubmittedAttempt *submitter_last_attempt(const Submitter *submitter)
{
    return &g_array_index(submitter->attempts, SubmittedAttempt, submitter->attempts->len - 1);
}

char *submitter_digest(const Submitter *submitter)
{
    const SubmittedAttempt *last = submitter_last_attempt(submitter);
    size_t bytes = 0;
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    for (size_t index = 0; index < last->uploads->len; index++) {
        const Upload *upload = last->uploads->pdata[index];
        g_autoptr(Bundle) files = upload->refusal ? NULL : gather_wrapped(upload->path, NULL);
        if (!files) {
            return NULL;
        }
        for (size_t file = 0; file < files->len; file++) {
            digest_add_bytes(digest, bundle_file(files, file)->content);
            bytes += g_bytes_get_size(bundle_file(files, file)->content);
        }
    }
    return bytes > 0 ? g_strdup(g_checksum_get_string(digest)) : NULL;
}
