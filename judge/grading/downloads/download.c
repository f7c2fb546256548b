#include "grading/downloads/download.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/gather.h"
#include "base/pattern.h"
#include "base/saved_text.h"
#include "base/text.h"

enum { MAX_NOTE_BYTES = 1024 * 1024 };

typedef struct {
    Label label;
    Upload *upload;
    bool has_unclear_id;
} Entry;

typedef struct {
    Download *download;
    const Assignment *assignment;
    const StudentGroups *groups;
    const Intake *intake;
    GArray *entries; /* of Entry */
} Reading;

static void upload_free(void *data)
{
    Upload *upload = data;
    g_free(upload->path);
    g_free(upload->shown);
    g_free(upload->name);
    g_free(upload->as_sent);
    g_free(upload->reply);
    g_free(upload->refusal);
    g_free(upload);
}

static void handin_clear(void *data)
{
    g_ptr_array_unref(((Handin *)data)->uploads);
}

static void sender_free(void *data)
{
    Sender *sender = data;
    g_free(sender->person.id);
    g_free(sender->person.name);
    g_ptr_array_unref(sender->uploads);
    g_array_unref(sender->handins);
    g_free(sender);
}

void download_free(Download *download)
{
    g_ptr_array_unref(download->senders);
    g_clear_pointer(&download->strays, g_array_unref);
    g_free(download->folder);
    g_free(download->own_output);
    g_ptr_array_unref(download->uploads);
    g_free(download);
}

static Upload *make_upload(const Reading *reading, const char *name, const Label *label)
{
    Platform platform = reading->download->platform;
    Upload *upload = g_new(Upload, 1);
    *upload = (Upload){
        .path = g_build_filename(reading->intake->folder, name, NULL),
        .shown = g_strdup(name),
        .name = platform == PLATFORM_CANVAS ? label_first_name(label->file) : g_strdup(label->file),
        .as_sent = g_strdup(label->file),
        .reply = g_strdup(label->reply),
        .refusal = g_strdup(g_hash_table_lookup(reading->intake->refusals, name)),
        .is_typed = label->is_typed || (platform == PLATFORM_BLACKBOARD && !*label->file),
    };
    g_ptr_array_add(reading->download->uploads, upload);
    return upload;
}

/* Canvas's names can be read in two ways if a group's name ends in a number. */
static void settle_reading(const Reading *reading, const char *name, Entry *entry)
{
    g_autofree char *other = label_other_reading(name, &entry->label);
    Label label = {0};
    if (!other || !label_read(PLATFORM_CANVAS, other, false, &label)) {
        return;
    }
    if (reading->groups && groups_find(reading->groups, label.name)) {
        label_clear(&entry->label);
        entry->label = label;
    } else {
        label_clear(&label);
        entry->has_unclear_id = true;
    }
}

static void add_entry(Reading *reading, const char *name, const char *skipped)
{
    Platform platform = reading->download->platform;
    g_autofree char *path = g_build_filename(reading->intake->folder, name, NULL);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    Entry entry = {0};
    if (g_strcmp0(absolute, skipped) == 0) {
        reading->download->own_output = g_strdup(name);
        return;
    }
    bool is_named = label_read(platform, name, file_is_folder(path), &entry.label);
    const char *refusal = g_hash_table_lookup(reading->intake->refusals, name);
    if (!is_named && refusal) {
        /* A file with slashes in its name has been unpacked as a folder. */
        is_named = label_read(platform, name, false, &entry.label);
    }
    if (!is_named || (platform == PLATFORM_NONE && intake_classify(name) == STRAY_PAPERWORK)) {
        intake_pass_over(reading->intake, name, refusal);
        label_clear(&entry.label);
        return;
    }
    if (platform == PLATFORM_CANVAS) {
        settle_reading(reading, name, &entry);
    }
    entry.upload = make_upload(reading, name, &entry.label);
    g_array_append_val(reading->entries, entry);
}

/*
 * Blackboard's note on an attempt begins "Name: FULL NAME (USERNAME)", in the teacher's language.
 */
