#include "cli/cluster_option.h"
#include "engine/cluster/cluster.h"

static const Flag SERVER_FLAG = {
    .name = "cluster",
    .value = {.name = "URL"},
    .help = "The NATS server",
};

static const Flag NAME_FLAG = {
    .name = "name",
    .value = {.name = "NAME"},
    .help = "This worker's name in verdicts (default: HOST:PID)",
};

static Status work(const Invocation *invocation)
{
    g_autoptr(GError) error = NULL;
    WorkerOptions options = {
        .url = invocation_text(invocation, &SERVER_FLAG),
        .name = invocation_text(invocation, &NAME_FLAG),
        .languages = invocation->languages,
        .engine = invocation->engine,
        .json = invocation->json,
    };
    if (!invocation_require(invocation, &SERVER_FLAG, &error)) {
        return cli_fail(error);
    }
    typeof(cluster_work) *start = cluster_option_load_function("cluster_work", &error);
    if (!start || !start(&options, &error)) {
        return cli_fail(error);
    }
    return STATUS_OK;
}

const Command WORKER_COMMAND = {
    .name = "worker",
    .summary = "Judge on this machine for those who use --cluster",
    .example = "judge worker --cluster nats://192.168.1.7:4222",
    .takes = "only options",
    .flags = {&SERVER_FLAG, &NAME_FLAG, &JSON_FLAG, &JOBS_FLAG, &ISOLATION_FLAG},
    .main = work,
};
