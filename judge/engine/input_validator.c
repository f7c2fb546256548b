#include "engine/input_validator.h"

#include "base/file.h"
#include "base/words.h"
#include "base/yaml/setting.h"
#include "engine/problem_tool.h"

#include <unistd.h>

enum { VALIDATOR_LOG_MIB = 64 };
enum { KATTIS_VALID = 42, TESTLIB_VALID = 0 };

/* The flags may be for all validators, by validator, or a `name` with its `flags`. */
static const Node *own_flags(const Tool *validator, const Node *flags)
{
    if (!flags || flags->kind != NODE_MAP) {
        return flags;
    }
    g_autofree char *name = file_stem(validator->path);
    g_autofree char *full_name = g_path_get_basename(validator->path);
    const Node *named = node_get(flags, "name");
    if (named && named->text &&
        (strcmp(named->text, name) == 0 || strcmp(named->text, full_name) == 0)) {
        return node_get(flags, "flags");
    }
    return node_get(flags, name) ?: node_get(flags, full_name);
}

GStrv input_validator_arguments(const Tool *validator, const Test *test)
{
    g_auto(GStrv) own = setting_words_of(own_flags(validator, test->input_validator_flags));
    return words_concat(own, test->arguments);
}

int input_validator_valid_status(const Tool *validator)
{
    return validator->protocol == PROTOCOL_TESTLIB ? TESTLIB_VALID : KATTIS_VALID;
}

bool input_validator_run(const Tool *validator, WorkerBoxes *boxes, const Test *test, int input_fd,
                         GError **error)
{
    g_auto(GStrv) flags = input_validator_arguments(validator, test);
    g_autoptr(Bundle) files = test_gather_files(test, error);
    if (!files) {
        return false;
    }
    bundle_put_all(files, validator->program->data_files);
    BoxRun run = {
        .arguments = flags,
        .work_files = files,
        .input_fd = input_fd,
        .output_fd = -1,
        .error_fd = -1,
        .limits = limits_for_tool(TOOL_SECONDS, TOOL_MEMORY_MIB, VALIDATOR_LOG_MIB),
    };
    lseek(input_fd, 0, SEEK_SET);
    return problem_tool_run(validator, boxes, run, input_validator_valid_status(validator), error);
}
