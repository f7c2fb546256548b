#include "site/site.h"

typedef struct {
    Changes *changes;
    Change change;
} PendingChange;

static void add_change(void *data)
{
    const PendingChange *pending = data;
    changes_add(pending->changes, pending->change);
}

void site_announce(Site *site, Change change)
{
    PendingChange pending = {site->changes, change};
    store_after_commit(site->store, add_change, g_memdup2(&pending, sizeof pending));
}

gint64 site_now_ms(void)
{
    return g_get_real_time() / 1000;
}
