#include "engine/cluster/job_table.h"

enum { MAX_CLAIMS = 10, MAX_FAILURES = 3 };

/* How long a job that one worker was denied waits for another. */
#define PASSED_US (100 * G_TIME_SPAN_MILLISECOND)

static void ticket_free(void *data)
{
    Ticket *ticket = data;
    g_free(ticket->name);
    g_strfreev(ticket->languages);
    g_hash_table_unref(ticket->cargoes[0]);
    g_hash_table_unref(ticket->cargoes[1]);
    g_cond_clear(&ticket->changed);
    g_bytes_unref(ticket->result);
    g_free(ticket->failure);
    g_free(ticket->holder);
    g_ptr_array_unref(ticket->failed_at);
    g_free(ticket->sender);
    g_byte_array_unref(ticket->parts);
    g_free(ticket);
}

void job_table_init(JobTable *desk, const Languages *languages, WorkerListWarn *warn)
{
    *desk =
        (JobTable){worker_list_new(languages, warn),
                   g_hash_table_new_full(g_str_hash, g_str_equal, NULL, ticket_free), G_MAXINT64};
}

void job_table_clear(JobTable *desk)
{
    worker_list_free(desk->roster);
    g_hash_table_unref(desk->tickets);
}

Ticket *job_table_open(JobTable *desk, char *name, GStrv languages, Cargo *problem,
                       Cargo *submission, gint64 now_us)
{
    Ticket *ticket = g_new(Ticket, 1);
    *ticket = (Ticket){name,
                       languages,
                       {g_hash_table_ref(problem), g_hash_table_ref(submission)},
                       .queue_us = now_us,
                       .failed_at = g_ptr_array_new_with_free_func(g_free),
                       .parts = g_byte_array_new()};
    g_cond_init(&ticket->changed);
    desk->opened_us = MIN(desk->opened_us, now_us);
    g_hash_table_insert(desk->tickets, name, ticket);
    for (char **language = languages; *language; language++) {
        worker_list_use_language(desk->roster, *language);
    }
    return ticket;
}

void job_table_close(JobTable *desk, Ticket *ticket)
{
    g_hash_table_remove(desk->tickets, ticket->name);
}

static bool is_settled(const Ticket *ticket)
{
    return ticket->result || ticket->failure;
}

Ticket *job_table_find(const JobTable *desk, const char *name)
{
    Ticket *ticket = name ? g_hash_table_lookup(desk->tickets, name) : NULL;
    return ticket && !is_settled(ticket) ? ticket : NULL;
}

static bool is_held_by(const Ticket *ticket, const WorkerStatus *card)
{
    return ticket && g_strcmp0(ticket->holder, card->id) == 0;
}

void job_table_note_card(JobTable *desk, WorkerStatus *card, gint64 now_us)
{
    size_t index = 0;
    json_t *name = NULL;
    json_array_foreach (card->tickets, index, name) {
        Ticket *ticket = job_table_find(desk, json_string_value(name));
        if (is_held_by(ticket, card)) {
            ticket->held_us = now_us;
        }
    }
    worker_list_note(desk->roster, card, now_us);
}

static bool has_heard_all(const JobTable *desk, gint64 now_us)
{
    return now_us - desk->opened_us >= WORKER_STATUS_INTERVAL_MS * G_TIME_SPAN_MILLISECOND;
}

/* A worker that lacks a language gets the job only to say so, once it is clear that all do. */
static bool suits(const JobTable *desk, const Ticket *ticket, const WorkerStatus *card,
                  gint64 now_us)
{
    return worker_list_is_able(card, ticket->languages, ticket->failed_at) ||
           (has_heard_all(desk, now_us) && !card->is_leaving &&
            !worker_list_has_able(desk->roster, ticket->languages, ticket->failed_at));
}

static void queue_again(Ticket *ticket, gint64 when_us)
{
    g_clear_pointer(&ticket->holder, g_free);
    ticket->is_alone = false;
    ticket->queue_us = when_us;
    g_cond_signal(&ticket->changed);
}

