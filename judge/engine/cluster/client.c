/* The engine's executor: it queues jobs, answers the workers, and waits. See cluster.h. */
#include "engine/cluster/cluster.h"

#include "base/terminal.h"
#include "engine/cluster/file_transfer.h"
#include "engine/cluster/jetstream.h"
#include "engine/cluster/job_request.h"
#include "engine/cluster/job_table.h"
#include "engine/cluster/subjects.h"
#include "engine/verdict_codec.h"
#include "language/compile/script.h"

/* A worker that is up answers a request for its status within this, as a rule. */
#define STATUS_REPLY_US (200 * G_TIME_SPAN_MILLISECOND)
#define QUEUE_AGAIN_US (3 * G_TIME_SPAN_SECOND)
/*
 * Workers send their status as soon as they are asked, and a restarted server is back within
 * this.
 */
#define TELL_OF_TROUBLE_US G_TIME_SPAN_SECOND

typedef struct {
    Executor executor;
    Engine *engine;
    gint64 started_us;
    double wait_seconds;
    char *id;
    Connection *connection;
    JetStream *jetstream;
    GThread *listeners[2];

    GMutex lock;
    JobTable table;
    guint64 jobs_opened;
    unsigned width;
    gint64 untroubled_us; /* when there was last a worker within reach */
    char *trouble;        /* once the user has been told of it */
    char *failure;        /* while there is no point in waiting */
    bool is_over;         /* it was called off, or the server will not have it back */
} ClusterClient;

static void warn(const char *warning)
{
    terminal_message("warning", "%s", warning);
}

static void tell_of_trouble(ClusterClient *client, bool is_up)
{
    const char *url = client->connection->url;
    client->trouble =
        is_up ? g_strdup_printf("no worker is at %s; start one with `judge worker --cluster %s`",
                                url, url)
              : g_strdup_printf("the server at %s cannot be reached", url);
    if (isfinite(client->wait_seconds)) {
        terminal_message("warning", "%s; waiting up to %.10g s", client->trouble,
                         client->wait_seconds);
    } else {
        terminal_message("warning", "%s; submissions wait", client->trouble);
    }
}

static void review_trouble(ClusterClient *client, bool is_up, gint64 now_us)
{
    if (is_up && worker_list_workers(client->table.workers) > 0) {
        if (client->trouble) {
            terminal_message("note", "there is a worker now; judging goes on");
        }
        g_clear_pointer(&client->trouble, g_free);
        g_clear_pointer(&client->failure, g_free);
        client->untroubled_us = now_us;
    } else if (!client->trouble && now_us - client->untroubled_us > TELL_OF_TROUBLE_US) {
        tell_of_trouble(client, is_up);
    } else if (client->trouble && !client->failure &&
               (double)(now_us - client->untroubled_us) > client->wait_seconds * G_USEC_PER_SEC) {
        client->failure = g_strdup(client->trouble);
        job_table_fail_all(&client->table, client->failure);
    }
}

/* One job more than each worker has slots is kept in the queue, so that none waits for work. */
static void review(ClusterClient *client, bool is_up)
{
    gint64 now_us = g_get_monotonic_time();
    job_table_review(&client->table, !is_up, now_us);
    review_trouble(client, is_up, now_us);
    unsigned width =
        worker_list_slots(client->table.workers) + worker_list_workers(client->table.workers);
    if (width != client->width) {
        client->width = width;
        pool_set_width(client->engine->pool, width);
    }
}

static void give_up(ClusterClient *client, const char *failure)
{
    client->is_over = true;
    g_free(client->failure);
    client->failure = g_strdup(failure);
    job_table_fail_all(&client->table, failure);
}

static char *hear_status(const char *subject G_GNUC_UNUSED, GBytes *body, void *context)
{
    ClusterClient *client = context;
    g_autoptr(WorkerStatus) status = body ? worker_status_read(body) : NULL;
    g_autoptr(GError) closed = NULL;
    bool is_up =
        connection_check_open(client->connection, &closed) && connection_is_up(client->connection);
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&client->lock);
    if (closed && !client->is_over) {
        terminal_message("error", "%s", closed->message);
        g_free(client->trouble);
        client->trouble = g_strdup(closed->message);
        give_up(client, closed->message);
    }
    if (client->is_over) {
        return NULL;
    }
    if (status) {
        job_table_note_status(&client->table, g_steal_pointer(&status), g_get_monotonic_time());
    }
    review(client, is_up);
    return NULL;
}

/* Nothing is sent but the files of a job that is still open. */
static Blob *find_blob(ClusterClient *client, const char *job_id, const char *name)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&client->lock);
    const JobRecord *record = job_table_find(&client->table, job_id);
    if (!record) {
        return NULL;
    }
    Blob *blob =
        blob_set_find(record->problem_blobs, name) ?: blob_set_find(record->submission_blobs, name);
    return blob ? blob_ref(blob) : NULL;
}

