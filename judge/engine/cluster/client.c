/* The engine's executor: it queues jobs, answers the workers, and waits. See cluster.h. */
#include "engine/cluster/cluster.h"

#include "base/terminal.h"
#include "engine/cluster/job_request.h"
#include "engine/cluster/job_table.h"
#include "engine/cluster/result.h"
#include "engine/cluster/shipment.h"
#include "engine/cluster/streams.h"
#include "engine/cluster/subjects.h"

#define QUEUE_AGAIN_US (3 * G_TIME_SPAN_SECOND)
/* Workers answer a roll call at once, and a restarted server is back within this. */
#define TELL_OF_TROUBLE_US G_TIME_SPAN_SECOND

typedef struct {
    Executor executor;
    Engine *engine;
    double wait_seconds;
    char *id;
    Bus *bus;
    Streams *streams;
    GThread *listeners[2];

    GMutex lock;
    JobTable desk;
    guint64 tickets_opened;
    unsigned width;
    gint64 untroubled_us; /* when there was last a worker within reach */
    char *trouble;        /* once the user has been told of it */
    char *failure;        /* while there is no point in waiting */
    bool is_over;         /* it was called off, or the server will not have it back */
} Client;

static void warn(const char *warning)
{
    terminal_message("warning", "%s", warning);
}

static void tell_of_trouble(Client *client, bool is_up)
{
    const char *url = client->bus->url;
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

static void review_trouble(Client *client, bool is_up, gint64 now_us)
{
    if (is_up && worker_list_workers(client->desk.roster) > 0) {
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
        job_table_fail_all(&client->desk, client->failure);
    }
}

/* One job more than each worker has slots is kept in the queue, so that none waits for work. */
static void review(Client *client, bool is_up)
{
    gint64 now_us = g_get_monotonic_time();
    job_table_review(&client->desk, !is_up, now_us);
    review_trouble(client, is_up, now_us);
    unsigned width =
        worker_list_slots(client->desk.roster) + worker_list_workers(client->desk.roster);
    if (width != client->width) {
        client->width = width;
        pool_set_width(client->engine->pool, width);
    }
}

static void give_up(Client *client, const char *failure)
{
    client->is_over = true;
    g_free(client->failure);
    client->failure = g_strdup(failure);
    job_table_fail_all(&client->desk, failure);
}

static char *hear_card(const char *subject G_GNUC_UNUSED, GBytes *body, void *context)
{
    Client *client = context;
    g_autoptr(WorkerStatus) card = body ? worker_status_read(body) : NULL;
    g_autoptr(GError) closed = NULL;
    bool is_up = bus_check_open(client->bus, &closed) && bus_is_up(client->bus);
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
    if (card) {
        job_table_note_card(&client->desk, g_steal_pointer(&card), g_get_monotonic_time());
    }
    review(client, is_up);
    return NULL;
}

static Cargo *find_cargo(Client *client, const char *name, const char *lot)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&client->lock);
    const Ticket *ticket = job_table_find(&client->desk, name);
    for (size_t index = 0; ticket && index < G_N_ELEMENTS(ticket->cargoes); index++) {
        if (cargo_holds(ticket->cargoes[index], lot)) {
            return g_hash_table_ref(ticket->cargoes[index]);
        }
    }
    return NULL;
}

static char *supply(Client *client, const char *name, const char *lot, guint64 chunk)
{
    g_autoptr(Cargo) cargo = find_cargo(client, name, lot);
    if (!cargo) {
        return g_strdup(REPLY_NO);
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) content = cargo_read(cargo, lot, chunk, &error);
    g_autofree char *key = lot_chunk_key(lot, chunk);
    bool is_put = content && streams_put_chunk(client->streams, key, content, &error);
    return g_strdup(is_put ? REPLY_YES : error->message);
}

static guint64 number_in(const char *word)
{
    return g_ascii_strtoull(word, NULL, 10);
}

static const char *answer_claim(JobTable *desk, Ticket *ticket, GBytes *body)
{
    WorkerStatus *card = worker_status_read(body);
    if (!card || !job_table_claim(desk, ticket, card, g_get_monotonic_time())) {
        return REPLY_NO;
    }
    return ticket->deaths > 0 ? REPLY_ALONE : REPLY_YES;
}

/* `words` are those of the subject, after the ticket's name. */
static char *answer(Client *client, const char *name, char **words, GBytes *body)
{
    guint count = g_strv_length(words);
    if (count == 3 && strcmp(words[0], "supply") == 0) {
        return supply(client, name, words[1], number_in(words[2]));
    }
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&client->lock);
    Ticket *ticket = job_table_find(&client->desk, name);
    if (count == 1 && strcmp(words[0], "claim") == 0) {
        return g_strdup(answer_claim(&client->desk, ticket, body));
    }
    bool agrees = false;
    bool is_failure = strcmp(words[0], "failure") == 0;
    if (ticket && count == 2 && strcmp(words[0], "alone") == 0) {
        agrees = job_table_note_alone(ticket, words[1]);
    } else if (ticket && count == 4 && (is_failure || strcmp(words[0], "result") == 0)) {
        ResultPart part = {words[1], is_failure, number_in(words[2]), number_in(words[3]), body};
        agrees = job_table_add_part(&client->desk, ticket, part, g_get_monotonic_time());
    }
    return g_strdup(agrees ? REPLY_YES : REPLY_NO);
}

