#include "engine/boxed_unpack.h"

#include "base/archive/records.h"
#include "base/archive/unpack.h"
#include "base/file.h"
#include "base/gather.h"
#include "box/box.h"
#include "box/describe_end.h"
#include "box/limits.h"
#include "problem/formats/archive/extract_leniently.h"
#include "problem/formats/archive/extract_records.h"

#include <fcntl.h>
#include <sys/statvfs.h>
#include <unistd.h>

#define HELPER "judge-unpack"

enum { SCRATCH_BYTES = 1024 * 1024 };

typedef struct {
    char *command;      /* of judge-unpack */
    const char *advice; /* for an archive that passes a limit */
    double seconds;
    double memory_mib;
    double output_mib;
    unsigned max_records;
    unsigned free_boxes; /* under `boxes_lock`; it bounds the memory of all such uploads */
} UploadKind;

static UploadKind sources = {.command = "sources",
                             .advice = "send it as an ordinary zip",
                             .seconds = 10,
                             .memory_mib = 512,
                             .output_mib = 40,
                             .max_records = 2000,
                             .free_boxes = 4};

static UploadKind problems = {.command = "problem",
                              .advice = "send it as an ordinary zip",
                              .seconds = 60,
                              .memory_mib = 1024,
                              .output_mib = EXTRACT_UPLOAD_MAX_MIB + 128,
                              .max_records = EXTRACT_UPLOAD_MAX_ENTRIES + 1,
                              .free_boxes = 1};

static UploadKind downloads = {.command = "download",
                               .advice = "send it in parts",
                               .seconds = 60,
                               .memory_mib = 1024,
                               .output_mib = EXTRACT_UPLOAD_MAX_MIB,
                               .max_records = 200000,
                               .free_boxes = 1};

static GMutex boxes_lock;
static GCond box_was_freed;

static void wait_for_box(UploadKind *kind)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&boxes_lock);
    while (kind->free_boxes == 0) {
        g_cond_wait(&box_was_freed, &boxes_lock);
    }
    kind->free_boxes--;
}

static void give_box_back(UploadKind *kind)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&boxes_lock);
    kind->free_boxes++;
    g_cond_broadcast(&box_was_freed);
}

static bool fail_unfinished(const UploadKind *kind, const char *name, const BoxResult *result,
                            const Limits *limits, GError **error)
{
    g_autofree char *end = describe_end(&result->report, limits);
    StopReason stop = result->report.stop;
    bool has_failed_itself = stop == STOP_NONE && result->report.signal == 0;
    if (has_failed_itself || stop == STOP_STARVED || stop == STOP_NOT_STARTED) {
        return error_system(error, "%s: " HELPER " %s: %s", name, end, g_strchomp(result->log));
    }
    return error_input(error, "%s: the program that unpacks it %s; %s", name, end, kind->advice);
}

/* The box is gone when this returns, so nothing can change `output` any more. */
static bool run_helper(const BoxConfig *box_config, const UploadKind *kind, const char *name,
                       int input, int output, GError **error)
{
    g_autofree char *path = file_beside_judge(HELPER);
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
    if (!file) {
        return false;
    }
    g_autoptr(GBytes) content = g_mapped_file_get_bytes(file);
    g_autoptr(Bundle) program = bundle_new();
    bundle_put(program, HELPER, content);
    BoxRun run = {
        .program = program,
        .program_id = HELPER,
        .command = (char *[]){"{program}/" HELPER, kind->command, NULL},
        .input_fd = input,
        .output_fd = output,
        .error_fd = -1,
        .limits = limits_for_submission(kind->seconds, kind->memory_mib, kind->output_mib, 1),
    };
    g_autoptr(Box) box = box_new(box_config, false, SCRATCH_BYTES);
    g_auto(BoxResult) result = {0};
    if (!box_run(box, &run, &result, error)) {
        return false;
    }
    if (!box_result_exited(&result, 0)) {
        return fail_unfinished(kind, name, &result, &run.limits, error);
    }
    return true;
}

static int seal_files(const Bundle *files, GError **error)
{
    auto_fd fd = file_sealable(error);
    if (fd < 0 || !records_write_bundle(fd, files, error)) {
        return -1;
    }
    return file_seal(g_steal_fd(&fd), true, error);
}

/* Of Record, with paths that are safe to use. */
static GPtrArray *unpack_in_box(const BoxConfig *box_config, UploadKind *kind, const char *name,
                                const Bundle *files, int output, GError **error)
{
    wait_for_box(kind);
    auto_fd input = seal_files(files, error);
    bool has_run = input >= 0 && run_helper(box_config, kind, name, input, output, error);
    give_box_back(kind);
    if (!has_run) {
        return NULL;
    }
    g_autoptr(GPtrArray) records = records_read(output, kind->max_records, error);
    if (!records || !records_check_paths(records, error)) {
        return NULL;
    }
    if (records->len == 0) {
        error_input(error, "%s: holds no files", name);
        return NULL;
    }
    return g_steal_pointer(&records);
}

