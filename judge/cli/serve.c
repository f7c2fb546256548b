/* judge serve: starts the server, says where it is, and keeps its clock until a signal. */
#include "cli/serve.h"

#include "base/json.h"
#include "base/terminal.h"
#include "base/text.h"
#include "cli/cluster_option.h"
#include "cli/judging.h"
#include "engine/time_limit.h"
#include "site/accounts.h"
#include "site/contest/config/config_load.h"
#include "site/contest_lifecycle.h"
#include "site/http/assets.h"
#include "site/http/listener.h"
#include "site/http/server.h"
#include "site/judging_queue.h"
#include "site/main_loop.h"
#include "site/passwords.h"

#include <malloc.h>

enum { MALLOC_ARENAS = 4 };

static void print_welcome(const ContestConfig *config, int socket, char *const *urls,
                          const char *username, const char *password)
{
    g_autofree char *folder = text_shell_word(config->folder);
    terminal_cell(stdout, STYLE_BOLD, 0, "%s", config->name);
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

/* Makes sure that there is a host, prints the address and the login, and starts judging. */
static bool announce_and_start(ContestState *state, const Invocation *invocation, int socket,
                               GError **error)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&state->lock);
    g_autofree char *password = NULL;
    bool resets = invocation_has(invocation, &SERVE_RESET_HOST_FLAG);
    const Account *host = accounts_provide_host(state, resets, &password, error);
    if (!host) {
        return false;
    }
    bool is_secure = invocation_has(invocation, &SERVE_KEY_FLAG);
    g_auto(GStrv) urls = listener_urls(socket, is_secure ? "https" : "http");
    if (invocation->json) {
        json_t *line = json_new_line("serving");
        json_object_update_new(line, json_pack("{ss ss ss ss?}", "contest", state->config->id,
                                               "url", urls[0], "username", host->username,
                                               "password", password));
        json_write_line(stdout, line);
    } else {
        print_welcome(state->config, socket, urls, host->username, password);
    }
    fflush(stdout);
    judging_queue_add_unjudged(state);
    return true;
}

/* Teams that submit after a restart get the same derived limit as those before it. */
static bool prepare(Engine *engine, Problem *problem, json_t *last_verdict, GError **error)
{
    if (!judging_prepare_tests(engine, problem, error)) {
        return false;
    }
    if (time_limit_resume(problem, last_verdict)) {
        terminal_message("note",
                         "%s keeps the derived time limit of %.10g s that its submissions had; "
                         "time_limit in problems.yaml sets another",
                         problem->name, problem->limits.seconds);
    }
    if (!judging_prepare_limit(engine, problem, error)) {
        return false;
    }
    time_limit_warn_if_changed(problem, last_verdict);
    cli_print_warnings(problem);
    return true;
}

static bool serve(const ContestConfig *config, const Invocation *invocation, GError **error)
{
    g_autoptr(ContestState) state = NULL; /* declared first, so that it outlives the connections */
    const char *address = invocation_text(invocation, &SERVE_LISTEN_FLAG);
    int socket = listener_open(address ?: CONTEST_DEFAULT_ADDRESS, error);
    if (socket < 0) {
        return false;
    }
    g_autoptr(HttpServer) server =
        http_server_new(socket, invocation_text(invocation, &SERVE_CERT_FLAG),
                        invocation_text(invocation, &SERVE_KEY_FLAG), error);
    if (!server) {
        return false;
    }
    Engine *engine = cluster_option_start_engine(invocation, CLUSTER_USE_SERVE, error);
    if (!engine) {
        return false;
    }
    state = contest_lifecycle_open(config, engine, prepare, error);
    if (!state) {
        return false;
    }
    main_loop_catch_signals();
    if (!http_server_start(server, state, error) ||
        !announce_and_start(state, invocation, socket, error)) {
        return false;
    }
    main_loop_run(state);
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
    g_autoptr(ContestConfig) config =
        config_load(invocation->operands[0], invocation->languages, &error);
    if (!config) {
        return cli_fail(error);
    }
    cli_warn_all(config->warnings);
    if (!passwords_init(&error) || !assets_load(&error) || !serve(config, invocation, &error)) {
        return cli_fail(error);
    }
    return STATUS_OK;
}