/* The subscription sees to it that the subject has the client, a number, and more. */
static char *hear_request(const char *subject, GBytes *body, void *context)
{
    if (!subject) {
        return NULL;
    }
    g_auto(GStrv) words = g_strsplit(subject + strlen(SUBJECT_TICKETS), ".", -1);
    g_autofree char *name = g_strjoin(".", words[0], words[1], NULL);
    return answer(context, name, words + 2, body);
}

static Ticket *open_ticket(Client *client, const Shipment *shipment, const Submission *submission,
                           Cargo *cargo)
{
    g_autoptr(GStrvBuilder) languages = g_strv_builder_new();
    g_strv_builder_add(languages, submission->language->id);
    g_strv_builder_addv(languages, (const char **)shipment->languages);
    char *name = g_strdup_printf("%s.%" G_GUINT64_FORMAT, client->id, ++client->tickets_opened);
    Ticket *ticket = job_table_open(&client->desk, name, g_strv_builder_end(languages),
                                    shipment->cargo, cargo, g_get_monotonic_time());
    if (client->failure) {
        job_table_fail(ticket, client->failure);
    }
    return ticket;
}

/* Called and returns with the lock held. A job that is still waiting may be one that was lost. */
static void wait_until_settled(Client *client, Ticket *ticket, GBytes *job)
{
    for (bool is_overdue = false; !ticket->result && !ticket->failure;) {
        gint64 now_us = g_get_monotonic_time();
        gint64 due_us = ticket->queue_us;
        if (ticket->holder) {
            g_cond_wait(&ticket->changed, &client->lock);
        } else if (now_us < due_us) {
            is_overdue = !g_cond_wait_until(&ticket->changed, &client->lock, due_us);
        } else {
            g_autoptr(GError) error = NULL;
            ticket->queue_us = now_us + QUEUE_AGAIN_US;
            g_mutex_unlock(&client->lock);
            if (is_overdue) {
                streams_repair(client->streams);
            }
            bool is_queued = streams_queue_job(client->streams, job, &error);
            g_mutex_lock(&client->lock);
            if (!is_queued) {
                job_table_fail(ticket, error->message);
            }
        }
    }
}

static GBytes *get_result(Client *client, const Shipment *shipment, const Submission *submission,
                          const char *name, JobOptions options, GError **error)
{
    g_autoptr(Cargo) cargo = cargo_new();
    json_t *commission = job_request_pack(submission, name, options, cargo);
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&client->lock);
    Ticket *ticket = open_ticket(client, shipment, submission, cargo);
    g_autoptr(GBytes) job =
        fields_to_bytes(json_pack("{ss ss so}", "ticket", ticket->name, "problem",
                                  shipment->manifest, "commission", commission));
    wait_until_settled(client, ticket, job);
    GBytes *result = g_steal_pointer(&ticket->result);
    if (!result) {
        error_system(error, "%s", ticket->failure);
    }
    job_table_close(&client->desk, ticket);
    return result;
}

static Verdict *judge(Executor *executor, const Problem *problem, const Submission *submission,
                      const char *name, JobOptions options, GError **error)
{
    Client *client = (Client *)executor;
    const Shipment *shipment = shipment_of(problem, error);
    if (!shipment) {
        (*error)->code = JUDGE_ERROR_SYSTEM; /* the problem was fine when it was prepared */
        return NULL;
    }
    g_autoptr(GBytes) result = get_result(client, shipment, submission, name, options, error);
    return result ? result_unpack(result, problem, name, client->engine->languages, error) : NULL;
}

static void call_off(Executor *executor)
{
    Client *client = (Client *)executor;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&client->lock);
    give_up(client, "judging was called off");
}

static unsigned describe(Executor *executor, char **trouble)
{
    Client *client = (Client *)executor;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&client->lock);
    *trouble = g_strdup(client->trouble);
    return worker_list_slots(client->desk.roster);
}

static void client_free(Executor *executor)
{
    Client *client = (Client *)executor;
    call_off(executor);
    bus_close(client->bus);
    for (size_t index = 0; index < G_N_ELEMENTS(client->listeners) && client->engine; index++) {
        g_thread_join(client->listeners[index]);
    }
    streams_free(client->streams);
    bus_free(client->bus);
    job_table_clear(&client->desk);
    g_mutex_clear(&client->lock);
    g_free(client->id);
    g_free(client->trouble);
    g_free(client->failure);
    g_free(client);
}

static void start(Executor *executor, Engine *engine)
{
    Client *client = (Client *)executor;
    g_autofree char *own = g_strconcat(SUBJECT_TICKETS, client->id, ".*.>", NULL);
    client->engine = engine;
    client->untroubled_us = g_get_monotonic_time();
    engine->executor = executor;
    pool_set_width(engine->pool, 0);
    client->listeners[0] = bus_listen(client->bus, SUBJECT_CARDS, hear_card, client);
    client->listeners[1] = bus_listen(client->bus, own, hear_request, client);
    bus_tell(client->bus, SUBJECT_ROLL_CALL, NULL);
}

Executor *cluster_connect(const char *url, double wait_seconds, const Languages *languages,
                          GError **error)
{
    g_autoptr(Bus) bus = bus_connect(url, error);
    Streams *streams = bus ? streams_open(bus, error) : NULL;
    if (!streams) {
        return NULL;
    }
    Client *client = g_new(Client, 1);
    const char *name = bus->url;
    *client = (Client){{name, start, judge, call_off, describe, client_free},
                       .wait_seconds = wait_seconds,
                       .id = g_uuid_string_random(),
                       .bus = g_steal_pointer(&bus),
                       .streams = streams};
    g_mutex_init(&client->lock);
    job_table_init(&client->desk, languages, warn);
    return &client->executor;
}
