#include "engine/package_grader.h"

#include "base/file.h"
#include "base/yaml/setting.h"
#include "engine/problem_tool.h"

enum { GRADER_OUTPUT_MIB = 1, MAX_REPLY_BYTES = 4096 };

static GBytes *write_results(const GArray *members)
{
    GString *text = g_string_new(NULL);
    for (size_t index = 0; index < members->len; index++) {
        GroupResult member = g_array_index(members, GroupResult, index);
        char score[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append_printf(text, "%s %s\n",
                               verdict_code_name(verdict_code_for_package(member.code)),
                               g_ascii_dtostr(score, sizeof score, member.score));
    }
    return g_string_free_to_bytes(text);
}

static bool read_result(int output_fd, GroupResult *result, GError **error)
{
    g_autoptr(GBytes) reply = file_read_fd(output_fd, "", MAX_REPLY_BYTES, NULL);
    g_autofree char *text =
        reply ? g_strndup(g_bytes_get_data(reply, NULL), g_bytes_get_size(reply)) : NULL;
    g_auto(GStrv) words = setting_split(text ?: "");
    if (g_strv_length(words) == 2) {
        VerdictCode code = verdict_code_named(words[0]);
        if (code <= VERDICT_RTE &&
            setting_parse_number(words[1], (Range){-1e18, 1e18, ""}, &result->score)) {
            result->code = code;
            return true;
        }
    }
    g_autofree char *shown = g_strjoinv(" ", words);
    return error_system(error, "printed \"%.80s\", not a verdict and a score", shown);
}

bool package_grader_run(const Problem *problem, const Group *group, WorkerBoxes *boxes,
                        const GArray *members, GroupResult *result, GError **error)
{
    g_autoptr(GBytes) results = write_results(members);
    auto_fd input = file_sealed(results, error);
    if (input < 0) {
        return false;
    }
    auto_fd output = file_in_memory(error);
    if (output < 0) {
        return false;
    }
    BoxRun run = {
        .arguments = group->scoring.grader_flags,
        .input_fd = input,
        .output_fd = output,
        .error_fd = -1,
        .limits = limits_for_tool(TOOL_SECONDS, TOOL_MEMORY_MIB, GRADER_OUTPUT_MIB),
    };
    g_autoptr(GError) cause = NULL;
    if (problem_tool_run(problem->grader, boxes, run, 0, &cause) &&
        read_result(output, result, &cause)) {
        return true;
    }
    return error_system(error, "the grader, on %s: %s", *group->name ? group->name : "the whole",
                        cause->message);
}
