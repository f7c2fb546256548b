#include "engine/cluster/job_table.h"

#include "base/struct_codec.h"
#include "base/version.h"

#include <criterion/criterion.h>

#define SECOND_US G_TIME_SPAN_SECOND

static JobTable table;
static Languages *languages;
static gint64 now_us;
static GString *warnings;

static void warn(const char *warning)
{
    g_string_append_printf(warnings, "%s\n", warning);
}

static void set_up(void)
{
    warnings = g_string_new(NULL);
    languages = languages_load(NULL);
    job_table_init(&table, languages, warn);
}

static void tear_down(void)
{
    job_table_clear(&table);
    g_ptr_array_unref(languages);
    g_string_free(warnings, TRUE);
}

TestSuite(job_table, .timeout = 30, .init = set_up, .fini = tear_down);

/* `changes` is JSON, with single quotes. */
static WorkerStatus *status_with(const char *id, const char *changes)
{
    g_autofree char *text = g_strdelimit(g_strdup(changes), "'", '"');
    g_autofree char *commands = worker_status_digest_commands(languages_find(languages, "c", NULL));
    json_t *status = json_pack("{ss ss ss si sf s{ss} s{ss} s[]}", "id", id, "name", id, "version",
                               JUDGE_VERSION, "slots", 2, "speed", 100.0, "toolchains", "c",
                               "gcc 12", "commands", "c", commands, "tickets");
    cr_assert_eq(json_object_update_new(status, json_loads(text, 0, NULL)), 0);
    g_autoptr(GBytes) bytes = json_to_bytes(status);
    return worker_status_read(bytes);
}

static JobRecord *open_record(const char *name)
{
    g_autoptr(BlobSet) blobs = blob_set_new();
    return job_table_open(&table, g_strdup(name), g_strsplit("c", " ", -1), blobs, blobs, now_us);
}

static bool claim(const char *id, const char *name)
{
    return job_table_claim(&table, job_table_find(&table, name), status_with(id, "{}"), now_us);
}

/* The worker `id`, unless it is NULL, sends its card each second. */
static void pass(int seconds, const char *id, const char *changes)
{
    for (int second = 0; second < seconds; second++) {
        now_us += SECOND_US;
        if (id) {
            job_table_note_status(&table, status_with(id, changes), now_us);
        }
        job_table_review(&table, false, now_us);
    }
}

static bool add_part(JobRecord *record, const char *sender, guint64 offset, const char *text)
{
    g_autoptr(GBytes) part = g_bytes_new(text, strlen(text));
    return job_table_add_part(
        &table, record, (ResultPart){sender, strcmp(text, "fail") == 0, offset, 4, part}, now_us);
}

Test(job_table, a_copy_of_a_job_is_not_judged_while_it_is_held_or_once_it_is_done)
{
    JobRecord *record = open_record("1");
    cr_expect(claim("a", "1"));
    pass(600, "a", "{'tickets': ['1']}");
    cr_expect_not(claim("b", "1"));
    cr_expect(add_part(record, "a", 0, "done"));
    cr_expect_null(job_table_find(&table, "1"));
    cr_expect_not(claim("b", "1"));
}

Test(job_table, the_parts_of_two_workers_are_never_mixed)
{
    JobRecord *record = open_record("1");
    cr_expect_not(add_part(record, "a", 2, "aa"));
    cr_expect(add_part(record, "a", 0, "aa") && add_part(record, "b", 0, "bb"));
    cr_expect_not(add_part(record, "a", 2, "aa") || add_part(record, "b", 2, "bbb"));
    cr_assert(add_part(record, "b", 2, "bb"));
    cr_expect_arr_eq(g_bytes_get_data(record->result, NULL), "bbbb", 4);
}

Test(job_table, only_the_job_that_kills_workers_fails_and_not_its_neighbour)
{
    JobRecord *poison = open_record("poison");
    const JobRecord *neighbour = open_record("neighbour");
    cr_assert(claim("a", "poison") && claim("a", "neighbour"));
    for (char id[] = "b"; id[0] <= 'c'; id[0]++) {
        pass(5, NULL, NULL);
        cr_expect_null(poison->failure);
        cr_expect(claim(id, "poison") && claim(id, "neighbour") &&
                  job_table_note_alone(poison, id));
    }
    pass(5, NULL, NULL);
    cr_expect_not_null(poison->failure);
    cr_expect_null(neighbour->failure);
    cr_expect(claim("d", "neighbour"));
}

Test(job_table, workers_that_leave_in_good_order_count_against_no_job)
{
    const JobRecord *record = open_record("1");
    for (char id[] = "a"; id[0] <= 'z'; id[0]++) {
        cr_assert(claim(id, "1"));
        pass(1, id, "{'tickets': ['1'], 'leaving': true}");
    }
    cr_expect_null(record->failure);
}

Test(job_table, a_claim_that_is_overtaken_by_its_worker_leaving_is_refused)
{
    open_record("1");
    pass(1, "a", "{'leaving': true}");
    cr_expect_not(claim("a", "1"));
}

Test(job_table, a_judge_error_stands_only_when_no_other_worker_is_left_to_try)
{
    JobRecord *record = open_record("1");
    pass(1, "b", "{}");
    cr_assert(claim("a", "1") && add_part(record, "a", 0, "fail"));
    cr_expect_null(record->result);
    cr_expect_not(claim("a", "1"));
    cr_assert(claim("b", "1") && add_part(record, "b", 0, "fail"));
    cr_expect_not_null(record->result);
}

Test(job_table, a_judge_error_waits_for_workers_that_have_yet_to_answer_the_roll_call)
{
    JobRecord *record = open_record("1");
    cr_assert(claim("a", "1") && add_part(record, "a", 0, "fail"));
    cr_expect_null(record->result);
    cr_expect_not(claim("a", "1"));
    pass(2, "a", "{}");
    cr_assert(claim("a", "1") && add_part(record, "a", 0, "fail"));
    cr_expect_not_null(record->result);
}

Test(job_table, nobody_is_taken_for_dead_while_the_client_cannot_hear)
{
    const JobRecord *record = open_record("1");
    cr_assert(claim("a", "1"));
    job_table_review(&table, true, now_us += 600 * SECOND_US);
    pass(2, NULL, NULL);
    cr_expect_str_eq(record->holder, "a");
}

Test(job_table, a_job_that_living_workers_keep_dropping_ends)
{
    const JobRecord *record = open_record("1");
    int claims = 0;
    for (; claims < 100 && claim("a", "1"); claims++) {
        pass(7, "a", "{}");
    }
    cr_expect(claims > JOB_TABLE_MAX_DEATHS && claims < 100);
    cr_expect(strstr(record->failure, "losing touch"));
}

Test(job_table, like_workers_cause_no_warning_and_each_difference_one)
{
    open_record("1");
    pass(1, "a", "{}");
    pass(1, "b", "{'speed': 115, 'toolchains': {'c': 'gcc 12', 'go': '1.19'}}");
    cr_expect_str_empty(warnings->str);
    pass(1, "c", "{'toolchains': {'c': 'gcc 14'}}");
    pass(1, "d", "{'toolchains': {'c': 'gcc 14'}}");
    cr_expect_str_eq(warnings->str, "workers differ in their toolchain for c: a has gcc 12, and c "
                                    "has gcc 14\n");
    pass(1, "e", "{'commands': {'c': 'other'}}");
    cr_expect(strstr(warnings->str, "worker e compiles or runs c with other flags"));
}
