#include "engine/check/output_validator.h"

#include "base/file.h"
#include "base/text.h"
#include "base/yaml/setting.h"
#include "box/describe_end.h"
#include "box/work_area.h"
#include "box/worker_boxes.h"
#include "engine/check/foreign_result.h"

#include <unistd.h>

#define INPUT "testcase.in"
#define ANSWER "testcase.ans"
#define OUTPUT "testcase.out"
#define FEEDBACK "feedback/"

enum { KATTIS_ACCEPTS = 42, KATTIS_REJECTS = 43 };

enum { MAX_PATHS = 3, MAX_MESSAGE_BYTES = 16 * 1024, MAX_FEEDBACK_BYTES = 256 * 1024 * 1024 };

ValidatorCall output_validator_call_for(const Problem *problem, const Test *test, int input_fd,
                                        int answer_fd)
{
    return (ValidatorCall){
        .problem = problem,
        .input_fd = input_fd,
        .answer_fd = answer_fd,
        .flags = test->validator_flags,
    };
}

static Limits limits_of(const Problem *problem)
{
    const ProblemLimits *limits = &problem->limits;
    return limits_for_tool(limits->validator_seconds, limits->validator_memory_mib,
                           limits->validator_output_mib);
}

static char *path_for(char letter)
{
    switch (letter) {
    case 'i':
        return "{work}/" INPUT;
    case 'o':
        return "{work}/" OUTPUT;
    case 'a':
        return "{work}/" ANSWER;
    default:
        return "{work}/" FEEDBACK;
    }
}

/* With a `result` it is a checker, and this waits for its end. */
static bool launch(Box *box, const ValidatorCall *call, BoxRun run, BoxResult *result,
                   GError **error)
{
    const Program *program = call->tool->program;
    const ProtocolRules *rules = protocol_rules(call->tool->protocol);
    const char *letters = result ? rules->checker_arguments : rules->interactor_arguments;
    if (!letters) {
        return error_system(error, "an interactor cannot follow the protocol %s", rules->name);
    }
    char *paths[MAX_PATHS + 1] = {NULL};
    for (size_t index = 0; letters[index]; index++) {
        paths[index] = path_for(letters[index]);
    }
    const BoxFile files[] = {
        {INPUT, call->input_fd},
        {ANSWER, call->answer_fd},
        {result && strchr(letters, 'o') ? OUTPUT : NULL, run.input_fd},
        {NULL, -1},
    };
    g_autoptr(Bundle) work = bundle_new();
    bundle_put_all(work, program->data_files);
    bundle_put_text(work, FEEDBACK ".keep", "");
    if (call->feedback) {
        bundle_put_all(work, call->feedback);
    }
    run.command = paths;
    run.arguments = call->flags;
    run.work_files = work;
    run.more_files = files;
    run.keep_work = true;
    run.error_fd = -1;
    return result ? program_run(program, box, run, result, error)
                  : program_start(program, box, run, error);
}

bool output_validator_start(Box *box, const ValidatorCall *call, int read_fd, int write_fd,
                            guint64 extra_wall_us, GError **error)
{
    BoxRun run = {.input_fd = read_fd, .output_fd = write_fd, .limits = limits_of(call->problem)};
    run.limits.wall_us += extra_wall_us;
    return launch(box, call, run, NULL, error);
}

/* The start of a file in the work area, as inert text. NULL if it is absent. */
static char *read_text(const Box *box, const char *name)
{
    auto_fd fd = work_area_open(box, name);
    if (fd < 0) {
        return NULL;
    }
    char text[MAX_MESSAGE_BYTES];
    ssize_t size = read(fd, text, sizeof text);
    return size < 0 ? NULL : g_strstrip(text_inert(text, size));
}

static GBytes *read_whole(const Box *box, const char *name, GError **error)
{
    auto_fd fd = work_area_open(box, name);
    return fd < 0 ? NULL : file_read_fd(fd, name, MAX_FEEDBACK_BYTES, error);
}

/* A validator may open all its feedback files at the start, and write to only some. */
static char *read_score(const Box *box, const char *name)
{
    g_autofree char *text = read_text(box, name);
    return text && *text ? g_steal_pointer(&text) : NULL;
}

static bool parse_score(const char *text, Range range, double *score, GError **error)
{
    if (!setting_parse_number(text, range, score)) {
        return error_system(error, "wrote \"%.40s\" as the score, not %s", text, range.wanted);
    }
    return true;
}

static bool read_award(const Box *box, Award *award, GError **error)
{
    g_autofree char *points = read_score(box, FEEDBACK "score.txt");
    g_autofree char *share = read_score(box, FEEDBACK "score_multiplier.txt");
    if (points && share) {
        return error_system(error, "wrote both score.txt and score_multiplier.txt");
    }
    if (points) {
        award->kind = AWARD_POINTS;
        return parse_score(points, (Range){-1e18, 1e18, "a number"}, &award->value, error);
    }
    if (share) {
        award->kind = AWARD_SHARE;
        return parse_score(share, (Range){0, 1, "a number from 0 to 1"}, &award->value, error);
    }
    return true;
}

