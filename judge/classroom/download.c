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
    Upload *upload;
} Entry;

typedef struct {
    Download *download;
    const Assignment *assignment;
    char *folder;
    GStrv names;
    GHashTable *left_out; /* by path: why it was not unpacked */
    GHashTable *refusals; /* the same, borrowed, by which of `names` holds it */
    GArray *entries;      /* of Entry */
} Reading;

static void upload_free(void *data)
{
    Upload *upload = data;
    g_free(upload->path);
    g_free(upload->shown);
    g_free(upload->name);
    g_free(upload->as_sent);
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
    g_hash_table_unref(reading->refusals);
    g_hash_table_unref(reading->left_out);
    g_array_unref(reading->entries);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, reading_clear)

static bool fits(Platform platform, const char *folder, const char *name, Label *label)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return label_read(platform, name, file_is_folder(path), label);
}

static GStrv list_without_junk(const char *folder, GError **error)
{
    g_auto(GStrv) names = file_list(folder, error);
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    for (char **name = names; name && *name; name++) {
        if (!gather_is_junk(*name)) {
            g_strv_builder_add(kept, *name);
        }
    }
    return names ? g_strv_builder_end(kept) : NULL;
}

/* The platform that named at least half of the entries. */
static Platform recognise(const char *folder, char *const *names)
{
    for (Platform platform = PLATFORM_COUNT - 1; names && platform > PLATFORM_NONE; platform--) {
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

static bool are_answers(const Assignment *assignment, char *const *names)
{
    bool all = true;
    for (char *const *name = names; *name && all; name++) {
        g_autofree char *stem = file_stem(*name);
        all = false;
        for (size_t task = 0; task < assignment->tasks->len && *file_extension(*name); task++) {
            all = all || g_ascii_strcasecmp(stem, assignment_task(assignment, task)->name) == 0;
        }
    }
    return all;
}

/* The class inside the only entry of the folder; NULL if that entry is a student's. */
static char *look_inside(const Reading *reading, bool in_archive)
{
    const char *name = reading->names[0];
    if (!name || reading->names[1] || recognise(reading->folder, reading->names) != PLATFORM_NONE) {
        return NULL;
    }
    g_autofree char *path = g_build_filename(reading->folder, name, NULL);
    g_autofree char *stem = file_stem(name);
    bool is_packed = file_is_regular(path) && unpack_recognises(name);
    g_autofree char *inner =
        is_packed ? extract_leniently(path, reading->left_out, NULL) : g_strdup(path);
    g_auto(GStrv) names = inner ? list_without_junk(inner, NULL) : NULL;
    bool is_class =
        names &&
        (recognise(inner, names) != PLATFORM_NONE || g_ascii_strcasecmp(stem, "submissions") == 0 ||
         (in_archive && !is_packed && !are_answers(reading->assignment, names)));
    return is_class ? g_steal_pointer(&inner) : NULL;
}

/* Takes off whatever merely wraps the class. */
static bool find_top(Reading *reading, const char *path, GError **error)
{
    bool is_archive = file_is_regular(path);
    char *folder = is_archive ? extract_leniently(path, reading->left_out, error) : g_strdup(path);
    for (int depth = 0; folder; depth++) {
        g_free(reading->folder);
        g_strfreev(reading->names);
        reading->folder = folder;
        reading->names = list_without_junk(folder, error);
        folder = reading->names && depth < MAX_WRAPPERS ? look_inside(reading, is_archive) : NULL;
    }
    return reading->names != NULL;
}

/* What was left out counts against the entry that holds it, or else against the whole archive. */
static bool place_refusals(const Reading *reading, const char *path, GError **error)
{
    g_autofree char *top = g_strconcat(reading->folder, "/", NULL);
    g_autoptr(GList) paths = text_sorted_keys(reading->left_out);
    for (const GList *each = paths; each; each = each->next) {
        g_autofree char *as_folder = g_strconcat(each->data, "/", NULL);
        char *cause = g_hash_table_lookup(reading->left_out, each->data);
        if (g_str_has_prefix(top, as_folder)) {
            return error_input(error, "%s: %s", path, cause);
        }
        if (g_str_has_prefix(as_folder, top)) {
            const char *name = as_folder + strlen(top);
            g_hash_table_insert(reading->refusals, g_strndup(name, strcspn(name, "/")), cause);
        }
    }
    return true;
}

/* What a teacher keeps beside the students' own files. */
static bool is_paperwork(const Label *label)
{
    static const char *const KINDS[] = {"csv", "tsv", "xlsx", "ods", "yaml", NULL};
    g_autofree char *extension = g_ascii_strdown(file_extension(label->file), -1);
    return g_strv_contains(KINDS, extension) || g_ascii_strcasecmp(label->name, "readme") == 0;
}

static Upload *make_upload(const Reading *reading, const char *name, const Label *label)
{
    Platform platform = reading->download->platform;
    Upload *upload = g_new(Upload, 1);
    *upload = (Upload){
        .path = g_build_filename(reading->folder, name, NULL),
        .shown = g_strdup(name),
        .name = platform == PLATFORM_CANVAS ? label_first_name(label->file) : g_strdup(label->file),
        .as_sent = g_strdup(label->file),
        .refusal = g_strdup(g_hash_table_lookup(reading->refusals, name)),
        .is_typed = label->is_typed || (platform == PLATFORM_BLACKBOARD && !*label->file),
    };
    g_ptr_array_add(reading->download->uploads, upload);
    return upload;
}

static void add_entry(Reading *reading, const char *name, const char *skipped)
{
    Platform platform = reading->download->platform;
    g_autofree char *path = g_build_filename(reading->folder, name, NULL);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    Entry entry = {0};
    if (g_strcmp0(absolute, skipped) == 0) {
        return;
    }
    /* A file's name with slashes in it has become a folder. */
    bool is_named = fits(platform, reading->folder, name, &entry.label) ||
                    (g_hash_table_contains(reading->refusals, name) &&
                     label_read(platform, name, false, &entry.label));
    if (!is_named || (platform == PLATFORM_NONE && is_paperwork(&entry.label))) {
        g_ptr_array_add(reading->download->strays, g_strdup(name));
        label_clear(&entry.label);
        return;
    }
    entry.upload = make_upload(reading, name, &entry.label);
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
            handin->time = *stamp ? read_stamp(stamp, reading->assignment->zone) : 0;
        }
        /* Blackboard's note holds what was typed, which matters only if nothing else came. */
        bool is_last = entry + 1 == first + count || strcmp(stamp, entry[1].label.stamp) != 0;
        if (!*stamp || *entry->label.file || (is_last && handin->uploads->len == 0)) {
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
    if (file_is_regular(path) && !unpack_recognises(path)) {
        return error_input(error,
                           "%s: is neither a folder nor an archive of submissions; for one "
                           "submission, use `judge run`",
                           path);
    }
    return find_top(reading, path, error) && place_refusals(reading, path, error) &&
           (g_strv_length(reading->names) <= MAX_ENTRIES ||
            error_input(error, "%s: holds more than the limit of %d entries", path, MAX_ENTRIES));
}

Download *download_read(const char *path, const char *skipped, const Assignment *assignment,
                        GError **error)
{
    g_autoptr(Download) download = g_new0(Download, 1);
    download->senders = g_ptr_array_new_with_free_func(sender_free);
    download->strays = g_ptr_array_new_with_free_func(g_free);
    download->uploads = g_ptr_array_new_with_free_func(upload_free);
    g_auto(Reading) reading = {
        download,
        assignment,
        .left_out = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .refusals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .entries = g_array_new(FALSE, FALSE, sizeof(Entry)),
    };
    g_array_set_clear_func(reading.entries, (GDestroyNotify)label_clear);
    if (!list_entries(&reading, path, error)) {
        return NULL;
    }
    g_autofree char *absolute = skipped ? g_canonicalize_filename(skipped, NULL) : NULL;
    g_autofree char *top = g_canonicalize_filename(reading.folder, NULL);
    if (g_strcmp0(top, absolute) == 0) {
        error_input(error, "%s: holds the submissions; choose another folder for --out", skipped);
        return NULL;
    }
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