static Person read_note(const Reading *reading, const Label *label)
{
    g_autofree char *name = g_strconcat(label->id, "_attempt_", label->stamp, ".txt", NULL);
    g_autofree char *path = g_build_filename(reading->intake->folder, name, NULL);
    auto_fd fd = saved_text_open(path, NULL);
    g_autoptr(GBytes) note = fd < 0 ? NULL : file_read_fd(fd, path, MAX_NOTE_BYTES, NULL);
    if (!note) {
        return (Person){0};
    }
    g_autofree char *text = g_strndup(g_bytes_get_data(note, NULL) ?: "", g_bytes_get_size(note));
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
    const char *first = g_array_index(entries, Entry, 0).label.id;
    const char *last = g_array_index(entries, Entry, entries->len - 1).label.id;
    size_t length = 0;
    for (size_t at = 0; first[at] && first[at] == last[at]; at++) {
        length = first[at] == '_' ? at + 1 : length;
    }
    return length;
}

static Person identify(const Reading *reading, const Label *label)
{
    if (reading->download->platform != PLATFORM_BLACKBOARD) {
        return (Person){g_strdup(label->id), g_strdup(label->name)};
    }
    Person noted = read_note(reading, label);
    const char *id = label->id + find_title_length(reading->entries);
    return noted.id ? noted : (Person){g_strdup(id), g_strdup(id)};
}

