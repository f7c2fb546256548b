#include "cli/clustering.h"
#include "cli/judging.h"
#include "online/online.h"
#include "report/json.h"
#include "report/terminal.h"
#include "server/accounts.h"
#include "server/assets.h"
#include "server/clock.h"
#include "server/http.h"
#include "server/listener.h"
#include "server/queue.h"
#include "server/secrets.h"
#include "server/throttle.h"

#include <malloc.h>
#include <semaphore.h>
#include <signal.h>

#define DEFAULT_ADDRESS "127.0.0.1:8080"

enum { TICK_US = 100 * 1000, TICKS_PER_SWEEP = 600, MALLOC_ARENAS = 4 };

static sem_t interruptions;

typedef struct {
    char *listen;
    char *certificate;
    char *key;
    gboolean reset_host;
} Flags;

static void flags_clear(Flags *flags)
{
    g_free(flags->listen);
    g_free(flags->certificate);
    g_free(flags->key);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Flags, flags_clear)

static bool parse(char **arguments, Flags *flags, Invocation *invocation, GError **error)
{
    const GOptionEntry entries[] = {
        {"listen", 0, 0, G_OPTION_ARG_FILENAME, &flags->listen, "Default: " DEFAULT_ADDRESS,
         "HOST:PORT"},
        {"cert", 0, 0, G_OPTION_ARG_FILENAME, &flags->certificate, "Serve TLS with it", "PEM"},
        {"key", 0, 0, G_OPTION_ARG_FILENAME, &flags->key, "Its private key", "PEM"},
        {"reset-host", 0, 0, G_OPTION_ARG_NONE, &flags->reset_host,
         "Print a new password for the host", NULL},
        G_OPTION_ENTRY_NULL,
    };
    return cli_parse(&SERVE_COMMAND, arguments, entries, 1, invocation, error) &&
           (!invocation->operands[1] || error_input(error, "serve takes one contest's folder")) &&
           (!flags->certificate == !flags->key ||
            error_input(error, "--cert and --key go together"));
}

static void print_welcome(const Plan *plan, int socket, char *const *urls, const char *username,
                          const char *password)
{
    g_autofree char *folder = cli_shell_word(plan->folder);
    terminal_cell(stdout, STYLE_BOLD, 0, "%s", plan->name);
    puts(" is open at");
    for (char *const *url = urls; *url; url++) {
        terminal_print(stdout, STYLE_GOOD, "  %s\n", *url);
    }
    terminal_print(stdout, STYLE_PLAIN, "Host's login: %s\n", username);
    if (password) {
        terminal_print(stdout, STYLE_BOLD, "Password:     %s", password);
        puts("   (shown only now; --reset-host makes another)");
    }
    if (listener_is_local(socket)) {
        terminal_print(stdout, STYLE_PLAIN,
                       "Only this machine can reach it. To open it to the room:\n"
                       "  judge serve %s --listen 0.0.0.0:%u\n",
                       folder, listener_port(socket));
    }
    puts("Ctrl-C stops it; all is kept in contest.db.");
}

static bool open_doors(Hall *hall, const Flags *flags, int socket, bool json, GError **error)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&hall->lock);
    g_autofree char *password = NULL;
    const Account *host = accounts_provide_host(hall, flags->reset_host, &password, error);
    if (!host) {
        return false;
    }
    g_auto(GStrv) urls = listener_urls(socket, flags->key ? "https" : "http");
    if (json) {
        json_t *line = json_new_line("serving");
        json_object_update_new(line, json_pack("{ss ss ss ss?}", "contest", hall->plan->id, "url",
                                               urls[0], "username", host->username, "password",
                                               password));
        json_write_line(stdout, line);
    } else {
        print_welcome(hall->plan, socket, urls, host->username, password);
    }
    fflush(stdout);
    for (size_t index = 0; index < hall->entries->len; index++) {
        queue_entry(hall, hall->entries->pdata[index]);
    }
    return true;
}

static void interrupt(int signal G_GNUC_UNUSED)
{
    sem_post(&interruptions);
}

/* It must end at once: the signal may reach a submission too, whose verdict is then not its own. */
static bool sleep_one_tick(void)
{
    gint64 until_us = g_get_monotonic_time() + TICK_US;
    struct timespec until = {until_us / G_USEC_PER_SEC, until_us % G_USEC_PER_SEC * 1000};
    return sem_clockwait(&interruptions, CLOCK_MONOTONIC, &until) != 0;
}

static void keep_time(Hall *hall)
{
    for (unsigned tick = 0; sleep_one_tick(); tick++) {
        g_mutex_lock(&hall->lock);
        clock_tick(hall);
        if (tick % TICKS_PER_SWEEP == 0) {
            throttles_sweep(hall);
        }
        g_mutex_unlock(&hall->lock);
    }
}

/* A second signal ends the process at once, which loses nothing either. */
static void close_doors(Hall *hall)
{
    hall_stop(hall);
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&hall->lock);
    json_auto_t *queue = queue_describe(hall);
    if (json_integer_value(json_object_get(queue, "running")) > 0) {
        terminal_message("note", "waiting for runs that will be judged again at the next start; "
                                 "a second Ctrl-C loses nothing");
    }
}

static bool serve(const Plan *plan, const Flags *flags, const Invocation *invocation,
                  GError **error)
{
    g_autoptr(Hall) hall = NULL;
    int socket = listener_open(flags->listen ?: DEFAULT_ADDRESS, error);
    g_autoptr(Http) http =
        socket >= 0 ? http_new(socket, flags->certificate, flags->key, error) : NULL;
    Engine *engine = http ? clustering_start_engine(invocation, error) : NULL;
    hall = engine ? hall_open(plan, engine, judging_prepare, error) : NULL;
    struct sigaction action = {.sa_handler = interrupt, .sa_flags = SA_RESETHAND | SA_RESTART};
    sem_init(&interruptions, 0, 0);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (!hall || !http_serve(http, hall, error) ||
        !open_doors(hall, flags, socket, invocation->json, error)) {
        return false;
    }
    keep_time(hall);
    close_doors(hall);
    return true;
}

Status serve_main(char **arguments)
{
    /* The default is 8 for each core, and each would keep the memory of a whole scoreboard. */
    mallopt(M_ARENA_MAX, MALLOC_ARENAS);
    g_auto(Flags) flags = {0};
    g_auto(Invocation) invocation = {0};
    g_autoptr(GError) error = NULL;
    g_autoptr(Plan) plan = parse(arguments, &flags, &invocation, &error)
                               ? plan_load(invocation.operands[0], invocation.languages, &error)
                               : NULL;
    for (size_t index = 0; plan && index < plan->warnings->len; index++) {
        terminal_message("warning", "%s", (const char *)plan->warnings->pdata[index]);
    }
    return plan && secrets_init(&error) && assets_load(&error) &&
                   serve(plan, &flags, &invocation, &error)
               ? STATUS_OK
               : cli_fail(error);
}
