#include "site/contest/scoreboard_cache.h"

enum { MANY_TEAMS = 100, MAX_BOARDS = 24 };

typedef struct {
    gint64 contest;
    ScoreboardKind kind;
    ScoreboardFormat format;
    unsigned users; /* it is not dropped while it has any */
    bool is_being_made;

    GBytes *text; /* NULL until it is first made */
    size_t team_count;
    guint64 position; /* among the changes, before it was read */
    unsigned stage;
    gint64 made_us;
} CachedBoard;

struct ScoreboardCache {
    GMutex lock; /* not held while a board is made */
    GCond made;
    GQueue boards; /* the last used first */
    GThreadPool *refresher;
};

static void refresh_in_background(void *board, void *site);

ScoreboardCache *scoreboard_cache_new(Site *site)
{
    ScoreboardCache *cache = g_new0(ScoreboardCache, 1);
    g_mutex_init(&cache->lock);
    g_cond_init(&cache->made);
    cache->refresher = g_thread_pool_new(refresh_in_background, site, 1, TRUE, NULL);
    return cache;
}

static void cached_board_free(void *data)
{
    g_bytes_unref(((CachedBoard *)data)->text);
    g_free(data);
}

void scoreboard_cache_free(ScoreboardCache *cache)
{
    g_thread_pool_free(cache->refresher, TRUE, TRUE);
    g_queue_clear_full(&cache->boards, cached_board_free);
    g_mutex_clear(&cache->lock);
    g_cond_clear(&cache->made);
    g_free(cache);
}

static CachedBoard *find_or_add(ScoreboardCache *cache, CachedBoard wanted)
{
    for (GList *link = cache->boards.head; link; link = link->next) {
        CachedBoard *board = link->data;
        if (board->contest == wanted.contest && board->kind == wanted.kind &&
            board->format == wanted.format) {
            g_queue_unlink(&cache->boards, link);
            g_queue_push_head_link(&cache->boards, link);
            return board;
        }
    }
    while (cache->boards.length >= MAX_BOARDS &&
           ((CachedBoard *)g_queue_peek_tail(&cache->boards))->users == 0) {
        cached_board_free(g_queue_pop_tail(&cache->boards));
    }
    g_queue_push_head(&cache->boards, g_memdup2(&wanted, sizeof wanted));
    return g_queue_peek_head(&cache->boards);
}

static bool is_good_enough(const CachedBoard *board, LastChanges last, unsigned stage)
{
    if (!board->text || board->position < last.all || board->stage < stage) {
        return false;
    }
    bool is_recent = g_get_monotonic_time() < board->made_us + SCOREBOARD_MAX_LAG_US;
    return board->position >= last.any || (board->team_count > MANY_TEAMS && is_recent);
}

static json_t *read_view(const Access *access, const CachedBoard *made, GError **error)
{
    if (made->format == SCOREBOARD_FOR_PAGES) {
        return scoreboard_view(access, made->kind, error);
    }
    g_autoptr(Scoreboard) board = scoreboard_read(access, made->kind, error);
    return board ? standings_rows(board->rules, &board->input, false) : NULL;
}

/* A request's own copy of the contest may be from before a change that is already announced. */
static void make(Site *site, CachedBoard *made, GError **error)
{
    made->made_us = g_get_monotonic_time();
    made->position = changes_position(site->changes);
    g_autoptr(Contest) contest = contest_read(site, made->contest, error);
    if (!contest) {
        return;
    }
    /* Looking through past contests must not slow a running one. */
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED =
        contest->clock.finalized_ms ? g_mutex_locker_new(&site->listing_lock) : NULL;
    Access access = {site, site_now_ms(), .contest = contest};
    json_auto_t *view = read_view(&access, made, error);
    if (!view) {
        return;
    }
    char *text = json_dumps(view, JSON_COMPACT | JSON_REAL_PRECISION(15));
    made->text = g_bytes_new_take(text, strlen(text));
    made->team_count = json_array_size(json_object_get(view, "rows") ?: view);
    made->stage = clock_stage(contest, access.now_ms);
}

/* For whoever has set `is_being_made` and counts as one of its users, which this undoes. */
static GBytes *refresh(Site *site, CachedBoard *board, GError **error)
{
    CachedBoard made = {.contest = board->contest, .kind = board->kind, .format = board->format};
    make(site, &made, error);
    ScoreboardCache *cache = site->scoreboard_cache;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&cache->lock);
    made.users = board->users - 1;
    g_bytes_unref(board->text);
    *board = made;
    g_cond_broadcast(&cache->made);
    return made.text ? g_bytes_ref(made.text) : NULL;
}

/* A failure leaves no text, so the next reader meets it too. */
static void refresh_in_background(void *board, void *site)
{
    g_autoptr(GError) error = NULL;
    g_bytes_unref(refresh(site, board, &error));
}

/* A board that lags is made again at half its allowed age, so that no reader need wait for that. */
static void refresh_if_due(ScoreboardCache *cache, CachedBoard *board, LastChanges last)
{
    bool is_due = g_get_monotonic_time() >= board->made_us + SCOREBOARD_MAX_LAG_US / 2;
    if (is_due && board->position < last.any && !board->is_being_made) {
        board->is_being_made = true;
        board->users++;
        g_thread_pool_push(cache->refresher, board, NULL);
    }
}

/* Either gives a text, or leaves the board for this thread to make. */
static GBytes *take_or_claim(ScoreboardCache *cache, const Access *access, CachedBoard *board)
{
    LastChanges last = changes_last(access->site->changes, board->contest);
    unsigned stage = clock_stage(access->contest, access->now_ms);
    while (!is_good_enough(board, last, stage)) {
        if (!board->is_being_made) {
            board->is_being_made = true;
            return NULL;
        }
        g_cond_wait(&cache->made, &cache->lock);
    }
    refresh_if_due(cache, board, last);
    board->users--;
    return g_bytes_ref(board->text);
}

GBytes *scoreboard_cache_text(const Access *access, ScoreboardKind kind, ScoreboardFormat format,
                              GError **error)
{
    if (access->contest->origin == ORIGIN_LIBRARY) {
        refusal_set(error, REFUSED_NOT_FOUND, "the library has no scoreboard");
        return NULL;
    }
    ScoreboardCache *cache = access->site->scoreboard_cache;
    CachedBoard wanted = {.contest = access->contest->key, .kind = kind, .format = format};
    g_mutex_lock(&cache->lock);
    CachedBoard *board = find_or_add(cache, wanted);
    board->users++;
    GBytes *text = take_or_claim(cache, access, board);
    g_mutex_unlock(&cache->lock);
    return text ?: refresh(access->site, board, error);
}
