#include "cluster/desk.h"

enum { MAX_CLAIMS = 10 };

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
    g_free(ticket->sender);
    g_clear_pointer(&ticket->parts, g_byte_array_unref);
    g_free(ticket);
}

void desk_init(Desk *desk, RosterWarn *warn)
{
    *desk =
        (Desk){roster_new(warn), g_hash_table_new_full(g_str_hash, g_str_equal, NULL, ticket_free)};
}

void desk_clear(Desk *desk)
{
    roster_free(desk->roster);
    g_hash_table_unref(desk->tickets);
}

Ticket *desk_open(Desk *desk, char *name, GStrv languages, Cargo *problem, Cargo *submission,
                  gint64 now_us)
{
    Ticket *ticket = g_new(Ticket, 1);
    *ticket = (Ticket){name,
                       languages,
                       {g_hash_table_ref(problem), g_hash_table_ref(submission)},
                       .queue_us = now_us,
                       .opened_us = now_us};
    g_cond_init(&ticket->changed);
    g_hash_table_insert(desk->tickets, name, ticket);
    for (char **language = languages; *language; language++) {
        roster_use_language(desk->roster, *language);
    }
    return ticket;
}

void desk_close(Desk *desk, Ticket *ticket)
{
    g_hash_table_remove(desk->tickets, ticket->name);
}

static bool is_settled(const Ticket *ticket)
{
    return ticket->result || ticket->failure;
}

Ticket *desk_find(const Desk *desk, const char *name)
{
    Ticket *ticket = name ? g_hash_table_lookup(desk->tickets, name) : NULL;
    return ticket && !is_settled(ticket) ? ticket : NULL;
}

static bool is_held_by(const Ticket *ticket, const Card *card)
{
    return ticket && g_strcmp0(ticket->holder, card->id) == 0;
}

void desk_note_card(Desk *desk, Card *card, gint64 now_us)
{
    size_t index = 0;
    json_t *name = NULL;
    json_array_foreach (card->tickets, index, name) {
        Ticket *ticket = desk_find(desk, json_string_value(name));
        if (is_held_by(ticket, card)) {
            ticket->held_us = now_us;
        }
    }
    roster_note(desk->roster, card, now_us);
}

static gboolean is_suspect_at(void *name G_GNUC_UNUSED, void *data, void *card)
{
    const Ticket *ticket = data;
    return ticket->deaths > 0 && !is_settled(ticket) && is_held_by(ticket, card);
}

/*
 * A job that was there when a worker died gets no more company, so that the innocent do not share
 * its fate. A worker that lacks a language gets the job only to say so, if none has it.
 */
static bool suits(const Desk *desk, const Ticket *ticket, Card *card, gint64 now_us)
{
    bool has_heard_all = now_us - ticket->opened_us > CARD_INTERVAL_MS * G_TIME_SPAN_MILLISECOND;
    return !g_hash_table_find(desk->tickets, is_suspect_at, card) &&
           (roster_card_has_all(card, ticket->languages) ||
            (has_heard_all && !roster_anyone_has_all(desk->roster, ticket->languages)));
}

static void queue_again(Ticket *ticket, gint64 when_us)
{
    g_clear_pointer(&ticket->holder, g_free);
    ticket->queue_us = when_us;
    g_cond_signal(&ticket->changed);
}

bool desk_claim(Desk *desk, Ticket *ticket, Card *card, gint64 now_us)
{
    desk_note_card(desk, card, now_us);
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

/* A worker that was given up on may yet be the first to finish, and its result is as good. */
bool desk_add_part(Ticket *ticket, const char *sender, guint64 offset, guint64 total, GBytes *part)
{
    size_t size = g_bytes_get_size(part);
    if (offset == 0) {
        g_free(ticket->sender);
        g_clear_pointer(&ticket->parts, g_byte_array_unref);
        ticket->sender = g_strdup(sender);
        ticket->parts = g_byte_array_new();
    }
    if (g_strcmp0(ticket->sender, sender) != 0 || offset != ticket->parts->len ||
        offset + size > MIN(total, DESK_MAX_RESULT_BYTES)) {
        return false;
    }
    g_byte_array_append(ticket->parts, g_bytes_get_data(part, NULL), size);
    if (ticket->parts->len == total) {
        ticket->result = g_byte_array_free_to_bytes(g_steal_pointer(&ticket->parts));
        g_cond_signal(&ticket->changed);
    }
    return true;
}

static void review_held(const Desk *desk, Ticket *ticket, gint64 now_us)
{
    const Card *card = roster_find(desk->roster, ticket->holder);
    /* Longer than a worker's silence, so that a death is not taken for a dropped job. */
    bool is_dropped = now_us - ticket->held_us > ROSTER_SILENCE_US * 3 / 2;
    if (card && !card->is_leaving && !is_dropped) {
        return;
    }
    ticket->deaths += !card;
    ticket->claims -= card && card->is_leaving;
    queue_again(ticket, now_us);
    if (ticket->deaths >= DESK_MAX_DEATHS) {
        desk_fail(ticket, "three workers died while judging it, so it is given to no more");
    } else if (ticket->claims >= MAX_CLAIMS) {
        desk_fail(ticket, "workers keep losing touch while judging it; check the network, and "
                          "that the server lets both sides use the bucket");
    }
}

void desk_review(Desk *desk, bool is_deaf, gint64 now_us)
{
    (is_deaf ? roster_excuse : roster_expire)(desk->roster, now_us);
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

void desk_fail(Ticket *ticket, const char *failure)
{
    if (!is_settled(ticket)) {
        ticket->failure = g_strdup(failure);
        g_cond_signal(&ticket->changed);
    }
}

void desk_fail_all(Desk *desk, const char *failure)
{
    g_autoptr(GList) tickets = g_hash_table_get_values(desk->tickets);
    for (const GList *ticket = tickets; ticket; ticket = ticket->next) {
        desk_fail(ticket->data, failure);
    }
}
