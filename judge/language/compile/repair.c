#include "language/compile/repair.h"

#include "base/digest.h"
#include "base/pattern.h"
#include "language/compile/repair_set.h"

/* Each round can uncover the next: a header, a clash in it, a function, and the link. */
enum { MAX_ROUNDS = 5 };

/* Raise it when a source would get other repairs, so that no cached build is used for it. */
enum { REVISION = 3 };

typedef struct {
    const BuildCommand *build_command;
    RepairOptions options;
    RepairCompile *compile;
    void *context;
} RepairJob;

static bool compile_with(const RepairJob *job, const RepairSet *set, char **log, GError **error)
{
    g_autoptr(Bundle) files = bundle_new();
    bundle_put_all(files, job->build_command->files);
    g_auto(GStrv) flags =
        repair_set_apply(set, job->build_command->values.flags, job->options.speed_flags, files);
    BuildCommand build_command = *job->build_command;
    build_command.files = files;
    build_command.values.flags = flags;
    g_autofree char *raw = NULL;
    bool built = job->compile(&build_command, job->context, &raw, error);
    g_free(*log);
    *log = raw ? repair_set_tidy_log(raw) : NULL;
    return built;
}

static bool is_rejection(const GError *error)
{
    return g_error_matches(error, JUDGE_ERROR, JUDGE_ERROR_SOURCE);
}

static bool compile_in_rounds(const RepairJob *job, RepairSet *set, char **log, GError **error)
{
    for (unsigned round = 1;; round++) {
        g_autoptr(GError) cause = NULL;
        if (compile_with(job, set, log, &cause)) {
            return true;
        }
        if (round == MAX_ROUNDS || !is_rejection(cause) || !repair_set_add_for_errors(set, *log)) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return false;
        }
    }
}

/*
 * Compiles again after the set has changed. If that fails too, the author sees the earlier errors,
 * unless a guessed repair caused them.
 */
static bool compile_again(const RepairJob *job, RepairSet *set, char **log, GError **error)
{
    g_autofree char *other_log = NULL;
    g_autoptr(GError) cause = NULL;
    bool built = compile_in_rounds(job, set, &other_log, &cause);
    if (is_rejection(cause) && !repair_set_was_contradicted(*log)) {
        return false;
    }
    g_free(*log);
    *log = g_steal_pointer(&other_log);
    g_clear_error(error);
    if (!built) {
        g_propagate_error(error, g_steal_pointer(&cause));
    }
    return built;
}

bool repair_build(const BuildCommand *build_command, RepairOptions options, RepairCompile *compile,
                  void *context, char **log, GError **error)
{
    const RepairJob job = {build_command, options, compile, context};
    g_autoptr(RepairSet) set = repair_set_guess(build_command, options.lenient);
    g_autoptr(GError) cause = NULL;
    bool built = compile_in_rounds(&job, set, log, &cause);
    if (is_rejection(cause) && repair_set_lower_standard(set, *log)) {
        built = compile_again(&job, set, log, &cause);
    }
    if (is_rejection(cause) && repair_set_drop_guesses(set)) {
        built = compile_again(&job, set, log, &cause);
    }
    if (!built) {
        g_propagate_error(error, g_steal_pointer(&cause));
    }
    return built;
}

void repair_add_to_digest(bool lenient, GChecksum *digest)
{
    digest_add_number(digest, REVISION);
    digest_add_number(digest, lenient);
    repair_set_add_headers_to_digest(digest);
}

char *repair_find_missing_return(const char *log)
{
    g_autoptr(Pattern) pattern = pattern_compile(
        "^([^ /\\n].*:\\d+):\\d+: warning: (no return statement in|control reaches end of)",
        PATTERN_MULTILINE | PATTERN_LF_ONLY, NULL);
    g_autoptr(PatternMatch) match = pattern_find(pattern, log ?: "", -1);
    return match ? pattern_match_group(match, 1) : NULL;
}
