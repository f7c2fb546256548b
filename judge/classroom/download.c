#include "classroom/download.h"

#include "base/file.h"
#include "base/gather.h"
#include "base/saved_text.h"
#include "base/text.h"
#include "base/unpack.h"
#include "problem/extract.h"

enum { MAX_ENTRIES = 200000, MAX_NOTE_BYTES = 1024 * 1024, MAX_WRAPPERS = 4 };

typedef struct {
    Label label;
    Upload *upload; /* NULL for Blackboard's own note */
} Entry;

typedef struct {
    Download *download;
    char *folder;
    GStrv names;
    GArray *entries; /* of Entry */
    GTimeZone *zone;
} Reading;

static void upload_free(void *data)
{
    Upload *upload = data;
    g_free(upload->path);
    g_free(upload->shown);
    g_free(upload->name);
    g_free(upload->as_sent);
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
    g_free(sender->reply);
    g_array_unref(sender->handins);
    g_free(sender);
}

void download_free(Download *download)
{
    g_ptr_array_unref(download->senders);
    g_ptr_array_unref(download->strays);
    g_ptr_array_unref(download->uploads);
    g_free(download);
}

static void reading_clear(Reading *reading)
{
    g_free(reading->folder);
    g_strfreev(reading->names);
    g_array_unref(reading->entries);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, reading_clear)

static bool fits(Platform platform, const char *folder, const char *name, Label *label)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return !gather_is_junk(name) && label_read(platform, name, file_is_folder(path), label);
}

/* The platform that named at least half of the entries. */
static Platform recognise(const char *folder, char *const *names)
{
    for (Platform platform = PLATFORM_COUNT - 1; platform > PLATFORM_NONE; platform--) {
        size_t named = 0;
        for (char *const *name = names; *name; name++) {
            g_auto(Label) label = {0};
            named += fits(platform, folder, *name, &label);
        }
        if (named > 0 && 2 * named >= g_strv_length((char **)names)) {
            return platform;
        }
    }
    return PLATFORM_NONE;
}

/* An archive's wrapping folders are taken off, and one of them may be its only student's. */
static char *find_top(const char *path, bool is_archive, GError **error)
{
    g_autofree char *folder = is_archive ? extract_archive(path, error) : g_strdup(path);
    for (char *at = is_archive && folder ? strstr(folder, "_assignsubmission_") : NULL; at; at--) {
        if (*at == '/') {
            *at = '\0';
            break;
        }
    }
    for (int depth = 0; folder && depth < MAX_WRAPPERS; depth++) {
        g_auto(GStrv) names = file_list(folder, NULL);
        g_autofree char *inner =
            names && names[0] && !names[1] ? g_build_filename(folder, names[0], NULL) : NULL;
        g_auto(GStrv) inner_names = inner ? file_list(inner, NULL) : NULL;
        if (!inner_names || recognise(folder, names) != PLATFORM_NONE ||
            (recognise(inner, inner_names) == PLATFORM_NONE &&
             strcmp(names[0], "submissions") != 0)) {
            break;
        }
        g_free(folder);
        folder = g_steal_pointer(&inner);
    }
    return g_steal_pointer(&folder);
}

/* What a teacher keeps beside the students' own files. */
static bool is_paperwork(const Label *label)
{
    static const char *const KINDS[] = {"csv", "tsv", "xlsx", "ods", "yaml", NULL};
    g_autofree char *extension = g_ascii_strdown(file_extension(label->file), -1);
    return g_strv_contains(KINDS, extension) || g_ascii_strcasecmp(label->name, "readme") == 0;
}

static void add_entry(Reading *reading, const char *name, const char *skipped)
{
    Download *download = reading->download;
    g_autofree char *path = g_build_filename(reading->folder, name, NULL);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    Entry entry = {0};
    if (gather_is_junk(name) || g_strcmp0(absolute, skipped) == 0) {
        return;
    }
    if (!fits(download->platform, reading->folder, name, &entry.label) ||
        (download->platform == PLATFORM_NONE && is_paperwork(&entry.label))) {
        g_ptr_array_add(download->strays, g_strdup(name));
        label_clear(&entry.label);
        return;
    }
    const char *file = entry.label.file;
    if (download->platform != PLATFORM_BLACKBOARD || *file) {
        entry.upload = g_new(Upload, 1);
        *entry.upload = (Upload){g_steal_pointer(&path), g_strdup(name),
                                 download->platform == PLATFORM_CANVAS ? label_first_name(file)
                                                                       : g_strdup(file),
                                 g_strdup(file), entry.label.is_typed};
        g_ptr_array_add(download->uploads, entry.upload);
    }
    g_array_append_val(reading->entries, entry);
}

