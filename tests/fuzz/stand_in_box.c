#include "stand_in_box.h"

#include "base/archive/records.h"
#include "base/archive/tar_records.h"
#include "base/file.h"
#include "base/gather.h"
#include "base/text.h"
#include "box/box.h"
#include "fuzz.h"
#include "grading/downloads/platform_file_name.h"
#include "problem/formats/archive/extract_leniently.h"
#include "problem/formats/archive/extract_records.h"
#include "sandbox/log.h"

#include <elf.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#define SAYS "says "
#define LEAVES "leaves "
#define PLAN_START "key\t"

enum { MAX_INPUT_BYTES = 1024 * 1024 };

/* A class file with the least that it takes to have a main method. */
static const char MAIN_CLASS[] = "\xca\xfe\xba\xbe\0\0\0\0"
                                 "\0\3\1\0\4main\1\0\26([Ljava/lang/String;)V"
                                 "\0\0\0\0\0\0\0\0\0\0"
                                 "\0\1\0\11\0\1\0\2\0\0";

struct Box {
    int unused;
};

static GPtrArray *sayings; /* of BundleFile, borrowed: those that no run has had yet */
static char *work_folder;
static int work_fd = -1;

Engine *stand_in_engine_new(void)
{
    Engine *engine = g_new0(Engine, 1);
    engine->languages = fuzz_languages();
    engine->box_config = box_config_new((char *[]){NULL});
    engine->pool = pool_new(engine->box_config, worker_boxes_new(engine->box_config), 1);
    memory_quota_init(&engine->memory_quota, 0);
    return engine;
}

void stand_in_box_forget(void)
{
    g_clear_pointer(&sayings, g_ptr_array_unref);
    g_clear_pointer(&work_folder, g_free);
    file_close(&work_fd);
}

void stand_in_box_follow(const Parts *parts, size_t first, size_t end)
{
    stand_in_box_forget();
    work_folder = fuzz_fresh_folder("work");
    work_fd = open(work_folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    g_autoptr(GBytes) main_class = g_bytes_new_static(MAIN_CLASS, sizeof MAIN_CLASS - 1);
    g_free(fuzz_write(work_folder, "Main.class", main_class));
    sayings = g_ptr_array_new();
    for (size_t index = first; index < end; index++) {
        BundleFile *part = parts->pdata[index];
        if (g_str_has_prefix(part->name, SAYS)) {
            g_ptr_array_add(sayings, part);
        } else if (g_str_has_prefix(part->name, LEAVES) &&
                   part_name_leads_downwards(part->name + strlen(LEAVES))) {
            g_free(fuzz_write(work_folder, part->name + strlen(LEAVES), part->content));
        }
    }
}

static bool unpack(const char *command, int input_fd, int output_fd, GError **error)
{
    if (strcmp(command, "backup") == 0) {
        return tar_records_convert(input_fd, output_fd, error);
    }
    g_autoptr(GPtrArray) input = records_read(input_fd, G_MAXUINT, NULL);
    g_assert(input && input->len > 0);
    const Record *archive = input->pdata[0];
    if (strcmp(command, "download") == 0) {
        return extract_leniently_to_records(archive->name, archive->content,
                                            platform_file_name_is_junk, output_fd, error);
    }
    if (strcmp(command, "problem") == 0) {
        return extract_to_records(archive->name, archive->content, output_fd, error);
    }
    gather_delegate_unpacking(NULL, NULL); /* or it would come back here */
    g_autoptr(Bundle) sent = records_to_bundle(input);
    g_autoptr(Bundle) files = gather_sent_wrapped(sent, error);
    return files && records_write_bundle(output_fd, files, error);
}

static void run_unpack(const BoxRun *run)
{
    g_autoptr(GError) error = NULL;
    bool is_unpacked = unpack(run->command[1], run->input_fd, run->output_fd, &error);
    fuzz_check_users_outcome(is_unpacked, error);
    if (!is_unpacked) {
        g_assert_no_errno(ftruncate(run->output_fd, 0));
        g_assert_no_errno(lseek(run->output_fd, 0, SEEK_SET));
        g_assert_true(records_write_text(run->output_fd, RECORD_REFUSAL, "", error->message, NULL));
    }
}

/* NULL if no part is for this run. `plan` is "" unless it is a harness's. */
static char *take_saying(const BoxRun *run, const char *plan, int *status)
{
    const char *mode = strstr(plan, "\nmode\tlist\n") ? "mode list" : "mode run";
    g_autofree char *description = *plan ? g_strdup(mode) : g_strjoinv(" ", (char **)run->command);
    fuzz_show("run", description);
    for (size_t index = 0; sayings && index < sayings->len; index++) {
        const BundleFile *part = sayings->pdata[index];
        char *words = NULL;
        int stated = (guint8)strtol(part->name + strlen(SAYS), &words, 10);
        if (strstr(description, words + (*words == ' '))) {
            g_ptr_array_remove_index(sayings, index);
            *status = stated;
            return part_text(part->content);
        }
    }
    return NULL;
}

static char *pass_each_test(const char *plan)
{
    GString *report = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(plan, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(*line, "test\t")) {
            const char *id = *line + strlen("test\t");
            g_string_append_printf(report, "start\t%s\npass\t%s\t1\n", id, id);
        }
    }
    return g_string_free(g_string_append(report, "end\n"), FALSE);
}

