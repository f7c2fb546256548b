#include "engine/cluster/job_table.h"

enum { MAX_CLAIMS = 10, MAX_FAILURES = 3 };

/* How long a job that one worker was denied waits for another. */
#define PASSED_US (100 * G_TIME_SPAN_MILLISECOND)

static void record_free(void *data)
{
    JobRecord *record = data;
    g_free(record->name);
    g_strfreev(record->languages);
    g_hash_table_unref(record->problem_blobs);
    g_hash_table_unref(record->submission_blobs);
    g_cond_clear(&record->changed);
    g_bytes_unref(record->result);
    g_free(record->failure);
    g_free(record->holder);
    g_ptr_array_unref(record->failed_at);
    g_free(record->sender);
    g_byte_array_unref(record->parts);
    g_free(record);
}

void job_table_init(JobTable *table, const Languages *languages, WorkerListWarn *warn)
{
    *table =
        (JobTable){worker_list_new(languages, warn),
                   g_hash_table_new_full(g_str_hash, g_str_equal, NULL, record_free), G_MAXINT64};
}

void job_table_clear(JobTable *table)
{
    worker_list_free(table->workers);
    g_hash_table_unref(table->jobs);
}

JobRecord *job_table_open(JobTable *table, char *name, GStrv languages, BlobSet *problem,
                          BlobSet *submission, gint64 now_us)
{
    JobRecord *record = g_new(JobRecord, 1);
    *record = (JobRecord){name,
                          languages,
                          g_hash_table_ref(problem),
                          g_hash_table_ref(submission),
                          .queue_us = now_us,
                          .failed_at = g_ptr_array_new_with_free_func(g_free),
                          .parts = g_byte_array_new()};
    g_cond_init(&record->changed);
    table->opened_us = MIN(table->opened_us, now_us);
    g_hash_table_insert(table->jobs, name, record);
    for (char **language = languages; *language; language++) {
        worker_list_use_language(table->workers, *language);
    }
    return record;
}

void job_table_close(JobTable *table, JobRecord *record)
{
    g_hash_table_remove(table->jobs, record->name);
}

static bool is_settled(const JobRecord *record)
{
    return record->result || record->failure;
}

JobRecord *job_table_find(const JobTable *table, const char *name)
{
    JobRecord *record = name ? g_hash_table_lookup(table->jobs, name) : NULL;
    return record && !is_settled(record) ? record : NULL;
}

static bool is_held_by(const JobRecord *record, const WorkerStatus *status)
{
    return record && g_strcmp0(record->holder, status->id) == 0;
}

void job_table_note_status(JobTable *table, WorkerStatus *status, gint64 now_us)
{
    size_t index = 0;
    json_t *name = NULL;
    json_array_foreach (status->jobs, index, name) {
        JobRecord *record = job_table_find(table, json_string_value(name));
        if (is_held_by(record, status)) {
            record->held_us = now_us;
        }
    }
    worker_list_note(table->workers, status, now_us);
}

static bool has_heard_all(const JobTable *table, gint64 now_us)
{
    return now_us - table->opened_us >= WORKER_STATUS_INTERVAL_MS * G_TIME_SPAN_MILLISECOND;
}

/* A worker that lacks a language gets the job only to say so, once it is clear that all do. */
static bool suits(const JobTable *table, const JobRecord *record, const WorkerStatus *status,
                  gint64 now_us)
{
    if (worker_list_is_able(status, record->languages, record->failed_at)) {
        return true;
    }
    if (!has_heard_all(table, now_us) || status->is_leaving) {
        return false;
    }
    return !worker_list_has_able(table->workers, record->languages, record->failed_at);
}

static void queue_again(JobRecord *record, gint64 when_us)
{
    g_clear_pointer(&record->holder, g_free);
    record->is_alone = false;
    record->queue_us = when_us;
    g_cond_signal(&record->changed);
}

bool job_table_claim(JobTable *table, JobRecord *record, WorkerStatus *status, gint64 now_us)
{
    job_table_note_status(table, status, now_us);
    if (!record || record->holder) {
        return false;
    }
    if (!suits(table, record, status, now_us)) {
        queue_again(record, now_us + PASSED_US);
        return false;
    }
    record->holder = g_strdup(status->id);
    record->held_us = now_us;
    record->claims++;
    return true;
}