static bool read_next_pass(const Box *box, const Problem *problem, CheckResult *check_result,
                           GError **error)
{
    g_autoptr(GError) cause = NULL;
    check_result->next_input = read_whole(box, FEEDBACK "nextpass.in", &cause);
    if (cause) {
        return error_system(error, "wrote %s", cause->message);
    }
    if (!check_result->next_input) {
        return true;
    }
    if (!check_result->accepted) {
        return error_system(error, "wrote nextpass.in, but rejected the output");
    }
    if (problem->limits.passes == 1) {
        return error_system(error, "wrote nextpass.in, but the problem is not multi-pass");
    }
    check_result->feedback = bundle_new();
    if (!work_area_collect(box, (char *[]){FEEDBACK "*", NULL}, MAX_FEEDBACK_BYTES,
                           check_result->feedback, NULL)) {
        return error_system(error, "left too much in its feedback folder");
    }
    bundle_remove(check_result->feedback, FEEDBACK "nextpass.in");
    return true;
}

static bool read_kattis_result(const Box *box, const Problem *problem, const BoxResult *result,
                               CheckResult *check_result, GError **error)
{
    check_result->accepted = box_result_exited(result, KATTIS_ACCEPTS);
    if (!check_result->accepted && !box_result_exited(result, KATTIS_REJECTS)) {
        return error_system(error, "exited with status %d, where 42 accepts and 43 rejects",
                            result->report.exit_code);
    }
    check_result->team_message = read_text(box, FEEDBACK "teammessage.txt");
    return read_award(box, &check_result->award, error) &&
           read_next_pass(box, problem, check_result, error);
}

bool output_validator_accepted(const ValidatorCall *call, const BoxResult *result)
{
    if (call->tool->protocol == PROTOCOL_KATTIS) {
        return box_result_exited(result, KATTIS_ACCEPTS);
    }
    return foreign_result_may_accept(result);
}

static bool read_result(const Box *box, const ValidatorCall *call, const BoxResult *result,
                        const char *printed, CheckResult *check_result, GError **error)
{
    if (result->report.stop != STOP_NONE || result->report.signal != 0) {
        Limits limits = limits_of(call->problem);
        g_autofree char *end = describe_end(&result->report, &limits);
        return error_system(error, "%s", end);
    }
    Protocol protocol = call->tool->protocol;
    if (protocol == PROTOCOL_KATTIS) {
        return read_kattis_result(box, call->problem, result, check_result, error);
    }
    CheckerEnd end = {result->report.exit_code, printed, result->log};
    if (!foreign_result_read(protocol, end, check_result, error)) {
        return false;
    }
    if (protocol == PROTOCOL_TESTLIB && foreign_result_may_accept(result)) {
        check_result->output = read_whole(box, OUTPUT, NULL) ?: g_bytes_new(NULL, 0);
    }
    return true;
}

static bool read_or_explain(const Box *box, const ValidatorCall *call, const BoxResult *result,
                            const char *printed, CheckResult *check_result, GError **error)
{
    g_autofree char *log = program_rename_in(call->tool->program->source, result->log);
    g_autofree char *written = read_text(box, FEEDBACK "judgemessage.txt");
    g_autoptr(GError) cause = NULL;
    if (read_result(box, call, result, printed, check_result, &cause)) {
        check_result->judge_message =
            written && *written ? g_steal_pointer(&written) : g_steal_pointer(&log);
        return true;
    }
    g_autofree char *failure = read_text(box, FEEDBACK "judgeerror.txt");
    g_autofree char *path = problem_show(call->problem, call->tool->path);
    g_autoptr(GString) message = g_string_new(NULL);
    g_string_printf(message, "the validator %s %s", path, cause->message);
    const char *const words[] = {failure, written, log};
    for (size_t index = 0; index < G_N_ELEMENTS(words); index++) {
        if (words[index] && *words[index]) {
            g_string_append_printf(message, "\n%s", words[index]);
        }
    }
    return error_system(error, "%s", message->str);
}

bool output_validator_read_result(const Box *box, const ValidatorCall *call,
                                  const BoxResult *result, CheckResult *check_result,
                                  GError **error)
{
    return read_or_explain(box, call, result, "", check_result, error);
}

bool output_validator_check(Box *box, const ValidatorCall *call, int output_fd,
                            CheckResult *check_result, GError **error)
{
    /* A copy, since the submission may have left the file's mode or its flags in any state. */
    auto_fd output = file_sealed_copy(output_fd, error);
    if (output < 0) {
        return false;
    }
    bool prints_score = foreign_result_is_printed(call->tool->protocol);
    auto_fd score = prints_score ? file_in_memory(error) : -1;
    BoxRun run = {.input_fd = output, .output_fd = score, .limits = limits_of(call->problem)};
    g_auto(BoxResult) result = {0};
    if ((prints_score && score < 0) || !launch(box, call, run, &result, error)) {
        return false;
    }
    g_autoptr(GBytes) start = prints_score ? file_read_start(score, MAX_MESSAGE_BYTES) : NULL;
    size_t size = 0;
    const char *bytes = start ? g_bytes_get_data(start, &size) : NULL;
    g_autofree char *printed = text_inert(bytes ?: "", (gssize)size);
    return read_or_explain(box, call, &result, printed, check_result, error);
}
