#include "engine/cluster/job_request.h"

#include "engine/job_options.h"

static json_t *encode_options(Encoder *encoder, const void *object)
{
    return struct_encode(encoder, JOB_OPTIONS_FIELDS, &((const JobRequest *)object)->options);
}

static void decode_options(Decoder *decoder, json_t *value, void *object)
{
    struct_decode(decoder, JOB_OPTIONS_FIELDS, value, &((JobRequest *)object)->options);
}

static const StructField REQUEST_FIELDS[] = {
    FIELD(JobRequest, problem.name),
    FIELD(JobRequest, problem.program_paths),
    FIELD(JobRequest, name),
    FIELD_AS(JobRequest, entry, FIELD_FILE_NAME),
    FIELD(JobRequest, language),
    FIELD_BY(JobRequest, options, encode_options, decode_options),
    {0},
};

void job_request_clear(JobRequest *request)
{
    blob_unref(request->problem.manifest);
    g_free(request->problem.name);
    g_strfreev(request->problem.program_paths);
    g_free(request->name);
    g_free(request->entry);
    g_free(request->language);
    if (request->options.files) {
        g_ptr_array_unref((Bundle *)request->options.files);
    }
}

static GStrv list_program_paths(const Problem *problem)
{
    g_autoptr(GPtrArray) tools = problem_judging_tools(problem);
    GStrv paths = g_new0(char *, tools->len + 1);
    for (size_t index = 0; index < tools->len; index++) {
        paths[index] = problem_show(problem, ((const Tool *)tools->pdata[index])->path);
    }
    return paths;
}

json_t *job_request_encode(const Problem *problem, const Submission *submission, const char *name,
                           JobOptions options, BlobSet *blobs)
{
    g_auto(GStrv) program_paths = list_program_paths(problem);
    options.files = submission->files;
    options.is_solver = submission->is_solver;
    options.mode = submission->mode;
    JobRequest borrowed = {
        .problem = {.name = problem->name, .program_paths = program_paths},
        .name = (char *)name,
        .entry = (char *)submission->entry,
        .language = submission->language->id,
        .options = options,
    };
    g_auto(Encoder) encoder = {.blobs = blobs};
    return json_pack("{ss so}", "problem", blob_name(problem->snapshot.manifest), "request",
                     struct_encode(&encoder, REQUEST_FIELDS, &borrowed));
}

bool job_request_decode(json_t *encoded, const BlobSource *source, const Languages *languages,
                        JobRequest *request, Submission *submission, GError **error)
{
    Decoder decoder = {.source = source};
    struct_decode(&decoder, REQUEST_FIELDS, json_object_get(encoded, "request"), request);
    RequestedProblem *problem = &request->problem;
    const char *manifest = json_string_value(json_object_get(encoded, "problem"));
    if (decoder_expect(&decoder, manifest && problem->name && problem->program_paths, "problem")) {
        problem->manifest = source->get(manifest, source->context, &decoder.error);
    }
    decoder_expect(&decoder, request->name && request->language && request->options.files,
                   "submission");
    if (decoder.error) {
        g_propagate_error(error, decoder.error);
        return false;
    }
    *submission = (Submission){
        .is_solver = request->options.is_solver,
        .files = (Bundle *)request->options.files,
        .entry = request->entry,
        .language = languages_find(languages, request->language, error),
        .mode = request->options.mode,
    };
    return submission->language != NULL;
}