bool job_table_note_alone(JobRecord *record, const char *worker)
{
    bool holds = g_strcmp0(record->holder, worker) == 0;
    record->is_alone = record->is_alone || holds;
    return holds;
}

/* A worker with a full disk fails faster than others succeed, and would spoil most of a batch. */
static bool deserves_another_try(const JobTable *table, JobRecord *record, const char *failed_at,
                                 gint64 now_us)
{
    g_ptr_array_add(record->failed_at, g_strdup(failed_at));
    if (record->failed_at->len >= MAX_FAILURES) {
        return false;
    }
    return !has_heard_all(table, now_us) ||
           worker_list_has_able(table->workers, record->languages, record->failed_at);
}

/* A worker that was given up on may yet be the first to finish, and its result is as good. */
bool job_table_add_part(JobTable *table, JobRecord *record, ResultPart part, gint64 now_us)
{
    size_t size = g_bytes_get_size(part.content);
    if (part.offset == 0) {
        g_free(record->sender);
        record->sender = g_strdup(part.sender);
        g_byte_array_set_size(record->parts, 0);
    }
    if (g_strcmp0(record->sender, part.sender) != 0 || part.offset != record->parts->len ||
        part.offset + size > MIN(part.total, JOB_TABLE_MAX_RESULT_BYTES)) {
        return false;
    }
    g_byte_array_append(record->parts, g_bytes_get_data(part.content, NULL), size);
    if (record->parts->len < part.total) {
        return true;
    }
    if (part.is_failure && deserves_another_try(table, record, part.sender, now_us)) {
        queue_again(record, now_us);
    } else {
        record->result = g_bytes_new(record->parts->data, record->parts->len);
        g_cond_signal(&record->changed);
    }
    return true;
}

static void review_held(const JobTable *table, JobRecord *record, gint64 now_us)
{
    const WorkerStatus *status = worker_list_find(table->workers, record->holder);
    /* Longer than a worker's silence, so that a death is not taken for a dropped job. */
    bool is_dropped = now_us - record->held_us > WORKER_LIST_SILENCE_US * 3 / 2;
    if (status && !status->is_leaving && !is_dropped) {
        return;
    }
    /* After one death, another counts only if no other job can have caused it. */
    if (!status && (record->deaths == 0 || record->is_alone)) {
        record->deaths++;
    }
    /* A worker that was told to stop has not lost touch. */
    if (status && status->is_leaving) {
        record->claims--;
    }
    queue_again(record, now_us);
    if (record->deaths >= JOB_TABLE_MAX_DEATHS) {
        job_table_fail(record, "three workers died while judging it, so it is given to no more");
    } else if (record->claims >= MAX_CLAIMS) {
        job_table_fail(record, "workers keep losing touch while judging it; check the network, and "
                               "that the server lets both sides use the bucket");
    }
}

void job_table_review(JobTable *table, bool is_offline, gint64 now_us)
{
    if (is_offline) {
        worker_list_reset_silence(table->workers, now_us);
    } else {
        worker_list_expire(table->workers, now_us);
    }
    GHashTableIter each;
    void *data = NULL;
    g_hash_table_iter_init(&each, table->jobs);
    while (g_hash_table_iter_next(&each, NULL, &data)) {
        JobRecord *record = data;
        if (is_offline) {
            record->held_us = now_us;
        } else if (record->holder && !is_settled(record)) {
            review_held(table, record, now_us);
        }
    }
}

void job_table_fail(JobRecord *record, const char *failure)
{
    if (!is_settled(record)) {
        record->failure = g_strdup(failure);
        g_cond_signal(&record->changed);
    }
}

void job_table_fail_all(JobTable *table, const char *failure)
{
    g_autoptr(GList) jobs = g_hash_table_get_values(table->jobs);
    for (const GList *record = jobs; record; record = record->next) {
        job_table_fail(record->data, failure);
    }
}
