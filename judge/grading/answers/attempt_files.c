#include "grading/answers/attempt_files.h"

#include "base/archive/unpack.h"
#include "base/file.h"
#include "base/gather.h"
#include "base/notebook.h"
#include "base/text.h"
#include "grading/answers/answer_naming.h"

void attempt_files_clear(AttemptFiles *sent)
{
    g_clear_pointer(&sent->files, g_ptr_array_unref);
    g_clear_pointer(&sent->unread, g_ptr_array_unref);
}

bool attempt_files_is_document(const char *name)
{
    static const char *const KINDS[] = {"pdf",  "doc",  "docx", "odt", "rtf",  "pages",
                                        "ppt",  "pptx", "png",  "jpg", "jpeg", "gif",
                                        "heic", "mp4",  "mov",  "exe", NULL};
    g_autofree char *extension = g_ascii_strdown(file_extension(name), -1);
    return g_strv_contains(KINDS, extension);
}

static bool add_file(AttemptFiles *sent, const char *name, GBytes *content, GError **error)
{
    const BundleFile *twin = bundle_find(sent->files, name);
    if (twin && !g_bytes_equal(twin->content, content)) {
        return error_input(error, "there are two different files named %s", name);
    }
    if (attempt_files_is_document(name)) {
        bundle_put_text(sent->unread, name, "");
    } else {
        bundle_put(sent->files, name, content);
    }
    return true;
}

/* An archive that is named for a task keeps that name, as a folder. */
static bool add_gathered(AttemptFiles *sent, const Assignment *assignment, const Upload *upload,
                         const Bundle *files, GError **error)
{
    bool is_one =
        *upload->name && !unpack_recognises(upload->name) && !file_is_folder(upload->path);
    /* Canvas's number for a file that is sent again may really be part of a task's name. */
    bool keeps_number = !answer_naming_is_for_any(assignment, upload->name) &&
                        answer_naming_is_for_any(assignment, upload->as_sent);
    const char *own = keeps_number ? upload->as_sent : upload->name;
    g_autofree char *stem = g_strndup(own, strcspn(own, "."));
    bool is_task =
        assignment->tasks->len > 1 && *stem && answer_naming_is_for_any(assignment, stem);
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        g_autofree char *name =
            is_one ? g_strdup(own) : g_build_filename(is_task ? stem : "", file->name, NULL);
        if (!add_file(sent, name, file->content, error)) {
            return false;
        }
    }
    return true;
}

static bool add_upload(AttemptFiles *sent, const Assignment *assignment, const Upload *upload,
                       GError **error)
{
    if (upload->is_typed) {
        bundle_put_text(sent->unread, TYPED_TEXT_NAME, "");
        return true;
    }
    if (*upload->name &&
        (attempt_files_is_document(upload->name) || gather_is_junk(upload->name))) {
        bundle_put_text(sent->unread, upload->name, "");
        return true;
    }
    if (upload->refusal) {
        return error_input(error, "%s", upload->refusal);
    }
    g_auto(GStrv) inside = file_is_folder(upload->path) ? file_list(upload->path, NULL) : NULL;
    if (inside && !inside[0]) {
        return true;
    }
    const char *called = *upload->name ? upload->name : upload->shown;
    g_autoptr(GError) cause = NULL;
    g_autoptr(Bundle) files = gather_wrapped(upload->path, &cause);
    if (!files) {
        g_autoptr(GString) message = g_string_new(cause->message);
        text_replace_all(message, upload->path, called);
        return error_input(error, "%s", message->str);
    }
    return add_gathered(sent, assignment, upload, files, error);
}

static bool add_stored(AttemptFiles *sent, const SubmittedAttempt *attempt, GError **error)
{
    g_autoptr(Bundle) files = attempt->store->read(attempt->store->context, attempt->id, error);
    for (size_t index = 0; files && index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (gather_is_junk(file->name) || strcmp(file->name, TYPED_TEXT_NAME) == 0) {
            bundle_put_text(sent->unread, file->name, "");
        } else if (!add_file(sent, file->name, file->content, error)) {
            return false;
        }
    }
    return files != NULL;
}

bool attempt_files_read(AttemptFiles *sent, const Assignment *assignment,
                        const SubmittedAttempt *attempt, GError **error)
{
    *sent = (AttemptFiles){bundle_new(), bundle_new()};
    if (attempt->store && !add_stored(sent, attempt, error)) {
        return false;
    }
    for (size_t index = 0; !attempt->store && index < attempt->uploads->len; index++) {
        if (!add_upload(sent, assignment, attempt->uploads->pdata[index], error)) {
            return false;
        }
    }
    notebook_convert_all(sent->files);
    g_autofree char *clash = bundle_find_clash(sent->files);
    if (clash) {
        return error_input(error, "%s is both a file and a folder", clash);
    }
    return true;
}
