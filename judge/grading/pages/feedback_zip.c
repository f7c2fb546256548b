#include "grading/pages/feedback_zip.h"

#include "base/archive/archive_writer.h"
#include "base/archive/unpack.h"
#include "base/file.h"
#include "base/pattern.h"
#include "grading/answers/attempt_files.h"
#include "grading/pages/feedback_page.h"
#include "grading/pages/feedback_text.h"

#include <unistd.h>

#define PAGE_NAME "feedback.html"

struct FeedbackZip {
    const ClassList *class_list;
    OutputFolder *output;
    GMutex lock;
    ArchiveWriter *archive;
    GPtrArray *drafts;   /* of char: the files that hold its content, so that memory stays small */
    GHashTable *reached; /* a set of students, and of submitters whose whole group is reached */
};

bool feedback_zip_is_taken_by(Platform platform)
{
    return platform == PLATFORM_CANVAS || platform == PLATFORM_MOODLE;
}

static void remove_draft(void *path)
{
    unlink(path);
    g_free(path);
}

FeedbackZip *feedback_zip_new(const ClassList *class_list, OutputFolder *output)
{
    FeedbackZip *zip = g_new(FeedbackZip, 1);
    *zip = (FeedbackZip){
        .class_list = class_list,
        .output = output,
        .archive = archive_writer_new(file_open),
        .drafts = g_ptr_array_new_with_free_func(remove_draft),
        .reached = g_hash_table_new(NULL, NULL),
    };
    g_mutex_init(&zip->lock);
    return zip;
}

void feedback_zip_free(FeedbackZip *zip)
{
    archive_writer_free(zip->archive);
    g_ptr_array_unref(zip->drafts);
    g_hash_table_unref(zip->reached);
    g_mutex_clear(&zip->lock);
    g_free(zip);
}

/*
 * Moodle gives a group only what has the group's id. Canvas gives it any member's feedback, in a
 * group assignment; there the download has the group's name, or a copy for each member.
 */
bool feedback_zip_goes_to_group(const ClassList *class_list, const Student *student)
{
    if (class_list->download->platform == PLATFORM_CANVAS) {
        return student->sharing != SHARING_NONE && student->sharing != SHARING_BY_ONE;
    }
    return student->sharing == SHARING_NAMED;
}

/* The part of the download under which feedback for the student goes back; may be NULL. */
static const Submitter *find_recipient(const Student *student)
{
    return student->sharing == SHARING_NAMED ? student->submitter : student->own;
}

static bool add_file(FeedbackZip *zip, const Student *student, const char *name, GBytes *content,
                     GError **error)
{
    char *draft = output_folder_draft(zip->output);
    bool written = g_file_set_contents_full(draft, g_bytes_get_data(content, NULL),
                                            (gssize)g_bytes_get_size(content),
                                            G_FILE_SET_CONTENTS_NONE, 0666, error);
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&zip->lock);
    g_ptr_array_add(zip->drafts, draft);
    archive_writer_add_file(zip->archive, name, draft);
    if (feedback_zip_goes_to_group(zip->class_list, student)) {
        g_hash_table_add(zip->reached, (void *)find_recipient(student));
    } else {
        g_hash_table_add(zip->reached, (void *)student);
    }
    return written;
}

/* A teammate who handed in nothing has no name in the download, but has an id in the worksheet. */
static char *name_for_moodle(const ClassList *class_list, const Student *student)
{
    const Submitter *submitter = find_recipient(student);
    if (submitter) {
        return g_strdup(((const Upload *)submitter->uploads->pdata[0])->feedback_prefix);
    }
    if (class_list->sheet && sheet_platform(class_list->sheet) == PLATFORM_MOODLE) {
        return platform_file_name_moodle_prefix(student->person.name, student->person.id);
    }
    return g_strdup("");
}

static bool add_for_moodle(FeedbackZip *zip, const Student *student, json_t *view, GError **error)
{
    g_autofree char *start = name_for_moodle(zip->class_list, student);
    if (!*start) {
        return true;
    }
    g_autofree char *name = g_strconcat(start, PAGE_NAME, NULL);
    g_autoptr(GBytes) page = feedback_page_render(view);
    return add_file(zip, student, name, page, error);
}

/* How well feedback can be read under the name of an upload: best as text, then as an archive. */
static int rate_upload(const Upload *upload)
{
    bool is_writable =
        !pattern_matches("\\.(rar|zst|jar|class)\\z", PATTERN_CASELESS, upload->name);
    if (!*upload->feedback_prefix || !is_writable || attempt_files_is_document(upload->name)) {
        return 0;
    }
    return unpack_recognises(upload->name) ? 1 : 2;
}

