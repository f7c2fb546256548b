#include "classroom/feedback_zip.h"

#include "base/file.h"
#include "base/parcel.h"
#include "base/unpack.h"
#include "classroom/feedback.h"
#include "classroom/sorting.h"
#include "classroom/view_text.h"

#include <unistd.h>

#define PAGE_NAME "feedback.html"

struct FeedbackZip {
    const Roll *roll;
    Shelf *shelf;
    GMutex lock;
    Parcel *parcel;
    GPtrArray *drafts;   /* of char: the files that hold its content, so that memory stays small */
    GHashTable *reached; /* a set of students, and of the senders whose whole group is reached */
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

FeedbackZip *feedback_zip_new(const Roll *roll, Shelf *shelf)
{
    FeedbackZip *zip = g_new(FeedbackZip, 1);
    *zip = (FeedbackZip){
        .roll = roll,
        .shelf = shelf,
        .parcel = parcel_new(file_open),
        .drafts = g_ptr_array_new_with_free_func(remove_draft),
        .reached = g_hash_table_new(NULL, NULL),
    };
    g_mutex_init(&zip->lock);
    return zip;
}

void feedback_zip_free(FeedbackZip *zip)
{
    parcel_free(zip->parcel);
    g_ptr_array_unref(zip->drafts);
    g_hash_table_unref(zip->reached);
    g_mutex_clear(&zip->lock);
    g_free(zip);
}

/* Canvas gives a member's feedback to the whole group; Moodle, only what has the group's id. */
bool feedback_zip_goes_to_group(const Roll *roll, const Student *student)
{
    if (roll->download->platform == PLATFORM_CANVAS) {
        return student->group || student->shares_work;
    }
    return student->is_groups_work;
}

static bool add_file(FeedbackZip *zip, const Student *student, const char *name, GBytes *content,
                     GError **error)
{
    char *draft = shelf_draft(zip->shelf);
    bool written = g_file_set_contents_full(draft, g_bytes_get_data(content, NULL),
                                            (gssize)g_bytes_get_size(content),
                                            G_FILE_SET_CONTENTS_NONE, 0666, error);
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&zip->lock);
    g_ptr_array_add(zip->drafts, draft);
    parcel_add_file(zip->parcel, name, draft);
    if (feedback_zip_goes_to_group(zip->roll, student)) {
        g_hash_table_add(zip->reached, (void *)student->sender);
    } else {
        g_hash_table_add(zip->reached, (void *)student);
    }
    return written;
}

/* A teammate who handed in nothing has no name in the download, but has an id in the worksheet. */
static char *name_for_moodle(const Roll *roll, const Student *student)
{
    if (student->is_sender || student->is_groups_work) {
        return g_strdup(((const Upload *)student->sender->uploads->pdata[0])->reply);
    }
    if (roll->sheet && sheet_platform(roll->sheet) == PLATFORM_MOODLE) {
        return label_moodle_reply(student->person.name, student->person.id);
    }
    return g_strdup("");
}

static bool add_for_moodle(FeedbackZip *zip, const Student *student, json_t *view, GError **error)
{
    g_autofree char *start = name_for_moodle(zip->roll, student);
    g_autofree char *name = g_strconcat(start, PAGE_NAME, NULL);
    g_autoptr(GBytes) page = feedback_as_page(view);
    return !*start || add_file(zip, student, name, page, error);
}

/* How well feedback can be read under the name of an upload: best as text, then as an archive. */
static int rate_upload(const Upload *upload)
{
    if (!*upload->reply) {
        return 0;
    }
    if (sorting_is_document(upload->name)) {
        return 1;
    }
    return unpack_recognises(upload->name) ? 2 : 3;
}

/* Canvas takes feedback only for a file of the latest attempt. NULL if there is none. */
static const Upload *choose_upload(const Sender *sender)
{
    const Handin *last = &g_array_index(sender->handins, Handin, sender->handins->len - 1);
    const Upload *best = NULL;
    for (size_t index = 0; index < last->uploads->len; index++) {
        const Upload *upload = last->uploads->pdata[index];
        if (!best || rate_upload(upload) >= rate_upload(best)) {
            best = upload;
        }
    }
    return best && rate_upload(best) > 1 ? best : NULL;
}

static GBytes *pack_page(json_t *view, const char *name, GError **error)
{
    g_autoptr(GBytes) page = feedback_as_page(view);
    g_autoptr(Parcel) parcel = parcel_new(file_open);
    g_autofree char *lower = g_ascii_strdown(name, -1);
    parcel_add(parcel, PAGE_NAME, page);
    return parcel_to_archive(parcel, lower, error);
}

/* Canvas shows the file under the name of the student's own, so it must be of that kind. */
static bool add_for_canvas(FeedbackZip *zip, const Student *student, json_t *view, GError **error)
{
    const Upload *upload = choose_upload(student->sender);
    if (!upload) {
        return true;
    }
    if (unpack_recognises(upload->name)) {
        g_autoptr(GBytes) archive = pack_page(view, upload->name, error);
        g_autofree char *extension = g_utf8_make_valid(file_extension(upload->name), -1);
        g_autofree char *name = g_strconcat(upload->reply, "feedback.", extension, NULL);
        return archive && add_file(zip, student, name, archive, error);
    }
    char *text = view_text_feedback(view);
    g_autoptr(GBytes) content = g_bytes_new_take(text, strlen(text));
    g_autofree char *name = g_strconcat(upload->reply, "feedback.txt", NULL);
    return add_file(zip, student, name, content, error);
}

bool feedback_zip_add(FeedbackZip *zip, const Student *student, json_t *view, GError **error)
{
    Platform platform = zip->roll->download->platform;
    if (!student->sender || student->standing == STANDING_DOUBTFUL ||
        !feedback_zip_is_taken_by(platform)) {
        return true;
    }
    if (platform == PLATFORM_CANVAS) {
        return add_for_canvas(zip, student, view, error);
    }
    return add_for_moodle(zip, student, view, error);
}

bool feedback_zip_write(FeedbackZip *zip, const char *name, GError **error)
{
    const Roll *roll = zip->roll;
    for (size_t index = 0; index < roll->students->len; index++) {
        const Student *student = roll_student(roll, index);
        bool is_reached = g_hash_table_contains(zip->reached, student) ||
                          g_hash_table_contains(zip->reached, student->sender);
        if (student->sender && student->standing != STANDING_DOUBTFUL && !is_reached) {
            g_autofree char *who = student_name_with_id(student);
            roll_warn(roll, "%s: %s has no place for their feedback; send them %s yourself", who,
                      platform_name(roll->download->platform), student->page);
        }
    }
    g_autofree char *draft = shelf_draft(zip->shelf);
    return parcel_write_zip(zip->parcel, draft, "", error) &&
           shelf_publish(zip->shelf, name, draft, error);
}
