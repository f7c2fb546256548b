#include "cli/clustering.h"
#include "cluster/cluster.h"

static Status work(const Command *command, char **arguments)
{
    g_autofree char *url = NULL;
    g_autofree char *name = NULL;
    const GOptionEntry entries[] = {
        {"cluster", 0, 0, G_OPTION_ARG_FILENAME, &url, "The NATS server", "URL"},
        {"name", 0, 0, G_OPTION_ARG_FILENAME, &name, "Its name in verdicts (default: HOST:PID)",
         "NAME"},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(Invocation) invocation = {0};
    g_autoptr(GError) error = NULL;
    bool is_parsed =
        cli_parse(command, arguments, entries, 0, &invocation, &error) &&
        (url || error_input(&error, "--cluster URL is needed\nExample: %s", command->example));
    typeof(cluster_work) *start = is_parsed ? clustering_load("cluster_work", &error) : NULL;
    WorkerOptions options = {url, name, invocation.languages, invocation.engine, invocation.json};
    return start && start(&options, &error) ? STATUS_OK : cli_fail(error);
}

const Command WORKER_COMMAND = {
    .name = "worker",
    .operands = "",
    .summary = "Judge on this machine for those who use --cluster",
    .example = "judge worker --cluster nats://192.168.1.7:4222",
    .main = work,
};
