/* judge serve: starts the server, says where it is, and keeps its clock until a signal. */
#include "base/terminal.h"
#include "base/text.h"
#include "cli/clustering.h"
#include "cli/judging.h"
#include "cli/online.h"
#include "report/json.h"
#include "report/json_read.h"
#include "site/accounts.h"
#include "site/clock.h"
#include "site/http/assets.h"
#include "site/http/listener.h"
#include "site/http/server.h"
#include "site/passwords.h"
#include "site/queue.h"
#include "site/rate_limit.h"

#include <malloc.h>
#include <semaphore.h>
#include <signal.h>

enum { TICK_US = 100 * 1000, TICKS_PER_SWEEP = 600, MALLOC_ARENAS = 4 };

static sem_t interruptions;

static void print_welcome(const Plan *plan, int socket, char *const *urls, const char *username,
                          const char *password)
{
    g_autofree char *folder = text_shell_word(plan->folder);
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

static bool open_doors(ContestState *hall, const Invocation *invocation, int socket, GError **error)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&hall->lock);
    g_autofree char *password = NULL;
    bool resets = invocation_has(invocation, &SERVE_RESET_HOST_FLAG);
    const Account *host = accounts_provide_host(hall, resets, &password, error);
    if (!host) {
        return false;
    }
    bool is_secure = invocation_has(invocation, &SERVE_KEY_FLAG);
    g_auto(GStrv) urls = listener_urls(socket, is_secure ? "https" : "http");
    if (invocation->json) {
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

static void catch_interruptions(void)
{
    struct sigaction action = {.sa_handler = interrupt, .sa_flags = SA_RESETHAND | SA_RESTART};
    sem_init(&interruptions, 0, 0);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

/* It must end at once: the signal may reach a submission too, whose verdict is then not its own. */
static bool sleep_one_tick(void)
{
    gint64 until_us = g_get_monotonic_time() + TICK_US;
    struct timespec until = {until_us / G_USEC_PER_SEC, until_us % G_USEC_PER_SEC * 1000};
    return sem_clockwait(&interruptions, CLOCK_MONOTONIC, &until) != 0;
}

static void keep_time(ContestState *hall)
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
static void close_doors(ContestState *hall)
{
    contest_state_stop(hall);
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&hall->lock);
    json_auto_t *queue = queue_describe(hall);
    if (json_integer_value(json_object_get(queue, "running")) > 0) {
        terminal_message("note", "waiting for runs that will be judged again at the next start; "
                                 "a second Ctrl-C loses nothing");
    }
}

static Http *open_http(const Invocation *invocation, int socket, GError **error)
{
    return http_new(socket, invocation_text(invocation, &SERVE_CERT_FLAG),
                    invocation_text(invocation, &SERVE_KEY_FLAG), error);
}

/* Teams that submit after a restart get the same derived limit as those before it. */
static bool prepare(Engine *engine, Problem *problem, json_t *last_verdict, GError **error)
{
    if (!judging_prepare_tests(engine, problem, error)) {
        return false;
    }
    if (json_resume_time_limit(last_verdict, problem)) {
        terminal_message("note",
                         "%s keeps the derived time limit of %.10g s that its submissions had; "
                         "time_limit in problems.yaml sets another",
                         problem->name, problem->limits.seconds);
    }
    return judging_prepare_limit(engine, problem, true, error);
}

static bool serve(const Plan *plan, const Invocation *invocation, GError **error)
{
    g_autoptr(ContestState) hall = NULL; /* declared first, so that it outlives the connections */
    const char *address = invocation_text(invocation, &SERVE_LISTEN_FLAG);
    int socket = listener_open(address ?: CONTEST_DEFAULT_ADDRESS, error);
    g_autoptr(Http) http = socket >= 0 ? open_http(invocation, socket, error) : NULL;
    Engine *engine = http ? clustering_start_engine(invocation, CLUSTER_USE_SERVE, error) : NULL;
    hall = engine ? contest_state_open(plan, engine, prepare, error) : NULL;
    if (!hall) {
        return false;
    }
    catch_interruptions();
    if (!http_serve(http, hall, error) || !open_doors(hall, invocation, socket, error)) {
        return false;
    }
    keep_time(hall);
    close_doors(hall);
    return true;
}

Status serve_main(const Invocation *invocation)
{
    /* The default is 8 for each core, and each would keep the memory of a whole scoreboard. */
    mallopt(M_ARENA_MAX, MALLOC_ARENAS);
    g_autoptr(GError) error = NULL;
    if (invocation_has(invocation, &SERVE_CERT_FLAG) !=
        invocation_has(invocation, &SERVE_KEY_FLAG)) {
        error_input(&error, "--cert and --key go together");
        return cli_fail(error);
    }
    g_autoptr(Plan) plan = plan_load(invocation->operands[0], invocation->languages, &error);
    if (!plan) {
        return cli_fail(error);
    }
    cli_warn_all(plan->warnings);
    if (!secrets_init(&error) || !assets_load(&error) || !serve(plan, invocation, &error)) {
        return cli_fail(error);
    }
    return STATUS_OK;
}
