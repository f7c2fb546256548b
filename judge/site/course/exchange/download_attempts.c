#include "site/course/exchange/download_attempts.h"

#include "base/digest.h"
#include "base/gather.h"
#include "base/json.h"
#include "base/text.h"
#include "grading/answers/attempt_files.h"

typedef struct {
    NewAttempt stored; /* it owns its files and texts */
    const char *stamp; /* the platform's, of its last upload; may be "" */
} ReadAttempt;

struct DownloadAttempts {
    size_t count;
    ReadAttempt list[];
};

void download_attempts_free(DownloadAttempts *attempts)
{
    for (size_t index = 0; index < attempts->count; index++) {
        const NewAttempt *stored = &attempts->list[index].stored;
        g_ptr_array_unref((Bundle *)stored->files);
        g_free((char *)stored->token);
        g_free((char *)stored->uploads);
        g_free((char *)stored->refusal);
    }
    g_free(attempts);
}

/* `unread` has only their names, perhaps in a task's folder. One that is too large stays empty. */
static void fill_documents(Bundle *unread, const Upload *upload)
{
    g_autoptr(Bundle) files = upload->refusal ? NULL : gather_wrapped(upload->path, NULL);
    bool is_one = attempt_files_is_document(upload->name);
    g_autofree char *stem = g_strndup(upload->name, strcspn(upload->name, "."));
    for (size_t index = 0; files && index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        g_autofree char *in_folder = g_build_filename(stem, file->name, NULL);
        const char *name = bundle_find(unread, in_folder) ? in_folder : file->name;
        name = is_one ? upload->name : name;
        if (bundle_find(unread, name)) {
            bundle_put(unread, name, file->content);
        }
    }
}

static Bundle *read_files(const Assignment *assignment, const SubmittedAttempt *attempt,
                          const char **refusal)
{
    g_auto(AttemptFiles) sent = {0};
    g_autoptr(GError) cause = NULL;
    if (!attempt_files_read(&sent, assignment, attempt, &cause)) {
        *refusal = g_utf8_make_valid(cause->message, -1);
        return bundle_new();
    }
    for (size_t index = 0; sent.unread->len > 0 && index < attempt->uploads->len; index++) {
        fill_documents(sent.unread, attempt->uploads->pdata[index]);
    }
    bundle_put_all(sent.files, sent.unread);
    return g_steal_pointer(&sent.files);
}

/* The token tells the attempt from others in any later download. */
static ReadAttempt read_attempt(const Assignment *assignment, const SubmittedAttempt *attempt)
{
    ReadAttempt read = {{.time_ms = attempt->time * 1000, .flagged = attempt->flagged}, ""};
    read.stored.files = read_files(assignment, attempt, &read.stored.refusal);
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    bundle_add_to_digest(read.stored.files, digest);
    digest_add_text(digest, read.stored.refusal ?: "");
    json_auto_t *uploads = json_array();
    for (size_t index = 0; index < attempt->uploads->len; index++) {
        const Upload *upload = attempt->uploads->pdata[index];
        read.stamp = upload->stamp;
        digest_add_text(digest, upload->stamp);
        json_array_append_new(uploads,
                              json_pack("{so so so}", "name", json_from_text(upload->name),
                                        "feedback_prefix", json_from_text(upload->feedback_prefix),
                                        "stamp", json_from_text(upload->stamp)));
    }
    read.stored.token = g_strdup(g_checksum_get_string(digest));
    read.stored.uploads = json_dumps(uploads, JSON_COMPACT);
    return read;
}

DownloadAttempts *download_attempts_read(const Assignment *assignment, const Submitter *submitter,
                                         size_t *bytes)
{
    size_t count = submitter->attempts->len;
    DownloadAttempts *attempts = g_malloc(sizeof *attempts + count * sizeof(ReadAttempt));
    attempts->count = count;
    for (size_t index = 0; index < count; index++) {
        attempts->list[index] = read_attempt(assignment, submitter_attempt(submitter, index));
        const Bundle *files = attempts->list[index].stored.files;
        for (size_t file = 0; file < files->len; file++) {
            *bytes += g_bytes_get_size(bundle_file(files, file)->content);
        }
    }
    return attempts;
}

/* Its number, 0 if it is new, or -1. The platform's flag of lateness may have changed since. */
static gint64 renew_known(Store *store, gint64 work, const NewAttempt *attempt, GError **error)
{
    if (!store_change(store, error,
                      "UPDATE attempts SET is_late = iif(?, ?, NULL), uploads = ?"
                      " WHERE work = ? AND token = ?",
                      "ddsis", attempt->flagged != LATE_UNKNOWN, attempt->flagged == LATE_YES,
                      attempt->uploads, work, attempt->token)) {
        return -1;
    }
    return store_select_number(store, error,
                               "SELECT number FROM attempts WHERE work = ? AND token = ?", "is",
                               work, attempt->token);
}

static char *read_last_stamp(Store *store, gint64 work, gint64 *number, GError **error)
{
    g_autoptr(StoreRows) rows =
        store_select(store, error,
                     "SELECT number, json_extract(uploads, '$[#-1].stamp') FROM attempts"
                     " WHERE work = ? ORDER BY number DESC LIMIT 1",
                     "i", work);
    bool has_any = store_next(rows, error);
    *number = has_any ? store_integer(rows, 0) : 0;
    return *error ? NULL : g_strdup(has_any ? store_text(rows, 1) ?: "" : "");
}

int download_attempts_store(const DownloadAttempts *attempts, Site *site, gint64 work,
                            gint64 author, bool *is_stale, GError **error)
{
    gint64 last = 0;
    g_autofree char *last_stamp = read_last_stamp(site->store, work, &last, error);
    int count = 0;
    for (size_t index = 0; !*error && index < attempts->count; index++) {
        const ReadAttempt *read = &attempts->list[index];
        NewAttempt attempt = read->stored;
        attempt.work = work;
        attempt.member = author;
        gint64 number = renew_known(site->store, work, &attempt, error);
        bool is_older = *read->stamp && text_compare_natural(read->stamp, last_stamp) < 0;
        *is_stale = number > 0 ? number < last : is_older;
        if (number == 0 && !is_older) {
            count += attempt_insert(site, &attempt, error) != 0;
        }
    }
    return *error ? -1 : count;
}
