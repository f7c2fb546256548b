#include "site/changes.h"

enum {
    /* More than rejudging a large contest makes. */
    KEPT_CHANGES = 128 * 1024,
    /* Teams share this many condition variables, so that a team's change wakes few other teams. */
    TEAM_GROUPS = 128,
};

typedef struct {
    GCond changed;
    guint64 position; /* just past the last change for it */
} TeamGroup;

struct Changes {
    GMutex lock;
    GCond changed;
    TeamGroup groups[TEAM_GROUPS];
    bool is_stopped;
    guint64 position;
    Change *kept;     /* a ring */
    GHashTable *last; /* a contest's key, or 0 -> LastChanges */
};

Changes *changes_new(void)
{
    Changes *changes = g_new0(Changes, 1);
    g_mutex_init(&changes->lock);
    g_cond_init(&changes->changed);
    for (size_t index = 0; index < TEAM_GROUPS; index++) {
        g_cond_init(&changes->groups[index].changed);
    }
    changes->kept = g_new(Change, KEPT_CHANGES);
    changes->last = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    return changes;
}

void changes_free(Changes *changes)
{
    g_mutex_clear(&changes->lock);
    g_cond_clear(&changes->changed);
    for (size_t index = 0; index < TEAM_GROUPS; index++) {
        g_cond_clear(&changes->groups[index].changed);
    }
    g_free(changes->kept);
    g_hash_table_unref(changes->last);
    g_free(changes);
}

static void wake_group(Changes *changes, size_t index)
{
    changes->groups[index].position = changes->position;
    g_cond_broadcast(&changes->groups[index].changed);
}

static void wake_all_groups(Changes *changes)
{
    for (size_t index = 0; index < TEAM_GROUPS; index++) {
        wake_group(changes, index);
    }
}

static LastChanges *find_last(Changes *changes, gint64 contest)
{
    LastChanges *last = g_hash_table_lookup(changes->last, GSIZE_TO_POINTER(contest));
    if (!last) {
        last = g_new0(LastChanges, 1);
        g_hash_table_insert(changes->last, GSIZE_TO_POINTER(contest), last);
    }
    return last;
}

void changes_add(Changes *changes, Change change)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&changes->lock);
    changes->kept[changes->position++ % KEPT_CHANGES] = change;
    LastChanges *last = find_last(changes, change.contest);
    last->any = changes->position;
    if (change.kind == CHANGE_ALL) {
        last->all = changes->position;
    }
    g_cond_broadcast(&changes->changed);
    if (change.kind == CHANGE_ALL || change.kind == CHANGE_CLARIFICATION) {
        wake_all_groups(changes);
    } else if (change.kind != CHANGE_TEAM) {
        wake_group(changes, change.team % TEAM_GROUPS);
    }
}

guint64 changes_position(Changes *changes)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&changes->lock);
    return changes->position;
}

bool changes_next(Changes *changes, gint64 contest, guint64 *position, Change *change)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&changes->lock);
    if (*position + KEPT_CHANGES < changes->position) {
        *position = changes->position;
        *change = (Change){.kind = CHANGE_LOST};
        return true;
    }
    while (*position < changes->position) {
        *change = changes->kept[(*position)++ % KEPT_CHANGES];
        if (change->contest == contest || change->contest == 0) {
            return true;
        }
    }
    return false;
}

LastChanges changes_last(Changes *changes, gint64 contest)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&changes->lock);
    LastChanges own = *find_last(changes, contest);
    LastChanges of_site = *find_last(changes, 0);
    return (LastChanges){MAX(own.any, of_site.any), MAX(own.all, of_site.all)};
}

void changes_wait(Changes *changes, guint64 position, gint64 deadline_us)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&changes->lock);
    if (!changes->is_stopped && changes->position <= position) {
        g_cond_wait_until(&changes->changed, &changes->lock, deadline_us);
    }
}

/* The wait has a random length, so that the pages do not all ask for the scoreboard at once. */
void changes_wait_as(Changes *changes, gint64 team, guint64 position, gint64 deadline_us)
{
    gint64 wake_us =
        g_get_monotonic_time() + g_random_int_range(G_USEC_PER_SEC / 4, G_USEC_PER_SEC);
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&changes->lock);
    TeamGroup *group = &changes->groups[team % TEAM_GROUPS];
    if (!changes->is_stopped && group->position <= position) {
        g_cond_wait_until(&group->changed, &changes->lock, MIN(deadline_us, wake_us));
    }
}

void changes_stop(Changes *changes)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&changes->lock);
    changes->is_stopped = true;
    g_cond_broadcast(&changes->changed);
    wake_all_groups(changes);
}

bool changes_are_stopped(Changes *changes)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&changes->lock);
    return changes->is_stopped;
}
