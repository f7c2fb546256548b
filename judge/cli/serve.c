/* judge serve: starts the server, says where it is, and runs until a signal. */
#include "cli/serve.h"

#include "base/file.h"
#include "base/json.h"
#include "base/terminal.h"
#include "base/text.h"
#include "cli/cluster_option.h"
#include "cli/judging.h"
#include "cli/serve_restart.h"
#include "engine/time_limit.h"
#include "site/backup/maintenance.h"
#include "site/course/versions/course_folders.h"
#include "site/course/work/attempt_judging.h"
#include "site/http/assets.h"
#include "site/http/listener.h"
#include "site/http/server.h"
#include "site/judging_queue.h"
#include "site/main_loop.h"
#include "site/members/members.h"
#include "site/members/passwords.h"
#include "site/site_lifecycle.h"

#include <fcntl.h>
#include <malloc.h>

enum { MALLOC_ARENAS = 4 };

/* What the server has of a pause for maintenance. Each is -1 if there is none. */
typedef struct {
    int earlier_socket; /* from before the pause that has just ended */
    int lock;           /* holds off the next pause until the site is open */
    int next_socket;    /* to keep through the pause that is beginning */
} ServePause;

static void print_certificate(const Certificate *certificate)
{
    if (!certificate || !certificate->is_self_made) {
        return;
    }
    terminal_print(stdout, STYLE_PLAIN,
                   "Browsers warn once of its self-made certificate, whose SHA-256 fingerprint is\n"
                   "  %s\n`judge submit --cacert` takes a copy of %s.\n",
                   certificate->fingerprint, certificate->path);
}

static void print_welcome(const SiteConfig *config, const Endpoint *endpoint, const char *username,
                          const char *password)
{
    g_autofree char *folder = text_shell_word(config->folder);
    terminal_cell(stdout, STYLE_BOLD, 0, "%s", config->name);
    puts(" is open at");
    for (char *const *url = endpoint->urls; *url; url++) {
        terminal_print(stdout, STYLE_GOOD, "  %s\n", *url);
    }
    print_certificate(endpoint->certificate);
    terminal_print(stdout, STYLE_PLAIN, "Host's login: %s\n", username);
    if (password) {
        terminal_print(stdout, STYLE_BOLD, "Password:     %s", password);
        puts("   (shown only now; --reset-host makes another)");
    }
    if (listener_is_local(endpoint->socket) && !endpoint->proxy.is_expected) {
        terminal_print(stdout, STYLE_PLAIN,
                       "Only this machine can reach it. To open it to the room:\n"
                       "  judge serve %s --listen 0.0.0.0:%u\n",
                       folder, listener_port(endpoint->socket));
    }
    printf("Ctrl-C stops it; all is kept in %s.\n", site_config_store_name(config));
}

/* Makes sure that there is a host, prints the address and the login, and starts judging. */
static bool announce_and_start(Site *site, const Invocation *invocation, const Endpoint *endpoint,
                               bool resumes, GError **error)
{
    g_autofree char *password = NULL;
    bool resets = !resumes && invocation_has(invocation, &SERVE_RESET_HOST_FLAG);
    g_autoptr(Member) host = members_provide_host(site, resets, &password, error);
    if (!host) {
        return false;
    }
    const Certificate *certificate = endpoint->certificate;
    if (resumes && !password) {
        terminal_message("note", "%s is open again", site->config->name);
    } else if (invocation->json) {
        json_t *line = json_new_line("serving");
        json_object_update_new(line, json_pack("{ss ss ss ss?}", "contest", site->config->id, "url",
                                               endpoint->urls[0], "username", host->username,
                                               "password", password));
        json_object_update_new(
            line, json_pack("{so ss?}", "certificate",
                            certificate ? json_from_text(certificate->path) : json_null(),
                            "fingerprint", certificate ? certificate->fingerprint : NULL));
        json_write_line(stdout, line);
    } else {
        print_welcome(site->config, endpoint, host->username, password);
    }
    fflush(stdout);
    return judging_queue_add_unjudged(site, error) && attempt_judging_queue_all(site, error) &&
           course_folders_take_in_all(site, error);
}