/* Canvas takes feedback only for a file of the latest attempt. NULL if there is none. */
static const Upload *choose_upload(const Submitter *submitter)
{
    const SubmittedAttempt *last = submitter_last_attempt(submitter);
    const Upload *best = NULL;
    for (size_t index = 0; index < last->uploads->len; index++) {
        const Upload *upload = last->uploads->pdata[index];
        if (!best || rate_upload(upload) >= rate_upload(best)) {
            best = upload;
        }
    }
    return best && rate_upload(best) > 0 ? best : NULL;
}

static GBytes *pack_page(json_t *view, const char *name, GError **error)
{
    g_autoptr(GBytes) page = feedback_page_render(view);
    g_autoptr(ArchiveWriter) archive = archive_writer_new(file_open);
    g_autofree char *lower = g_ascii_strdown(name, -1);
    archive_writer_add(archive, PAGE_NAME, page);
    return archive_writer_to_archive(archive, lower, error);
}

/* Canvas shows the file under the name of the student's own, so it must be of that kind. */
static bool add_for_canvas(FeedbackZip *zip, const Student *student, json_t *view, GError **error)
{
    const Upload *upload = find_recipient(student) ? choose_upload(find_recipient(student)) : NULL;
    if (!upload) {
        return true;
    }
    if (unpack_recognises(upload->name)) {
        g_autoptr(GBytes) archive = pack_page(view, upload->name, error);
        if (!archive) {
            return false;
        }
        g_autofree char *extension = g_utf8_make_valid(file_extension(upload->name), -1);
        g_autofree char *name = g_strconcat(upload->feedback_prefix, "feedback.", extension, NULL);
        return add_file(zip, student, name, archive, error);
    }
    char *text = feedback_text_whole(view);
    g_autoptr(GBytes) content = g_bytes_new_take(text, strlen(text));
    g_autofree char *name = g_strconcat(upload->feedback_prefix, "feedback.txt", NULL);
    return add_file(zip, student, name, content, error);
}

bool feedback_zip_add(FeedbackZip *zip, const Student *student, json_t *view, GError **error)
{
    Platform platform = zip->class_list->download->platform;
    if (!student->submitter || student->status == MARK_NEEDS_A_LOOK ||
        !feedback_zip_is_taken_by(platform)) {
        return true;
    }
    if (platform == PLATFORM_CANVAS) {
        return add_for_canvas(zip, student, view, error);
    }
    return add_for_moodle(zip, student, view, error);
}

static bool has_own_override(const ClassList *class_list, const Student *student)
{
    for (size_t index = 0; index < student->overrides->len; index++) {
        if (!class_list_is_group(class_list,
                                 ((const Override *)student->overrides->pdata[index])->person)) {
            return true;
        }
    }
    return false;
}

/* Moodle's worksheet carries a member's own mark and comment, but Canvas's gradebook no comment. */
static void warn_of_unreached(const FeedbackZip *zip)
{
    const ClassList *class_list = zip->class_list;
    Platform platform = class_list->download->platform;
    g_autoptr(GString) unreached = g_string_new(NULL);
    g_autoptr(GString) in_part = g_string_new(NULL);
    for (size_t index = 0; index < class_list->students->len; index++) {
        const Student *student = class_list_student(class_list, index);
        if (!student->submitter || student->status == MARK_NEEDS_A_LOOK ||
            g_hash_table_contains(zip->reached, student)) {
            continue;
        }
        if (!g_hash_table_contains(zip->reached, find_recipient(student))) {
            student_append_name(unreached, student);
        } else if (platform == PLATFORM_CANVAS && has_own_override(class_list, student)) {
            student_append_name(in_part, student);
        }
    }
    if (unreached->len > 0) {
        class_list_warn(class_list,
                        "%s has no place for the feedback of %s; send it from feedback/ yourself",
                        platform_name(platform), unreached->str);
    }
    if (in_part->len > 0) {
        class_list_warn(class_list,
                        "a group's feedback leaves out your overrides and comments for %s; they "
                        "are on their own pages in feedback/",
                        in_part->str);
    }
}

bool feedback_zip_write(FeedbackZip *zip, const char *name, GError **error)
{
    warn_of_unreached(zip);
    g_autofree char *draft = output_folder_draft(zip->output);
    if (!archive_writer_write_zip(zip->archive, draft, "", error)) {
        return false;
    }
    return output_folder_publish(zip->output, name, draft, error);
}
