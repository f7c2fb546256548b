#include "box/fork_servers.h"

enum {
    MAX_SERVERS = 6,
    /* A server costs little more than one fresh run, so it pays from so many runs on. */
    ENOUGH_EXPECTED_RUNS = 3,
    MAX_COUNTED_KEYS = 4096,
    CANNOT_START = -1,
};

struct ForkServers {
    GPtrArray *list;          /* of ForkServer */
    guint64 evicted_priority; /* that of the one which last made room */
    char *avoided_program_id;
};

/* For all the boxes together: how many runs each key has had without a server, or CANNOT_START. */
static GMutex counts_lock;
static GHashTable *counts;

static int read_count(const char *key)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&counts_lock);
    return counts ? GPOINTER_TO_INT(g_hash_table_lookup(counts, key)) : 0;
}

static void write_count(const char *key, int count)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&counts_lock);
    if (!counts) {
        counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    }
    if (g_hash_table_size(counts) == MAX_COUNTED_KEYS) {
        g_hash_table_remove_all(counts);
    }
    g_hash_table_insert(counts, g_strdup(key), GINT_TO_POINTER(count));
}

ForkServers *fork_servers_new(void)
{
    ForkServers *servers = g_new0(ForkServers, 1);
    servers->list = g_ptr_array_new_with_free_func((GDestroyNotify)fork_server_free);
    return servers;
}

static ForkServer *server_at(const ForkServers *servers, size_t index)
{
    return servers->list->pdata[index];
}

void fork_servers_begin_exit(ForkServers *servers)
{
    for (size_t index = 0; index < servers->list->len; index++) {
        box_process_begin_exit(server_at(servers, index)->process);
    }
}

void fork_servers_free(ForkServers *servers)
{
    g_ptr_array_unref(servers->list);
    g_free(servers->avoided_program_id);
    g_free(servers);
}

static bool pays_to_start(const char *key, const BoxRun *run)
{
    int count = read_count(key);
    if (count == CANNOT_START) {
        return false;
    }
    if (run->expected_runs >= ENOUGH_EXPECTED_RUNS || count >= (int)run->fork_plan->fresh_runs) {
        return true;
    }
    write_count(key, count + 1);
    return false;
}

static guint64 priority_of(const ForkServer *server)
{
    return server->base_priority + server->start.cpu_us;
}

/* The GreedyDual rule: one that was slow to start is kept for longer after its last use. */
static void make_room(ForkServers *servers)
{
    if (servers->list->len < MAX_SERVERS) {
        return;
    }
    ForkServer *least = server_at(servers, 0);
    for (size_t index = 1; index < servers->list->len; index++) {
        if (priority_of(server_at(servers, index)) < priority_of(least)) {
            least = server_at(servers, index);
        }
    }
    servers->evicted_priority = priority_of(least);
    g_ptr_array_remove(servers->list, least);
}

static ForkServer *find(const ForkServers *servers, const char *key)
{
    for (size_t index = 0; index < servers->list->len; index++) {
        if (strcmp(server_at(servers, index)->key, key) == 0) {
            return server_at(servers, index);
        }
    }
    return NULL;
}

ForkServer *fork_servers_choose(ForkServers *servers, const BoxConfig *box_config, WireSetup setup,
                                const BoxRun *run)
{
    const char *program_id = run->fork_plan->program_id;
    if (program_id && g_strcmp0(program_id, servers->avoided_program_id) == 0) {
        return NULL;
    }
    g_autofree char *key = fork_server_key(setup, run);
    if (!key) {
        return NULL;
    }
    ForkServer *server = find(servers, key);
    if (!server && pays_to_start(key, run)) {
        make_room(servers);
        server = fork_server_new(box_config, setup, run, key);
        if (server) {
            g_ptr_array_add(servers->list, server);
        }
    }
    if (server) {
        server->base_priority = servers->evicted_priority;
    }
    return server;
}

void fork_servers_remove(ForkServers *servers, ForkServer *server)
{
    if (server->cannot_start) {
        write_count(server->key, CANNOT_START);
    }
    g_ptr_array_remove(servers->list, server);
}

void fork_servers_avoid(ForkServers *servers, const char *program_id)
{
    g_free(servers->avoided_program_id);
    servers->avoided_program_id = g_strdup(program_id);
}
