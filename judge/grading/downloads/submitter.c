#include "grading/downloads/submitter.h"

#include "base/digest.h"
#include "base/gather.h"

SubmittedAttempt *submitter_add_attempt(Submitter *submitter)
{
    SubmittedAttempt attempt = {.uploads = g_ptr_array_new(), .flagged = LATE_UNKNOWN};
    g_array_append_val(submitter->attempts, attempt);
    return submitter_attempt(submitter, submitter->attempts->len - 1);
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
static void group_by_stamp(Submitter *submitter, GTimeZone *zone)
{
    Upload **uploads = (Upload **)submitter->uploads->pdata;
    size_t count = submitter->uploads->len;
    SubmittedAttempt *attempt = NULL;
    for (size_t index = 0; index < count; index++) {
        const char *stamp = uploads[index]->stamp;
        if (index == 0 || strcmp(stamp, uploads[index - 1]->stamp) != 0) {
            attempt = submitter_add_attempt(submitter);
            attempt->time = *stamp ? read_stamp(stamp, zone) : 0;
        }
        /* Blackboard's receipt holds what was typed, which matters only if nothing else came. */
        bool is_receipt = *stamp && !*uploads[index]->as_sent;
        bool is_last = index + 1 == count || strcmp(stamp, uploads[index + 1]->stamp) != 0;
        if (!is_receipt || (is_last && attempt->uploads->len == 0)) {
            g_ptr_array_add(attempt->uploads, uploads[index]);
        }
    }
}

/* Without a part.c, part-1.c and part-2.c are taken for two files, not two versions of one. */
static bool number_is_part_of_name(const Assignment *assignment, const GPtrArray *uploads,
                                   const Upload *upload)
{
    if (assignment_names_file(assignment, upload->name)) {
        return false;
    }
    bool has_other_number = false;
    for (size_t index = 0; index < uploads->len; index++) {
        const Upload *other = uploads->pdata[index];
        if (strcmp(other->as_sent, upload->name) == 0) {
            return false;
        }
        if (strcmp(other->name, upload->name) == 0 &&
            strcmp(other->as_sent, upload->as_sent) != 0) {
            has_other_number = true;
        }
    }
    return has_other_number;
}

static void restore_numbers(const Assignment *assignment, const GPtrArray *uploads)
{
    g_autofree bool *keeps_number = g_new0(bool, uploads->len);
    for (size_t index = 0; index < uploads->len; index++) {
        keeps_number[index] = number_is_part_of_name(assignment, uploads, uploads->pdata[index]);
    }
    for (size_t index = 0; index < uploads->len; index++) {
        Upload *upload = uploads->pdata[index];
        if (keeps_number[index]) {
            g_free(upload->name);
            upload->name = g_strdup(upload->as_sent);
        }
    }
}

static gboolean have_same_name(const void *upload, const void *other)
{
    return strcmp(((const Upload *)upload)->name, ((const Upload *)other)->name) == 0;
}

/* For Canvas: a file that is sent again begins a new attempt, which keeps the other files. */
static void group_by_version(Submitter *submitter)
{
    SubmittedAttempt *attempt = submitter_add_attempt(submitter);
    size_t kept = 0; /* how many uploads, at its start, are from the attempt before */
    for (size_t index = 0; index < submitter->uploads->len; index++) {
        Upload *upload = submitter->uploads->pdata[index];
        GPtrArray *so_far = attempt->uploads;
        guint replaced = 0;
        if (g_ptr_array_find_with_equal_func(so_far, upload, have_same_name, &replaced)) {
            if (replaced >= kept) {
                attempt = submitter_add_attempt(submitter);
                g_ptr_array_extend(attempt->uploads, so_far, NULL, NULL);
                kept = so_far->len;
            }
            g_ptr_array_remove_index(attempt->uploads, replaced);
            kept--;
        }
        g_ptr_array_add(attempt->uploads, upload);
        if (upload->is_late) {
            attempt->flagged = LATE_YES;
        } else if (attempt->flagged == LATE_UNKNOWN) {
            attempt->flagged = LATE_NO;
        }
    }
}

static void attempt_clear(void *data)
{
    g_ptr_array_unref(((SubmittedAttempt *)data)->uploads);
}

static Submitter *new_with_uploads(Person person, GPtrArray *uploads)
{
    Submitter *submitter = g_new(Submitter, 1);
    *submitter = (Submitter){
        .person = person,
        .uploads = uploads,
        .attempts = g_array_new(FALSE, FALSE, sizeof(SubmittedAttempt)),
    };
    g_array_set_clear_func(submitter->attempts, attempt_clear);
    return submitter;
}

Submitter *submitter_new_empty(Person person)
{
    return new_with_uploads(person, g_ptr_array_new());
}

Submitter *submitter_new(Person person, GPtrArray *uploads, Platform platform,
                         const Assignment *assignment)
{
    Submitter *submitter = new_with_uploads(person, uploads);
    if (platform == PLATFORM_CANVAS) {
        restore_numbers(assignment, uploads);
        group_by_version(submitter);
    } else {
        group_by_stamp(submitter, assignment->zone);
    }
    return submitter;
}

void submitter_free(Submitter *submitter)
{
    g_free(submitter->person.id);
    g_free(submitter->person.name);
    g_ptr_array_unref(submitter->uploads);
    g_array_unref(submitter->attempts);
    g_free(submitter);
}

SubmittedAttempt *submitter_attempt(const Submitter *submitter, size_t index)
{
    return &g_array_index(submitter->attempts, SubmittedAttempt, index);
}

const SubmittedAttempt *submitter_last_attempt(const Submitter *submitter)
{
    return submitter_attempt(submitter, submitter->attempts->len - 1);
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