static bool has_archive(const Bundle *files)
{
    for (size_t index = 0; index < files->len; index++) {
        if (unpack_recognises(bundle_file(files, index)->name)) {
            return true;
        }
    }
    return false;
}

Bundle *boxed_unpack_sent_wrapped(const BoxConfig *box_config, const Bundle *sent, GError **error)
{
    if (!has_archive(sent)) {
        return gather_sent_wrapped(sent, error);
    }
    auto_fd output = file_in_memory(error);
    if (output < 0) {
        return NULL;
    }
    g_autoptr(GPtrArray) records =
        unpack_in_box(box_config, &sources, "the submission", sent, output, error);
    return records ? records_to_bundle(records) : NULL;
}

Bundle *boxed_unpack_sent(const BoxConfig *box_config, const Bundle *sent, GError **error)
{
    if (!gather_check_bare_names(sent, error)) {
        return NULL;
    }
    g_autoptr(Bundle) files = boxed_unpack_sent_wrapped(box_config, sent, error);
    return files ? gather_unwrap(files) : NULL;
}

/* A problem may be too large for memory. */
static int open_nameless_file(const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, "records", NULL);
    auto_fd fd = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (fd < 0 || unlink(path) != 0) {
        error_errno(error, JUDGE_ERROR_SYSTEM, "cannot write in %s", folder);
        return -1;
    }
    return g_steal_fd(&fd);
}

static char *fill_folder(const BoxConfig *box_config, const char *name, GBytes *archive,
                         const char *folder, GError **error)
{
    auto_fd output = open_nameless_file(folder, error);
    if (output < 0) {
        return NULL;
    }
    g_autoptr(Bundle) files = bundle_new();
    bundle_put(files, name, archive);
    g_autoptr(GPtrArray) records = unpack_in_box(box_config, &problems, name, files, output, error);
    return records ? extract_from_records(name, records, folder, error) : NULL;
}

char *boxed_unpack_problem(const BoxConfig *box_config, const char *name, GBytes *archive,
                           const char *folder, GError **error)
{
    if (mkdir(folder, 0700) != 0) {
        error_errno(error, JUDGE_ERROR_SYSTEM, "cannot make %s", folder);
        return NULL;
    }
    char *problem = fill_folder(box_config, name, archive, folder, error);
    if (!problem) {
        file_remove_tree(folder);
    }
    return problem;
}

static bool unpack_download(const BoxConfig *box_config, const char *path, const char *name,
                            const char *folder, GError **error)
{
    g_autofree char *place = g_path_get_dirname(folder);
    auto_fd output = open_nameless_file(place, error);
    g_autoptr(GMappedFile) file = output < 0 ? NULL : g_mapped_file_new(path, FALSE, error);
    if (!file) {
        return false;
    }
    g_autoptr(GBytes) archive = g_mapped_file_get_bytes(file);
    g_autoptr(Bundle) files = bundle_new();
    bundle_put(files, name, archive);
    g_autoptr(GPtrArray) records =
        unpack_in_box(box_config, &downloads, name, files, output, error);
    return records && extract_leniently_from_records(name, records, folder, error);
}

char *boxed_unpack_download(const BoxConfig *box_config, const char *path, const char *name,
                            const char *place, GHashTable *left_out, GError **error)
{
    g_autofree char *folder = g_build_filename(place, "files", NULL);
    if (!file_is_folder(folder)) {
        if (g_mkdir_with_parents(folder, 0700) != 0) {
            error_errno(error, JUDGE_ERROR_SYSTEM, "cannot make %s", folder);
            return NULL;
        }
        if (!unpack_download(box_config, path, name, folder, error)) {
            file_remove_tree(place);
            return NULL;
        }
    }
    return extract_leniently_list_left_out(folder, left_out, error) ? g_steal_pointer(&folder)
                                                                    : NULL;
}

GPtrArray *boxed_unpack_backup(const BoxConfig *box_config, const char *path, const char *folder,
                               GError **error)
{
    auto_fd input = file_open(path, error);
    auto_fd output = input < 0 ? -1 : open_nameless_file(folder, error);
    if (output < 0) {
        return NULL;
    }
    struct statvfs disk;
    if (fstatvfs(output, &disk) != 0) {
        error_errno(error, JUDGE_ERROR_SYSTEM, "cannot write in %s", folder);
        return NULL;
    }
    UploadKind backups = {
        .command = "backup",
        .advice = "the disk must have room for twice its files",
        .seconds = 3600,
        .memory_mib = 512,
        .output_mib = (double)(disk.f_bavail * disk.f_frsize / 2 >> 20),
        .max_records = BOXED_UNPACK_MAX_BACKUP_ENTRIES,
    };
    if (!run_helper(box_config, &backups, path, input, output, error)) {
        return NULL;
    }
    g_autoptr(GPtrArray) records = records_read(output, backups.max_records, error);
    if (!records) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    if (!records_check_paths(records, NULL)) {
        error_input(error, "%s: is not a backup that `judge backup` made", path);
        return NULL;
    }
    return g_steal_pointer(&records);
}
