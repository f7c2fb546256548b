/* The commands that need HTTP or SQLite. Those are slow to load, so they run in judge-contest. */
#include "cli/contest_commands.h"

#include "base/file.h"
#include "cli/cluster_option.h"

#include <unistd.h>

const Flag SERVE_LISTEN_FLAG = {
    .name = "listen",
    .value = {.name = "HOST:PORT"},
    .help = "Where to listen (default: " CONTEST_DEFAULT_ADDRESS ")",
};

const Flag SERVE_CERT_FLAG = {
    .name = "cert",
    .value = {.name = "PEM", .kind = ARGUMENT_FILE},
    .help = "Serve HTTPS with this certificate, not a self-made one",
};

const Flag SERVE_KEY_FLAG = {
    .name = "key",
    .value = {.name = "PEM", .kind = ARGUMENT_FILE},
    .help = "The certificate's private key",
};

const Flag SERVE_PLAIN_HTTP_FLAG = {
    .name = "plain-http",
    .help = "Do not encrypt: a proxy in front serves HTTPS",
};

const Flag SERVE_PROXY_FLAG = {
    .name = "proxy",
    .value = {.name = "ADDRESS"},
    .help = "That proxy's address, if it is on another machine",
};

const Flag SERVE_RESET_HOST_FLAG = {
    .name = "reset-host",
    .help = "Print a new password for the host",
};

const Flag SUBMIT_PROBLEM_FLAG = {
    .name = "problem",
    .value = {.name = "ID"},
    .help = "The problem's id or label (default: the first file's name)",
};

const Flag SUBMIT_LANGUAGE_FLAG = {
    .name = "language",
    .value = {.name = "ID", .kind = ARGUMENT_LANGUAGE},
    .help = "The language (default: detected)",
};

const Flag SUBMIT_CONTEST_FLAG = {
    .name = "contest",
    .value = {.name = "ID"},
    .help = "The contest, if the server has several",
};

const Flag SUBMIT_COURSE_FLAG = {
    .name = "course",
    .value = {.name = "ID"},
    .help = "The course of --assignment",
};

const Flag SUBMIT_ASSIGNMENT_FLAG = {
    .name = "assignment",
    .value = {.name = "ID"},
    .help = "Hand in to this assignment; or give its page as --url",
};

const Flag SUBMIT_URL_FLAG = {
    .name = "url",
    .value = {.name = "URL"},
    .help = "The server (default: $JUDGE_URL, or " CONTEST_DEFAULT_URL ")",
};

const Flag SUBMIT_CACERT_FLAG = {
    .name = "cacert",
    .value = {.name = "FILE", .kind = ARGUMENT_FILE},
    .help = "Trust this certificate for https",
};

const Flag IMPORT_ID_FLAG = {
    .name = "id",
    .value = {.name = "ID"},
    .help = "The contest's id in the site (default: its own)",
};

const Flag IMPORT_SAME_FLAG = {
    .name = "same",
    .value = {.name = "ACCOUNT[=MEMBER]"},
    .help = "This account is that member of the site",
};

const Flag IMPORT_ALL_SAME_FLAG = {
    .name = "all-same",
    .help = "Each other account is the member of its username",
};

const Flag IMPORT_NEW_FLAG = {
    .name = "new",
    .value = {.name = "ACCOUNT=USERNAME"},
    .help = "This account is a new member, of that username",
};

const Flag IMPORT_DRY_RUN_FLAG = {
    .name = "dry-run",
    .help = "Say what would be done, and change nothing",
};

static Status exec_judge_contest(const Invocation *invocation)
{
    g_autofree char *path = file_beside_judge("judge-contest");
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, path);
    g_strv_builder_addv(builder, (const char **)invocation->arguments);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    execv(path, words);
    g_autoptr(GError) error = NULL;
    error_errno(&error, JUDGE_ERROR_SYSTEM, "cannot start %s", path);
    return cli_fail(error);
}

const Command SERVE_COMMAND = {
    .name = "serve",
    .summary = "Host a contest in the browser",
    .example = "judge serve club --listen 0.0.0.0:8080",
    .operands = {{.name = "CONTEST_DIR", .kind = ARGUMENT_FOLDER}},
    .takes = "one contest's folder",
    .flags = {&SERVE_LISTEN_FLAG, &SERVE_CERT_FLAG, &SERVE_KEY_FLAG, &SERVE_PLAIN_HTTP_FLAG,
              &SERVE_PROXY_FLAG, &SERVE_RESET_HOST_FLAG, &CLUSTER_FLAG, &CLUSTER_WAIT_FLAG,
              &JSON_FLAG, &JOBS_FLAG, &ISOLATION_FLAG},
    .main = exec_judge_contest,
};

const Command SUBMIT_COMMAND = {
    .name = "submit",
    .summary = "Send work to a contest or a course, and wait for its verdict",
    .example = "judge submit a.cpp --url https://judge.example.org",
    .operands = {{.name = "FILE...", .kind = ARGUMENT_FILE}},
    .flags = {&SUBMIT_PROBLEM_FLAG, &SUBMIT_LANGUAGE_FLAG, &SUBMIT_CONTEST_FLAG,
              &SUBMIT_COURSE_FLAG, &SUBMIT_ASSIGNMENT_FLAG, &SUBMIT_URL_FLAG, &SUBMIT_CACERT_FLAG,
              &JSON_FLAG},
    .main = exec_judge_contest,
};

const Command BACKUP_COMMAND = {
    .name = "backup",
    .summary = "Save a site or a contest in one file, even while it runs",
    .example = "judge backup club club.tar.gz",
    .operands = {{.name = "DIR", .kind = ARGUMENT_FOLDER}, {.name = "FILE", .kind = ARGUMENT_FILE}},
    .takes = "one folder and one file",
    .flags = {&JSON_FLAG},
    .main = exec_judge_contest,
};

const Command RESTORE_COMMAND = {
    .name = "restore",
    .summary = "Put a backup into a new folder, or back into its site",
    .example = "judge restore club.tar.gz club",
    .operands = {{.name = "FILE", .kind = ARGUMENT_FILE}, {.name = "DIR", .kind = ARGUMENT_FOLDER}},
    .takes = "one backup and one folder",
    .flags = {&JSON_FLAG, &ISOLATION_FLAG},
    .main = exec_judge_contest,
};

const Command IMPORT_COMMAND = {
    .name = "import",
    .summary = "Copy a contest and its results into a site",
    .example = "judge import autumn-cup club",
    .operands = {{.name = "CONTEST_DIR", .kind = ARGUMENT_FOLDER},
                 {.name = "SITE_DIR", .kind = ARGUMENT_FOLDER}},
    .takes = "one contest's folder and one site's",
    .flags = {&IMPORT_ID_FLAG, &IMPORT_SAME_FLAG, &IMPORT_ALL_SAME_FLAG, &IMPORT_NEW_FLAG,
              &IMPORT_DRY_RUN_FLAG, &JSON_FLAG},
    .main = exec_judge_contest,
};
