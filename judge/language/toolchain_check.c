#include "language/toolchain_check.h"

#include "base/cache.h"
#include "base/digest.h"
#include "base/pattern.h"
#include "box/describe_end.h"
#include "box/limits.h"
#include "language/address_limit.h"
#include "language/toolchain.h"

/* What a compiler says when the machine, which may have been fine before, lacks something. */
#define HOST_TROUBLE                                                                       \
    "Resource temporarily unavailable|Cannot allocate memory|No space left|Too many open|" \
    "cannot execute|error while loading shared|cannot find |/usr/.{0,200}No such file"

enum { RUN_SECONDS = 2 };

static bool fail(const Language *language, const char *what, const char *log, GError **error)
{
    g_autofree char *limit = address_limit_describe();
    return error_system(error, "%s does not work on this machine: %s.%s\n%s", language->name, what,
                        limit, log ?: "");
}

Program *toolchain_check_compile_probe(Box *box, const Language *language, bool uncached,
                                       Compilation *compilation, GError **error)
{
    g_autoptr(Bundle) files = bundle_new();
    g_autofree char *name = g_strconcat("probe.", language->extensions[0], NULL);
    bundle_put_text(files, name, language->probe);
    CompileRequest request = {
        .language = language,
        .files = files,
        .uncached = uncached,
        .limits = limits_for_tool(COMPILE_SECONDS, COMPILE_MEMORY_MIB, COMPILE_LOG_MIB),
    };
    return compile_program(box, &request, compilation, error);
}

static Program *compile_probe(Box *box, const Language *language, bool uncached, GError **error)
{
    g_auto(Compilation) compilation = {0};
    g_autoptr(GError) cause = NULL;
    Program *program = toolchain_check_compile_probe(box, language, uncached, &compilation, &cause);
    if (g_error_matches(cause, JUDGE_ERROR, JUDGE_ERROR_SOURCE)) {
        fail(language, "even a program that prints \"ok\" does not compile", compilation.log,
             error);
    } else if (cause) {
        g_propagate_error(error, g_steal_pointer(&cause));
    }
    return program;
}

static char *success_key(const Language *language, const Toolchain *toolchain)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_add_text(digest, "the compiler works");
    digest_add_text(digest, toolchain->identity);
    digest_add_list(digest, language->compile);
    digest_add_list(digest, language->environment);
    digest_add_number(digest, address_limit_kib());
    return g_strdup(g_checksum_get_string(digest));
}

bool toolchain_check_compiler(Box *box, const Language *language, const char *log, GError **error)
{
    if (address_limit_was_hit(log)) {
        return fail(language, "its compiler was refused memory or a thread", log, error);
    }
    if (!log || !language->probe) {
        return true;
    }
    g_auto(Toolchain) toolchain = {0};
    if (!toolchain_identify(language, box, &toolchain, error)) {
        return false;
    }
    g_autofree char *key = success_key(language, &toolchain);
    g_autoptr(GVariant) known = cache_get(key, "b");
    if (known && !pattern_matches(HOST_TROUBLE, 0, log)) {
        return true;
    }
    g_autoptr(Program) program = compile_probe(box, language, true, error);
    if (program) {
        cache_put(key, g_variant_new_boolean(TRUE));
    }
    return program != NULL;
}

bool toolchain_check_runtime(Box *box, const Language *language, double memory_mib, GError **error)
{
    if (address_limit_kib() == 0 || !language->probe) {
        return true;
    }
    g_autoptr(Program) program = compile_probe(box, language, false, error);
    BoxRun run = {
        BOX_RUN_NO_STREAMS,
        .limits = limits_for_submission(RUN_SECONDS, memory_mib, 1, 1),
    };
    g_auto(BoxResult) result = {0};
    if (!program || !program_run(program, box, run, &result, error)) {
        return false;
    }
    /* A runtime that is larger than the problem's own limit is no fault of the host's. */
    if (box_result_exited(&result, 0) || result.report.stop == STOP_MEMORY) {
        return true;
    }
    g_autofree char *end = describe_end(&result.report, &run.limits);
    g_autofree char *what = g_strconcat("a program that only prints \"ok\" ", end, NULL);
    return fail(language, what, result.log, error);
}
