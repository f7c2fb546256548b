#include "engine/cluster/job_request.h"

static const Field FIELDS[] = {
    FIELD(JobRequest, name),
    FIELD_AS(JobRequest, entry, FIELD_NAME),
    FIELD(JobRequest, language),
    FIELD(JobRequest, submission.files),
    FIELD(JobRequest, submission.is_solver),
    FIELD_ENUM(JobRequest, submission.mode, MODE_FUNCTION),
    FIELD(JobRequest, options.all),
    FIELD(JobRequest, options.samples),
    FIELD(JobRequest, options.timeouts),
    FIELD(JobRequest, options.seconds),
    FIELD(JobRequest, options.measure_margin),
    {0},
};

void job_request_clear(JobRequest *commission)
{
    g_free(commission->name);
    g_free(commission->entry);
    g_free(commission->language);
    submission_clear(&commission->submission);
}

json_t *job_request_pack(const Submission *submission, const char *name, JobOptions options,
                         Cargo *cargo)
{
    JobRequest borrowed = {(char *)name, (char *)submission->entry, submission->language->id,
                           *submission, options};
    return fields_pack(&(Packing){cargo, NULL}, FIELDS, &borrowed);
}

bool job_request_unpack(json_t *packed, const Supplier *supplier, const Languages *languages,
                        JobRequest *commission, GError **error)
{
    Unpacking unpacking = {supplier, NULL};
    Submission *submission = &commission->submission;
    fields_unpack(&unpacking, FIELDS, packed, commission);
    if (!fields_expect(&unpacking, commission->name && commission->language && submission->files,
                       "submission")) {
        g_propagate_error(error, unpacking.error);
        return false;
    }
    submission->entry = commission->entry;
    submission->language = languages_find(languages, commission->language, error);
    return submission->language != NULL;
}
