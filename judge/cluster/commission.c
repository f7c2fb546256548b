#include "cluster/commission.h"

static const Field FIELDS[] = {
    FIELD(Commission, name),
    FIELD_AS(Commission, entry, FIELD_NAME),
    FIELD(Commission, language),
    FIELD(Commission, submission.files),
    FIELD(Commission, submission.is_solver),
    FIELD_ENUM(Commission, submission.mode, MODE_FUNCTION),
    FIELD(Commission, options.all),
    FIELD(Commission, options.samples),
    FIELD(Commission, options.timeouts),
    FIELD(Commission, options.seconds),
    FIELD(Commission, options.measure_margin),
    {0},
};

void commission_clear(Commission *commission)
{
    g_free(commission->name);
    g_free(commission->entry);
    g_free(commission->language);
    submission_clear(&commission->submission);
}

json_t *commission_pack(const Submission *submission, const char *name, JobOptions options,
                        Cargo *cargo)
{
    Commission borrowed = {(char *)name, (char *)submission->entry, submission->language->id,
                           *submission, options};
    return fields_pack(&(Packing){cargo, NULL}, FIELDS, &borrowed);
}

bool commission_unpack(json_t *packed, const Supplier *supplier, const Languages *languages,
                       Commission *commission, GError **error)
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