static Handin *add_handin(Sender *sender)
{
    Handin handin = {.uploads = g_ptr_array_new(), .flagged = LATE_UNKNOWN};
    g_array_append_val(sender->handins, handin);
    return &g_array_index(sender->handins, Handin, sender->handins->len - 1);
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
static void group_by_stamp(const Reading *reading, Sender *sender, const Entry *first, size_t count)
{
    Handin *handin = NULL;
    for (const Entry *entry = first; entry < first + count; entry++) {
        const char *stamp = entry->label.stamp;
        if (!handin || strcmp(stamp, entry[-1].label.stamp) != 0) {
            handin = add_handin(sender);
            handin->time = *stamp ? read_stamp(stamp, reading->assignment->zone) : 0;
        }
        /* Blackboard's note holds what was typed, which matters only if nothing else came. */
        bool is_last = entry + 1 == first + count || strcmp(stamp, entry[1].label.stamp) != 0;
        if (!*stamp || *entry->label.file || (is_last && handin->uploads->len == 0)) {
            g_ptr_array_add(handin->uploads, entry->upload);
        }
    }
}

/* Without a part.c, part-1.c and part-2.c are taken for two files, not two versions of one. */
static void keep_own_numbers(const Assignment *assignment, const Entry *first, size_t count)
{
    g_autofree bool *keeps = g_new0(bool, count);
    for (size_t index = 0; index < count; index++) {
        const char *name = first[index].upload->name;
        size_t versions = 0;
        bool has_original = assignment_names_file(assignment, name);
        for (const Entry *other = first; other < first + count; other++) {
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
static void group_by_version(Sender *sender, const Entry *first, size_t count)
{
    Handin *handin = add_handin(sender);
    size_t kept = 0; /* how many uploads, at its start, are from the attempt before */
    for (const Entry *entry = first; entry < first + count; entry++) {
        size_t same = 0; /* the index of an earlier version of this file */
        GPtrArray *uploads = handin->uploads;
        while (same < uploads->len &&
               strcmp(((Upload *)uploads->pdata[same])->name, entry->upload->name) != 0) {
            same++;
        }
        if (same < uploads->len && same >= kept) {
            handin = add_handin(sender);
            g_ptr_array_extend(handin->uploads, uploads, NULL, NULL);
            kept = uploads->len;
        }
        if (same < uploads->len) {
            g_ptr_array_remove_index(handin->uploads, same);
            kept--;
        }
        g_ptr_array_add(handin->uploads, entry->upload);
        if (entry->label.late) {
            handin->flagged = LATE_YES;
        } else if (handin->flagged == LATE_UNKNOWN) {
            handin->flagged = LATE_NO;
        }
    }
}

static void add_sender(const Reading *reading, const Entry *first, size_t count)
{
    const Label *latest = &first[count - 1].label;
    Sender *sender = g_new(Sender, 1);
    *sender = (Sender){identify(reading, latest), first->has_unclear_id, g_ptr_array_new(),
                       g_array_new(FALSE, FALSE, sizeof(Handin))};
    g_array_set_clear_func(sender->handins, handin_clear);
    for (const Entry *entry = first; entry < first + count; entry++) {
        g_ptr_array_add(sender->uploads, entry->upload);
    }
    if (reading->download->platform == PLATFORM_CANVAS) {
        keep_own_numbers(reading->assignment, first, count);
        group_by_version(sender, first, count);
    } else {
        group_by_stamp(reading, sender, first, count);
    }
    g_ptr_array_add(reading->download->senders, sender);
}

/* In Moodle, a group and a participant may have one number. */
static int compare_owners(const Label *first, const Label *second)
{
    return strcmp(first->id, second->id) ?: strcmp(first->name, second->name);
}

static int compare_entries(const void *a, const void *b)
{
    const Label *first = &((const Entry *)a)->label;
    const Label *second = &((const Entry *)b)->label;
    return compare_owners(first, second) ?: text_compare_natural(first->stamp, second->stamp);
}

static int compare_senders(const void *a, const void *b)
{
    const Person *first = &(*(Sender *const *)a)->person;
    const Person *second = &(*(Sender *const *)b)->person;
    return text_compare_natural(first->name, second->name)
               ?: text_compare_natural(first->id, second->id);
}

static void add_senders(const Reading *reading)
{
    GArray *entries = reading->entries;
    g_array_sort(entries, compare_entries);
    for (size_t first = 0, end = 0; first < entries->len; first = end) {
        const Entry *start = &g_array_index(entries, Entry, first);
        while (end < entries->len &&
               compare_owners(&g_array_index(entries, Entry, end).label, &start->label) == 0) {
            end++;
        }
        add_sender(reading, start, end - first);
    }
    g_ptr_array_sort(reading->download->senders, compare_senders);
}

Download *download_read(const char *path, const char *skipped, const Assignment *assignment,
                        const StudentGroups *groups, GError **error)
{
    g_autoptr(Download) download = g_new0(Download, 1);
    download->senders = g_ptr_array_new_with_free_func(sender_free);
    download->uploads = g_ptr_array_new_with_free_func(upload_free);
    g_auto(Intake) intake = {0};
    if (!intake_open(&intake, path, assignment, error)) {
        return NULL;
    }
    g_autofree char *absolute = skipped ? g_canonicalize_filename(skipped, NULL) : NULL;
    g_autofree char *top = g_canonicalize_filename(intake.folder, NULL);
    if (g_strcmp0(top, absolute) == 0) {
        error_input(error, "%s: holds the submissions; choose another folder for --out", skipped);
        return NULL;
    }
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_array_set_clear_func(entries, (GDestroyNotify)label_clear);
    Reading reading = {download, assignment, groups, &intake, entries};
    download->platform = intake.platform;
    download->folder = g_strdup(intake.folder);
    download->strays = g_array_ref(intake.strays);
    for (char **name = intake.names; *name; name++) {
        add_entry(&reading, *name, absolute);
    }
    add_senders(&reading);
    if (download->senders->len == 0) {
        error_input(error, "%s: holds no submissions", path);
        return NULL;
    }
    return g_steal_pointer(&download);
}

bool download_is_anonymous(const Download *download)
{
    const GPtrArray *senders = download->senders;
    const char *first = ((const Sender *)senders->pdata[0])->person.name;
    const char *last = ((const Sender *)senders->pdata[senders->len - 1])->person.name;
    if (download->platform == PLATFORM_CANVAS) {
        return strcmp(first, "anon") == 0 && strcmp(last, "anon") == 0;
    }
    /* Moodle calls everyone "Participant", in the teacher's language. */
    bool is_one_name = download->platform == PLATFORM_MOODLE && strcmp(first, last) == 0;
    return is_one_name && (senders->len > 1 || strcmp(first, "Participant") == 0);
}

const Handin *sender_last_handin(const Sender *sender)
{
    return &g_array_index(sender->handins, Handin, sender->handins->len - 1);
}

char *sender_digest(const Sender *sender)
{
    const Handin *last = sender_last_handin(sender);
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