static char *supply(ClusterClient *client, const char *job_id, const char *name, guint64 chunk)
{
    g_autoptr(Blob) blob = find_blob(client, job_id, name);
    if (!blob) {
        return g_strdup(REPLY_NO);
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) content = file_transfer_read_chunk(blob, chunk);
    g_autofree char *key = file_transfer_chunk_key(name, chunk);
    bool is_put = jetstream_put_chunk(client->jetstream, key, content, &error);
    return g_strdup(is_put ? REPLY_YES : error->message);
}

static guint64 number_in(const char *word)
{
    return g_ascii_strtoull(word, NULL, 10);
}

static const char *answer_claim(JobTable *table, JobRecord *record, GBytes *body)
{
    WorkerStatus *status = worker_status_read(body);
    if (!status || !job_table_claim(table, record, status, g_get_monotonic_time())) {
        return REPLY_NO;
    }
    return record->deaths > 0 ? REPLY_ALONE : REPLY_YES;
}

/* `words` are those of the subject, after the job's id. */
static char *answer(ClusterClient *client, const char *name, char **words, GBytes *body)
{
    guint count = g_strv_length(words);
    if (count == 3 && strcmp(words[0], "supply") == 0) {
        return supply(client, name, words[1], number_in(words[2]));
    }
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&client->lock);
    JobRecord *record = job_table_find(&client->table, name);
    if (count == 1 && strcmp(words[0], "claim") == 0) {
        return g_strdup(answer_claim(&client->table, record, body));
    }
    bool agrees = false;
    bool is_failure = strcmp(words[0], "failure") == 0;
    if (record && count == 2 && strcmp(words[0], "alone") == 0) {
        agrees = job_table_note_alone(record, words[1]);
    } else if (record && count == 4 && (is_failure || strcmp(words[0], "result") == 0)) {
        ResultPart part = {words[1], is_failure, number_in(words[2]), number_in(words[3]), body};
        agrees = job_table_add_part(&client->table, record, part, g_get_monotonic_time());
    }
    return g_strdup(agrees ? REPLY_YES : REPLY_NO);
}

/* The subscription sees to it that the subject has the client, a number, and more. */
static char *hear_request(const char *subject, GBytes *body, void *context)
{
    if (!subject) {
        return NULL;
    }
    g_auto(GStrv) words = g_strsplit(subject + strlen(SUBJECT_JOB_REQUESTS), ".", -1);
    g_autofree char *name = g_strjoin(".", words[0], words[1], NULL);
    return answer(context, name, words + 2, body);
}

/* The submission's, and those of the problem's own programs. */
static GStrv list_languages(const Problem *problem, const Submission *submission)
{
    g_autoptr(GStrvBuilder) languages = g_strv_builder_new();
    g_autoptr(GPtrArray) tools = problem_judging_tools(problem);
    g_strv_builder_add(languages, submission->language->id);
    for (size_t index = 0; index < tools->len; index++) {
        const Tool *tool = tools->pdata[index];
        if (!script_recognises(tool->files)) {
            g_strv_builder_add(languages, tool->program->language->id);
        }
    }
    return g_strv_builder_end(languages);
}

static JobRecord *open_record(ClusterClient *client, const Problem *problem,
                              const Submission *submission, BlobSet *submission_blobs)
{
    char *name = g_strdup_printf("%s.%" G_GUINT64_FORMAT, client->id, ++client->jobs_opened);
    JobRecord *record =
        job_table_open(&client->table, name, list_languages(problem, submission),
                       problem->snapshot.blobs, submission_blobs, g_get_monotonic_time());
    if (client->failure) {
        job_table_fail(record, client->failure);
    }
    return record;
}

/* Called and returns with the lock held. A job that is still waiting may be one that was lost. */
static void wait_until_settled(ClusterClient *client, JobRecord *record, GBytes *job)
{
    for (bool is_overdue = false; !record->result && !record->failure;) {
        gint64 now_us = g_get_monotonic_time();
        gint64 due_us = record->queue_us;
        if (record->holder) {
            g_cond_wait(&record->changed, &client->lock);
        } else if (now_us < due_us) {
            is_overdue = !g_cond_wait_until(&record->changed, &client->lock, due_us);
        } else {
            g_autoptr(GError) error = NULL;
            record->queue_us = now_us + QUEUE_AGAIN_US;
            g_mutex_unlock(&client->lock);
            if (is_overdue) {
                jetstream_repair(client->jetstream);
            }
            bool is_queued = jetstream_queue_job(client->jetstream, job, &error);
            g_mutex_lock(&client->lock);
            if (!is_queued) {
                job_table_fail(record, error->message);
            }
        }
    }
}