/* Teams that submit after a restart get the same derived limit as those before it. */
static bool prepare(Engine *engine, Problem *problem, json_t *last_verdict, GError **error)
{
    if (!judging_prepare_tests(engine, problem, error)) {
        return false;
    }
    if (!problem_has_samples(problem) && !problem_has_rounds(problem)) {
        problem_warn(problem, "%s: %s", problem->name, problem_describe_no_samples(problem));
    }
    if (!problem_has_secret_tests(problem)) {
        problem_warn(problem, "%s: has no secret tests, so printing the samples' answers solves it",
                     problem->name);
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
    problem_print_warnings(problem);
    return true;
}

static Endpoint *open_endpoint(const Invocation *invocation, const ServePause *pause,
                               GError **error)
{
    EndpointOptions options = {
        .listen_address =
            invocation_text(invocation, &SERVE_LISTEN_FLAG) ?: CONTEST_DEFAULT_ADDRESS,
        .is_plain = invocation_has(invocation, &SERVE_PLAIN_HTTP_FLAG),
        .certificate_path = invocation_text(invocation, &SERVE_CERT_FLAG),
        .key_path = invocation_text(invocation, &SERVE_KEY_FLAG),
        .proxy_address = invocation_text(invocation, &SERVE_PROXY_FLAG),
        .open_socket = pause->earlier_socket >= 0 ? &pause->earlier_socket : NULL,
    };
    Endpoint *endpoint = endpoint_open(&options, invocation->operands[0], error);
    if (endpoint && endpoint->certificate && endpoint->certificate->note) {
        terminal_message("note", "%s", endpoint->certificate->note);
    }
    return endpoint;
}

static bool serve(const SiteConfig *config, const Invocation *invocation, ServePause *pause,
                  GError **error)
{
    g_autoptr(Site) site = NULL; /* declared first, so that it outlives the connections */
    g_autoptr(Endpoint) endpoint = open_endpoint(invocation, pause, error);
    if (!endpoint) {
        return false;
    }
    g_autoptr(HttpServer) server = http_server_new(endpoint);
    Engine *engine = cluster_option_start_engine(invocation, CLUSTER_USE_SERVE, error);
    if (!engine) {
        return false;
    }
    site = site_lifecycle_open(config, engine, prepare, error);
    if (!site) {
        return false;
    }
    main_loop_catch_signals();
    if (!http_server_start(server, site, error) ||
        !announce_and_start(site, invocation, endpoint, pause->earlier_socket >= 0, error)) {
        return false;
    }
    file_close(&pause->lock);
    if (main_loop_run(site) == MAIN_LOOP_STOPPED) {
        return true;
    }
    pause->next_socket = fcntl(endpoint->socket, F_DUPFD_CLOEXEC, 0);
    if (pause->next_socket < 0) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot keep the port through the pause");
    }
    return true;
}

Status serve_main(const Invocation *invocation)
{
    /* The default is 8 for each core, and each would keep the memory of a whole scoreboard. */
    mallopt(M_ARENA_MAX, MALLOC_ARENAS);
    g_autoptr(GError) error = NULL;
    ServePause pause = {serve_restart_take_socket(), -1, -1};
    if (!maintenance_hold_off(invocation->operands[0], &pause.lock, &error)) {
        return cli_fail(error);
    }
    g_autoptr(SiteConfig) config =
        site_config_load(invocation->operands[0], invocation->languages, &error);
    if (!config) {
        return cli_fail(error);
    }
    if (!config->is_one_contest) {
        cli_warn_all(config->own->warnings);
    }
    for (size_t index = 0; index < config->contests->len; index++) {
        cli_warn_all(((const ContestConfig *)config->contests->pdata[index])->warnings);
    }
    if (!passwords_init(&error) || !assets_load(&error) ||
        !serve(config, invocation, &pause, &error)) {
        return cli_fail(error);
    }
    if (pause.next_socket >= 0 && !main_loop_release_signals()) {
        serve_restart(invocation, pause.next_socket, &error);
        return cli_fail(error);
    }
    return STATUS_OK;
}