/* Its first line is "Name: Ada Lovelace (alovelace)", in the teacher's language. */
static Person read_note(const Reading *reading, const Label *label)
{
    g_autofree char *name = g_strconcat(label->id, "_attempt_", label->stamp, ".txt", NULL);
    g_autofree char *path = g_build_filename(reading->folder, name, NULL);
    auto_fd fd = saved_text_open(path, NULL);
    g_autoptr(GBytes) note = fd < 0 ? NULL : file_read_fd(fd, path, MAX_NOTE_BYTES, NULL);
    g_autofree char *text =
        note ? g_strndup(g_bytes_get_data(note, NULL), g_bytes_get_size(note)) : NULL;
    g_autoptr(GRegex) line =
        g_regex_new("\\A[^:\\n]{1,40}: *(.{0,200}?) *\\(([^()\\n]{1,99})\\) *$",
                    G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!text || !g_regex_match(line, text, 0, &match)) {
        return (Person){0};
    }
    return (Person){g_match_info_fetch(match, 2), g_match_info_fetch(match, 1)};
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

static Handin *add_handin(Sender *sender, size_t place)
{
    Handin handin = {g_ptr_array_new(), 0, LATE_UNKNOWN};
    g_array_insert_val(sender->handins, place, handin);
    return &g_array_index(sender->handins, Handin, place);
}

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

/* Each time is an attempt. Moodle and plain folders have no times, and so one attempt. */
static void group_by_stamp(const Reading *reading, Sender *sender, const Entry *first, size_t count)
{
    Handin *handin = NULL;
    for (const Entry *entry = first; entry < first + count; entry++) {
        const char *stamp = entry->label.stamp;
        if (!handin || strcmp(stamp, entry[-1].label.stamp) != 0) {
            handin = add_handin(sender, sender->handins->len);
            handin->time = *stamp ? read_stamp(stamp, reading->zone) : 0;
        }
        if (entry->upload) {
            g_ptr_array_add(handin->uploads, entry->upload);
        }
    }
}

/* A file that is sent again begins a new attempt, which keeps the other files of the last. */
static void group_by_version(Sender *sender, const Entry *first, size_t count)
{
    Handin *handin = add_handin(sender, 0);
    size_t kept = 0;
    for (const Entry *entry = first; entry < first + count; entry++) {
        size_t same = 0;
        GPtrArray *uploads = handin->uploads;
        while (same < uploads->len &&
               strcmp(((Upload *)uploads->pdata[same])->name, entry->upload->name) != 0) {
            same++;
        }
        if (same < uploads->len && same >= kept) {
            handin = add_handin(sender, sender->handins->len);
            g_ptr_array_extend(handin->uploads, uploads, NULL, NULL);
            kept = uploads->len;
        }
        if (same < uploads->len) {
            g_ptr_array_remove_index(handin->uploads, same);
            kept--;
        }
        g_ptr_array_add(handin->uploads, entry->upload);
        handin->flagged = entry->label.late || handin->flagged == LATE_YES ? LATE_YES : LATE_NO;
    }
}

static void add_sender(const Reading *reading, const Entry *first, size_t count)
{
    const Label *latest = &first[count - 1].label;
    Sender *sender = g_new(Sender, 1);
    *sender = (Sender){identify(reading, latest), g_strdup(latest->reply),
                       g_array_new(FALSE, FALSE, sizeof(Handin))};
    g_array_set_clear_func(sender->handins, handin_clear);
    if (reading->download->platform == PLATFORM_CANVAS) {
        group_by_version(sender, first, count);
    } else {
        group_by_stamp(reading, sender, first, count);
    }
    g_ptr_array_add(reading->download->senders, sender);
}

static int compare_entries(const void *a, const void *b)
{
    const Label *first = &((const Entry *)a)->label;
    const Label *second = &((const Entry *)b)->label;
    return strcmp(first->id, second->id) ?: text_compare_natural(first->stamp, second->stamp);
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
               strcmp(g_array_index(entries, Entry, end).label.id, start->label.id) == 0) {
            end++;
        }
        add_sender(reading, start, end - first);
    }
    g_ptr_array_sort(reading->download->senders, compare_senders);
}

static bool list_entries(Reading *reading, const char *path, GError **error)
{
    reading->download->from_archive = file_is_regular(path);
    if (reading->download->from_archive && !unpack_recognises(path)) {
        return error_input(error,
                           "%s: is neither a folder nor an archive of submissions; for one "
                           "submission, use `judge run`",
                           path);
    }
    reading->folder = find_top(path, reading->download->from_archive, error);
    reading->names = reading->folder ? file_list(reading->folder, error) : NULL;
    return reading->names &&
           (g_strv_length(reading->names) <= MAX_ENTRIES ||
            error_input(error, "%s: holds more than the limit of %d entries", path, MAX_ENTRIES));
}

Download *download_read(const char *path, const char *skipped, GTimeZone *zone, GError **error)
{
    g_autoptr(Download) download = g_new0(Download, 1);
    download->senders = g_ptr_array_new_with_free_func(sender_free);
    download->strays = g_ptr_array_new_with_free_func(g_free);
    download->uploads = g_ptr_array_new_with_free_func(upload_free);
    g_auto(Reading)
        reading = {download, .entries = g_array_new(FALSE, FALSE, sizeof(Entry)), .zone = zone};
    g_array_set_clear_func(reading.entries, (GDestroyNotify)label_clear);
    if (!list_entries(&reading, path, error)) {
        return NULL;
    }
    g_autofree char *absolute = skipped ? g_canonicalize_filename(skipped, NULL) : NULL;
    download->platform = recognise(reading.folder, reading.names);
    for (char **name = reading.names; *name; name++) {
        add_entry(&reading, *name, absolute);
    }
    add_senders(&reading);
    if (download->senders->len == 0) {
        error_input(error, "%s: holds no submissions", path);
        return NULL;
    }
    return g_steal_pointer(&download);
}