static GBytes *get_result(ClusterClient *client, const Problem *problem,
                          const Submission *submission, const char *name, JobOptions options,
                          GError **error)
{
    g_autoptr(BlobSet) blobs = blob_set_new();
    json_t *request = job_request_encode(problem, submission, name, options, blobs);
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&client->lock);
    JobRecord *record = open_record(client, problem, submission, blobs);
    json_object_set_new(request, "ticket", json_string(record->name));
    g_autoptr(GBytes) job = json_to_bytes(request);
    wait_until_settled(client, record, job);
    GBytes *result = g_steal_pointer(&record->result);
    if (!result) {
        error_system(error, "%s", record->failure);
    }
    job_table_close(&client->table, record);
    return result;
}

static Verdict *judge(Executor *executor, const Problem *problem, const Submission *submission,
                      const char *name, JobOptions options, GError **error)
{
    ClusterClient *client = (ClusterClient *)executor;
    g_autoptr(GBytes) text = get_result(client, problem, submission, name, options, error);
    if (!text) {
        return NULL;
    }
    json_auto_t *result = json_from_bytes(text);
    g_autofree char *failure = struct_decode_text(json_object_get(result, "failure"));
    if (failure) {
        error_system(error, "%s", failure);
        return NULL;
    }
    return verdict_decode(result, problem, name, client->engine->languages, error);
}

static void cancel_jobs(Executor *executor)
{
    ClusterClient *client = (ClusterClient *)executor;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&client->lock);
    give_up(client, "judging was called off");
}

static unsigned report_capacity(Executor *executor, char **trouble)
{
    ClusterClient *client = (ClusterClient *)executor;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&client->lock);
    *trouble = g_strdup(client->trouble);
    return worker_list_slots(client->table.workers);
}

/*
 * Whether the workers that are up have had time to answer, and one has or none is to be
 * expected.
 */
static bool has_heard_workers(ClusterClient *client)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&client->lock);
    gint64 waited_us = g_get_monotonic_time() - client->started_us;
    if (client->failure || (double)waited_us > client->wait_seconds * G_USEC_PER_SEC) {
        return true;
    }
    return waited_us > STATUS_REPLY_US && worker_list_workers(client->table.workers) > 0;
}

static char *describe_toolchain(Executor *executor, const Language *language)
{
    ClusterClient *client = (ClusterClient *)executor;
    while (!has_heard_workers(client)) {
        g_usleep(STATUS_REPLY_US / 10);
    }
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&client->lock);
    return worker_list_describe_toolchain(client->table.workers, language->id);
}

static void client_free(Executor *executor)
{
    ClusterClient *client = (ClusterClient *)executor;
    cancel_jobs(executor);
    connection_close(client->connection);
    for (size_t index = 0; index < G_N_ELEMENTS(client->listeners) && client->engine; index++) {
        g_thread_join(client->listeners[index]);
    }
    jetstream_free(client->jetstream);
    connection_free(client->connection);
    job_table_clear(&client->table);
    g_mutex_clear(&client->lock);
    g_free(client->id);
    g_free(client->trouble);
    g_free(client->failure);
    g_free(client);
}

static void start(Executor *executor, Engine *engine)
{
    ClusterClient *client = (ClusterClient *)executor;
    g_autofree char *own = g_strconcat(SUBJECT_JOB_REQUESTS, client->id, ".*.>", NULL);
    client->engine = engine;
    client->started_us = client->untroubled_us = g_get_monotonic_time();
    engine->executor = executor;
    pool_set_width(engine->pool, 0);
    client->listeners[0] =
        connection_listen(client->connection, SUBJECT_STATUS, hear_status, client);
    client->listeners[1] = connection_listen(client->connection, own, hear_request, client);
    connection_tell(client->connection, SUBJECT_STATUS_REQUEST, NULL);
}

Executor *cluster_connect(const char *url, double wait_seconds, const Languages *languages,
                          GError **error)
{
    g_autoptr(Connection) connection = connection_connect(url, error);
    JetStream *jetstream = connection ? jetstream_open(connection, error) : NULL;
    if (!jetstream) {
        return NULL;
    }
    ClusterClient *client = g_new(ClusterClient, 1);
    const char *name = connection->url;
    *client = (ClusterClient){
        {name, start, judge, cancel_jobs, report_capacity, describe_toolchain, client_free},
        .wait_seconds = wait_seconds,
        .id = g_uuid_string_random(),
        .connection = g_steal_pointer(&connection),
        .jetstream = jetstream};
    g_mutex_init(&client->lock);
    job_table_init(&client->table, languages, warn);
    return &client->executor;
}