static void write_report(int fd, const char *plan, const char *said)
{
    const char *key = plan + strlen(PLAN_START);
    g_autofree char *passes = pass_each_test(plan);
    g_auto(GStrv) lines = g_strsplit_set(said ?: passes, "\n", -1);
    g_autoptr(GString) report = g_string_new(NULL);
    for (char **line = lines; *line; line++) {
        g_string_append_printf(report, "\n%.*s\t%s\n", (int)strcspn(key, "\n"), key, *line);
    }
    file_write_all(fd, report->str, report->len);
}

static char *make_log(const BoxRun *run, const char *said)
{
    const BundleFile *snippet =
        run->work_files ? bundle_find(run->work_files, "judge_snippet") : NULL;
    g_autoptr(GString) log = g_string_new(said ?: snippet ? "\nKEY end\n" : "");
    if (snippet) {
        g_autofree char *key = part_text(snippet->content);
        key[strcspn(key, "\n")] = '\0';
        g_string_replace(log, "KEY", key, 0);
    }
    return text_inert(log->str, (gssize)MIN(log->len, LOG_HEAD_BYTES + LOG_TAIL_BYTES));
}

/* They differ as their sources do, since the judge tells programs apart by their content. */
static void leave_programs(const Bundle *sources)
{
    static const char *const NAMES[] = {"a.out", "a.out.cjs", "Sources.class"};
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    bundle_add_to_digest(sources, digest);
    char *text = g_strconcat(ELFMAG, g_checksum_get_string(digest), NULL);
    g_autoptr(GBytes) content = g_bytes_new_take(text, strlen(text));
    for (size_t index = 0; index < G_N_ELEMENTS(NAMES); index++) {
        g_free(fuzz_write(work_folder, NAMES[index], content));
    }
}

bool box_run(Box *box G_GNUC_UNUSED, const BoxRun *run, BoxResult *result,
             GError **error G_GNUC_UNUSED)
{
    box_result_clear(result);
    *result = (BoxResult){0};
    bool asks_version = !run->program && !run->work_files;
    if (g_strcmp0(run->program_id, "judge-unpack") == 0) {
        run_unpack(run);
        result->log = g_strdup("");
        return true;
    }
    g_autoptr(GBytes) bytes =
        run->input_fd >= 0 ? file_read_start(run->input_fd, MAX_INPUT_BYTES) : NULL;
    g_autofree char *input = part_text(bytes);
    const char *plan = g_str_has_prefix(input, PLAN_START) ? input : "";
    g_autofree char *said = asks_version ? NULL : take_saying(run, plan, &result->report.exit_code);
    if (run->output_fd >= 0 && *plan) {
        write_report(run->output_fd, plan, said);
    } else if (run->output_fd >= 0) {
        file_write_all(run->output_fd, said ?: input, strlen(said ?: input));
    }
    if (work_folder && run->keep_work && run->work_files && run->input_fd < 0) {
        leave_programs(run->work_files);
    }
    result->log = make_log(run, said);
    if (run->error_fd >= 0) {
        file_write_all(run->error_fd, result->log, strlen(result->log));
        *result->log = '\0';
    }
    return true;
}

int box_work_fd(const Box *box G_GNUC_UNUSED)
{
    return work_fd;
}

Box *box_new(const BoxConfig *box_config G_GNUC_UNUSED, bool children G_GNUC_UNUSED,
             guint64 scratch_bytes G_GNUC_UNUSED)
{
    return g_new0(Box, 1);
}

void box_free(Box *box)
{
    g_free(box);
}

bool box_is_up(const Box *box G_GNUC_UNUSED)
{
    return true;
}

void box_begin_exit(Box *box G_GNUC_UNUSED)
{
}

void box_restart(Box *box G_GNUC_UNUSED)
{
}

void box_set_cancelled(Box *box G_GNUC_UNUSED, bool cancelled G_GNUC_UNUSED)
{
}

void box_interrupt(Box *box G_GNUC_UNUSED)
{
}

bool box_start(Box *box G_GNUC_UNUSED, const BoxRun *run G_GNUC_UNUSED, GError **error)
{
    return error_system(error, "a stand-in cannot talk through pipes");
}

/* These three are only for a run that box_start has started. */

bool box_wait(Box *box G_GNUC_UNUSED, BoxResult *result G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    g_assert_not_reached();
}

int box_event_fd(const Box *box G_GNUC_UNUSED)
{
    g_assert_not_reached();
}

int box_timeout_ms(const Box *box G_GNUC_UNUSED)
{
    g_assert_not_reached();
}
