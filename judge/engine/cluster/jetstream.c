#include "engine/cluster/jetstream.h"

#include "engine/cluster/subjects.h"

#define STREAM "JUDGE_JOBS"
#define CONSUMER "workers"
#define BUCKET "JUDGE_FILES"

#define SECOND_NS 1000000000LL
/* Clients queue a job and supply a chunk again if need be, so neither has to stay for long. */
#define JOB_LIFE_NS (60 * SECOND_NS)
#define CHUNK_LIFE_NS (3600 * SECOND_NS)

enum { TAKE_MS = 1000, PAUSE_US = 200 * 1000 };

struct JetStream {
    Connection *connection;
    jsCtx *context;
    kvStore *bucket;
};

/* One that exists with other settings is left as its owner has made it, with replicas for one. */
static natsStatus make_queue(jsCtx *context)
{
    jsErrCode cause = 0;
    jsStreamConfig stream;
    jsStreamConfig_Init(&stream);
    stream.Name = STREAM;
    stream.Subjects = (const char *[]){SUBJECT_JOBS};
    stream.SubjectsLen = 1;
    stream.Retention = js_WorkQueuePolicy;
    stream.MaxAge = JOB_LIFE_NS;
    natsStatus status = js_AddStream(NULL, context, &stream, NULL, &cause);
    jsConsumerConfig consumer;
    jsConsumerConfig_Init(&consumer);
    consumer.Durable = CONSUMER;
    consumer.AckPolicy = js_AckExplicit;
    consumer.MaxWaiting = 64 * 1024;
    if (status != NATS_OK && cause != JSStreamNameExistErr) {
        return status;
    }
    return js_AddConsumer(NULL, context, STREAM, &consumer, NULL, NULL);
}

/* The bucket comes last, so that whoever finds it can count on the queue. */
static natsStatus make_all(jsCtx *context, kvStore **bucket)
{
    kvConfig config;
    kvConfig_Init(&config);
    config.Bucket = BUCKET;
    config.TTL = CHUNK_LIFE_NS;
    natsStatus status = make_queue(context);
    if (status != NATS_OK || js_KeyValue(bucket, context, BUCKET) == NATS_OK) {
        return status;
    }
    return js_CreateKeyValue(bucket, context, &config);
}

JetStream *jetstream_open(Connection *connection, GError **error)
{
    g_autoptr(JetStream) jetstream = g_new0(JetStream, 1);
    jetstream->connection = connection;
    natsStatus status = natsConnection_JetStream(&jetstream->context, connection->nats, NULL);
    if (status == NATS_OK) {
        status = js_KeyValue(&jetstream->bucket, jetstream->context, BUCKET);
    }
    if (status == NATS_NOT_FOUND) {
        status = make_all(jetstream->context, &jetstream->bucket);
    }
    if (status != NATS_OK) {
        g_autofree char *cause = connection_explain(status);
        error_input(error, "%s: cannot use JetStream: %s; start nats-server with -js",
                    connection->url, cause);
        return NULL;
    }
    return g_steal_pointer(&jetstream);
}

void jetstream_free(JetStream *jetstream)
{
    kvStore_Destroy(jetstream->bucket);
    jsCtx_Destroy(jetstream->context);
    g_free(jetstream);
}

void jetstream_repair(JetStream *jetstream)
{
    kvStore *bucket = NULL;
    if (connection_is_up(jetstream->connection)) {
        make_all(jetstream->context, &bucket);
    }
    kvStore_Destroy(bucket);
}

/* The bucket's `key`, or else the queue. */
static natsStatus write_once(JetStream *jetstream, const char *key, GBytes *content)
{
    const void *data = g_bytes_get_data(content, NULL);
    int size = (int)g_bytes_get_size(content);
    if (!connection_is_up(jetstream->connection)) {
        return NATS_CONNECTION_DISCONNECTED;
    }
    return key ? kvStore_Put(NULL, jetstream->bucket, key, data, size)
               : js_Publish(NULL, jetstream->context, SUBJECT_JOBS, data, size, NULL, NULL);
}

static bool write_or_repair(JetStream *jetstream, const char *key, GBytes *content, GError **error)
{
    natsStatus status = write_once(jetstream, key, content);
    if (status == NATS_NO_RESPONDERS) {
        jetstream_repair(jetstream);
        status = write_once(jetstream, key, content);
    }
    if (status != NATS_ERR && status != NATS_MAX_PAYLOAD) {
        return true;
    }
    g_autofree char *cause = connection_explain(status);
    return error_system(error, "%s: the server refuses to store more: %s",
                        jetstream->connection->url, cause);
}

bool jetstream_queue_job(JetStream *jetstream, GBytes *job, GError **error)
{
    return write_or_repair(jetstream, NULL, job, error);
}

bool jetstream_put_chunk(JetStream *jetstream, const char *key, GBytes *chunk, GError **error)
{
    return write_or_repair(jetstream, key, chunk, error);
}

GBytes *jetstream_get_chunk(JetStream *jetstream, const char *key)
{
    kvEntry *entry = NULL;
    if (!connection_is_up(jetstream->connection) ||
        kvStore_Get(&entry, jetstream->bucket, key) != NATS_OK) {
        return NULL;
    }
    return g_bytes_new_with_free_func(kvEntry_Value(entry), kvEntry_ValueLen(entry),
                                      (GDestroyNotify)kvEntry_Destroy, entry);
}

static natsStatus subscribe(JetStream *jetstream, JobSubscription **subscription)
{
    jsSubOptions options;
    jsSubOptions_Init(&options);
    options.Stream = STREAM;
    options.Consumer = CONSUMER;
    return js_PullSubscribe(subscription, jetstream->context, SUBJECT_JOBS, CONSUMER, NULL,
                            &options, NULL);
}

/* It leaves the queue at once: from here on the client, not the server, looks after it. */
GBytes *jetstream_take_job(JetStream *jetstream, JobSubscription **subscription)
{
    natsMsgList list = {0};
    natsStatus status =
        connection_is_up(jetstream->connection) ? NATS_OK : NATS_CONNECTION_DISCONNECTED;
    if (status == NATS_OK && !*subscription) {
        status = subscribe(jetstream, subscription);
    }
    if (status == NATS_OK) {
        status = natsSubscription_Fetch(&list, *subscription, 1, TAKE_MS, NULL);
    }
    if (status != NATS_OK) {
        g_usleep(status == NATS_TIMEOUT || status == NATS_CONNECTION_CLOSED ? 0 : PAUSE_US);
        return NULL;
    }
    GBytes *job = g_bytes_new(natsMsg_GetData(list.Msgs[0]), natsMsg_GetDataLength(list.Msgs[0]));
    natsMsg_Ack(list.Msgs[0], NULL);
    natsMsgList_Destroy(&list);
    return job;
}