bool job_table_claim(JobTable *desk, Ticket *ticket, WorkerStatus *card, gint64 now_us)
{
    job_table_note_card(desk, card, now_us);
    if (!ticket || ticket->holder) {
        return false;
    }
    if (!suits(desk, ticket, card, now_us)) {
        queue_again(ticket, now_us + PASSED_US);
        return false;
    }
    ticket->holder = g_strdup(card->id);
    ticket->held_us = now_us;
    ticket->claims++;
    return true;
}

bool job_table_note_alone(Ticket *ticket, const char *worker)
{
    bool holds = g_strcmp0(ticket->holder, worker) == 0;
    ticket->is_alone = ticket->is_alone || holds;
    return holds;
}

/* A worker with a full disk fails faster than others succeed, and would spoil most of a batch. */
static bool deserves_another_try(const JobTable *desk, Ticket *ticket, const char *failed_at,
                                 gint64 now_us)
{
    g_ptr_array_add(ticket->failed_at, g_strdup(failed_at));
    return ticket->failed_at->len < MAX_FAILURES &&
           (!has_heard_all(desk, now_us) ||
            worker_list_has_able(desk->roster, ticket->languages, ticket->failed_at));
}

/* A worker that was given up on may yet be the first to finish, and its result is as good. */
bool job_table_add_part(JobTable *desk, Ticket *ticket, ResultPart part, gint64 now_us)
{
    size_t size = g_bytes_get_size(part.content);
    if (part.offset == 0) {
        g_free(ticket->sender);
        ticket->sender = g_strdup(part.sender);
        g_byte_array_set_size(ticket->parts, 0);
    }
    if (g_strcmp0(ticket->sender, part.sender) != 0 || part.offset != ticket->parts->len ||
        part.offset + size > MIN(part.total, JOB_TABLE_MAX_RESULT_BYTES)) {
        return false;
    }
    g_byte_array_append(ticket->parts, g_bytes_get_data(part.content, NULL), size);
    if (ticket->parts->len < part.total) {
        return true;
    }
    if (part.is_failure && deserves_another_try(desk, ticket, part.sender, now_us)) {
        queue_again(ticket, now_us);
    } else {
        ticket->result = g_bytes_new(ticket->parts->data, ticket->parts->len);
        g_cond_signal(&ticket->changed);
    }
    return true;
}

static void review_held(const JobTable *desk, Ticket *ticket, gint64 now_us)
{
    const WorkerStatus *card = worker_list_find(desk->roster, ticket->holder);
    /* Longer than a worker's silence, so that a death is not taken for a dropped job. */
    bool is_dropped = now_us - ticket->held_us > WORKER_LIST_SILENCE_US * 3 / 2;
    if (card && !card->is_leaving && !is_dropped) {
        return;
    }
    ticket->deaths += !card && (ticket->deaths == 0 || ticket->is_alone);
    ticket->claims -= card && card->is_leaving;
    queue_again(ticket, now_us);
    if (ticket->deaths >= JOB_TABLE_MAX_DEATHS) {
        job_table_fail(ticket, "three workers died while judging it, so it is given to no more");
    } else if (ticket->claims >= MAX_CLAIMS) {
        job_table_fail(ticket, "workers keep losing touch while judging it; check the network, and "
                               "that the server lets both sides use the bucket");
    }
}

void job_table_review(JobTable *desk, bool is_deaf, gint64 now_us)
{
    (is_deaf ? worker_list_excuse : worker_list_expire)(desk->roster, now_us);
    GHashTableIter each;
    void *data = NULL;
    g_hash_table_iter_init(&each, desk->tickets);
    while (g_hash_table_iter_next(&each, NULL, &data)) {
        Ticket *ticket = data;
        if (is_deaf) {
            ticket->held_us = now_us;
        } else if (ticket->holder && !is_settled(ticket)) {
            review_held(desk, ticket, now_us);
        }
    }
}

void job_table_fail(Ticket *ticket, const char *failure)
{
    if (!is_settled(ticket)) {
        ticket->failure = g_strdup(failure);
        g_cond_signal(&ticket->changed);
    }
}

void job_table_fail_all(JobTable *desk, const char *failure)
{
    g_autoptr(GList) tickets = g_hash_table_get_values(desk->tickets);
    for (const GList *ticket = tickets; ticket; ticket = ticket->next) {
        job_table_fail(ticket->data, failure);
    }
}
