#include "site/api/uploaded_program.h"

#include "engine/boxed_unpack.h"
#include "engine/submission_files.h"
#include "engine/submission_language.h"
#include "language/output_files.h"
#include "site/api/contest_problem.h"
#include "site/contest/submission_changes.h"
#include "site/judging_queue.h"

enum { MAX_TOKEN_BYTES = 64, MAX_OUTPUTS_MIB = 10 };

void uploaded_program_clear(UploadedProgram *program)
{
    g_clear_pointer(&program->files, g_ptr_array_unref);
    g_clear_pointer(&program->version, problem_version_unref);
}

/* CLICS sends one zip, as `data`, and does not name it. */
static Bundle *decode_files(const json_t *list)
{
    Bundle *files = bundle_new();
    for (size_t index = 0; index < json_array_size(list); index++) {
        const json_t *file = json_array_get(list, index);
        const char *zip = json_string_value(json_object_get(file, "data"));
        const char *name = zip ? "files.zip" : json_string_value(json_object_get(file, "name"));
        const char *text = zip ?: json_string_value(json_object_get(file, "base64"));
        size_t size = 0;
        guchar *data = g_base64_decode(text ?: "", &size);
        g_autoptr(GBytes) content = g_bytes_new_take(data, size);
        bundle_put(files, name ?: "", content);
    }
    return files;
}

static bool check_files(const Bundle *files, const Problem *problem, GError **error)
{
    size_t bytes = 0;
    for (size_t index = 0; index < files->len; index++) {
        bytes += g_bytes_get_size(bundle_file(files, index)->content);
        if (!g_utf8_validate(bundle_file(files, index)->name, -1, NULL)) {
            return refusal_set(error, REFUSED_BAD_REQUEST, "a file's name is not in UTF-8");
        }
    }
    if (problem->is_output_only) {
        return bytes <= (size_t)MAX_OUTPUTS_MIB << 20 ||
               refusal_set(error, REFUSED_TOO_LARGE,
                           "the outputs are larger than the limit of %d MiB", MAX_OUTPUTS_MIB);
    }
    if (bytes > MAX_SOURCE_KIB * 1024) {
        return refusal_set(error, REFUSED_TOO_LARGE,
                           "the source is larger than the limit of %d KiB", MAX_SOURCE_KIB);
    }
    if (bytes > 0) {
        return true;
    }
    return refusal_set(error, REFUSED_BAD_REQUEST, "the source is empty");
}

static Bundle *unpack_files(HttpRequest *request, const Problem *problem, GError **error)
{
    g_autoptr(Bundle) sent = request->uploads
                                 ? g_ptr_array_ref(request->uploads)
                                 : decode_files(json_object_get(request->body, "files"));
    g_autoptr(Bundle) files =
        boxed_unpack_sent(request->access.site->engine->box_config, sent, error);
    if (!files || !check_files(files, problem, error)) {
        return NULL;
    }
    return g_steal_pointer(&files);
}

static bool check_program(const HttpRequest *request, UploadedProgram *program, GError **error)
{
    const Languages *languages = request->access.contest->languages;
    const Problem *problem = program->version->problem;
    if (problem->is_output_only) {
        program->language = &OUTPUT_FILES;
        return true;
    }
    const char *name = request_text(request, "language") ?: request_text(request, "language_id");
    program->language = name
                            ? languages_find(languages, name, error)
                            : submission_language_detect(problem, languages, program->files, error);
    return program->language &&
           submission_files_check(problem, languages, program->language, program->files, error);
}

/* Otherwise a team could try its programs for a running contest here, without a penalty. */
static bool check_not_in_use(const Access *access, const char *id, GError **error)
{
    if (access_problem_is_in_use(access, id, error)) {
        return refusal_set(error, REFUSED_CONFLICT,
                           "a contest that is running has this problem; submit it there");
    }
    return !*error;
}

bool uploaded_program_read(HttpRequest *request, const char *what, unsigned limit,
                           UploadedProgram *program, GError **error)
{
    const Access *access = &request->access;
    const char *id = request_text(request, "problem") ?: request_text(request, "problem_id");
    program->version = contest_problem_open(access, id, error);
    if (!program->version || !check_not_in_use(access, id, error)) {
        return false;
    }
    program->problem = contest_find_problem(access->contest, id);
    if (!access_is_host(access) &&
        !rate_limit_take(access->site->rate_limits, what, access_team_id(access), limit, error)) {
        return false;
    }
    program->files = unpack_files(request, program->version->problem, error);
    return program->files && check_program(request, program, error);
}

static gint64 add_submission(HttpRequest *request, const char *token, GError **error)
{
    Access *access = &request->access;
    g_auto(UploadedProgram) program = {0};
    if (!uploaded_program_read(request, "submissions",
                               access->contest->rules.submissions_per_minute, &program, error)) {
        return 0;
    }
    NewSubmission added = {program.problem, program.language, program.files, token};
    return submission_changes_add(access, added, error);
}

ContestSubmission *uploaded_program_submit(HttpRequest *request, GError **error)
{
    Access *access = &request->access;
    const char *token = request_text(request, "token");
    if (token && strlen(token) > MAX_TOKEN_BYTES) {
        refusal_set(error, REFUSED_BAD_REQUEST, "a token has at most %d bytes", MAX_TOKEN_BYTES);
        return NULL;
    }
    gint64 id =
        submission_changes_find_sent(access, token, error) ?: add_submission(request, token, error);
    ContestSubmission *submission = id > 0 ? contest_submission_find_open(access, id, error) : NULL;
    if (submission) {
        request->status = MHD_HTTP_CREATED;
        judging_queue_add(access->site, access->contest, submission);
    }
    return submission;
}
