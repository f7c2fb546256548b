#include "engine/cluster/streams.h"

#include "engine/cluster/subjects.h"

#define STREAM "JUDGE_JOBS"
#define CONSUMER "workers"
#define BUCKET "JUDGE_FILES"

#define SECOND_NS 1000000000LL
/* Clients queue a job and supply a chunk again if need be, so neither has to stay for long. */
#define JOB_LIFE_NS (60 * SECOND_NS)
#define CHUNK_LIFE_NS (3600 * SECOND_NS)

enum { TAKE_MS = 1000, PAUSE_US = 200 * 1000 };

struct Streams {
    Bus *bus;
    jsCtx *jet;
    kvStore *bucket;
};

/* One that exists with other settings is left as its owner has made it, with replicas for one. */
static natsStatus make_queue(jsCtx *jet)
{
    jsErrCode cause = 0;
    jsStreamConfig stream;
    jsStreamConfig_Init(&stream);
    stream.Name = STREAM;
    stream.Subjects = (const char *[]){SUBJECT_JOBS};
    stream.SubjectsLen = 1;
    stream.Retention = js_WorkQueuePolicy;
    stream.MaxAge = JOB_LIFE_NS;
    natsStatus status = js_AddStream(NULL, jet, &stream, NULL, &cause);
    jsConsumerConfig consumer;
    jsConsumerConfig_Init(&consumer);
    consumer.Durable = CONSUMER;
    consumer.AckPolicy = js_AckExplicit;
    consumer.MaxWaiting = 64 * 1024;
    return status == NATS_OK || cause == JSStreamNameExistErr
               ? js_AddConsumer(NULL, jet, STREAM, &consumer, NULL, NULL)
               : status;
}

/* The bucket comes last, so that whoever finds it can count on the queue. */
static natsStatus make_all(jsCtx *jet, kvStore **bucket)
{
    kvConfig config;
    kvConfig_Init(&config);
    config.Bucket = BUCKET;
    config.TTL = CHUNK_LIFE_NS;
    natsStatus status = make_queue(jet);
    return status != NATS_OK || js_KeyValue(bucket, jet, BUCKET) == NATS_OK
               ? status
               : js_CreateKeyValue(bucket, jet, &config);
}

Streams *streams_open(Bus *bus, GError **error)
{
    g_autoptr(Streams) streams = g_new0(Streams, 1);
    streams->bus = bus;
    natsStatus status = natsConnection_JetStream(&streams->jet, bus->connection, NULL)
                            ?: js_KeyValue(&streams->bucket, streams->jet, BUCKET);
    if (status == NATS_NOT_FOUND) {
        status = make_all(streams->jet, &streams->bucket);
    }
    if (status != NATS_OK) {
        g_autofree char *cause = bus_explain(status);
        error_input(error, "%s: cannot use JetStream: %s; start nats-server with -js", bus->url,
                    cause);
        return NULL;
    }
    return g_steal_pointer(&streams);
}

void streams_free(Streams *streams)
{
    kvStore_Destroy(streams->bucket);
    jsCtx_Destroy(streams->jet);
    g_free(streams);
}

void streams_repair(Streams *streams)
{
    kvStore *bucket = NULL;
    if (bus_is_up(streams->bus)) {
        make_all(streams->jet, &bucket);
    }
    kvStore_Destroy(bucket);
}

/* The bucket's `key`, or else the queue. */
static natsStatus write_once(Streams *streams, const char *key, GBytes *content)
{
    const void *data = g_bytes_get_data(content, NULL);
    int size = (int)g_bytes_get_size(content);
    if (!bus_is_up(streams->bus)) {
        return NATS_CONNECTION_DISCONNECTED;
    }
    return key ? kvStore_Put(NULL, streams->bucket, key, data, size)
               : js_Publish(NULL, streams->jet, SUBJECT_JOBS, data, size, NULL, NULL);
}

static bool write_or_repair(Streams *streams, const char *key, GBytes *content, GError **error)
{
    natsStatus status = write_once(streams, key, content);
    if (status == NATS_NO_RESPONDERS) {
        streams_repair(streams);
        status = write_once(streams, key, content);
    }
    if (status != NATS_ERR && status != NATS_MAX_PAYLOAD) {
        return true;
    }
    g_autofree char *cause = bus_explain(status);
    return error_system(error, "%s: the server refuses to store more: %s", streams->bus->url,
                        cause);
}

bool streams_queue_job(Streams *streams, GBytes *job, GError **error)
{
    return write_or_repair(streams, NULL, job, error);
}

bool streams_put_chunk(Streams *streams, const char *key, GBytes *chunk, GError **error)
{
    return write_or_repair(streams, key, chunk, error);
}

GBytes *streams_get_chunk(Streams *streams, const char *key)
{
    kvEntry *entry = NULL;
    if (!bus_is_up(streams->bus) || kvStore_Get(&entry, streams->bucket, key) != NATS_OK) {
        return NULL;
    }
    return g_bytes_new_with_free_func(kvEntry_Value(entry), kvEntry_ValueLen(entry),
                                      (GDestroyNotify)kvEntry_Destroy, entry);
}

static natsStatus open_tap(Streams *streams, Tap **tap)
{
    jsSubOptions options;
    jsSubOptions_Init(&options);
    options.Stream = STREAM;
    options.Consumer = CONSUMER;
    return js_PullSubscribe(tap, streams->jet, SUBJECT_JOBS, CONSUMER, NULL, &options, NULL);
}

/* It leaves the queue at once: from here on the client's ticket, not the server, looks after it. */
GBytes *streams_take_job(Streams *streams, Tap **tap)
{
    natsMsgList list = {0};
    natsStatus status = bus_is_up(streams->bus) ? NATS_OK : NATS_CONNECTION_DISCONNECTED;
    if (status == NATS_OK && !*tap) {
        status = open_tap(streams, tap);
    }
    status = status ?: natsSubscription_Fetch(&list, *tap, 1, TAKE_MS, NULL);
    if (status != NATS_OK) {
        g_usleep(status == NATS_TIMEOUT || status == NATS_CONNECTION_CLOSED ? 0 : PAUSE_US);
        return NULL;
    }
    GBytes *job = g_bytes_new(natsMsg_GetData(list.Msgs[0]), natsMsg_GetDataLength(list.Msgs[0]));
    natsMsg_Ack(list.Msgs[0], NULL);
    natsMsgList_Destroy(&list);
    return job;
}
