#include "engine/picture_renderer.h"

#include "base/cache.h"
#include "base/digest.h"
#include "base/file.h"
#include "base/pattern.h"
#include "box/describe_end.h"
#include "box/isolation_probe.h"
#include "box/limits.h"
#include "box/work_area.h"

FILE_EMBED(DRAWING_DOCUMENT, "judge/engine/picture_renderer.tex");

#define SOURCE "judge-source"
#define RESULT "judge-result"

enum { SECONDS = 20, MEMORY_MIB = 1024, RESULT_MIB = 32, SCRATCH_BYTES = 256 * 1024 * 1024 };

/* No submission's box has these. */
static char *const ROOTS[] = {
    "/usr/share/texlive",    "/usr/share/texmf*",      "/var/lib/texmf",     "/etc/texmf",
    "/usr/local/texlive",    "/usr/local/share/texmf", "/etc/fonts",         "/usr/share/fonts",
    "/usr/share/fontconfig", "/var/cache/fontconfig",  "/usr/share/poppler", NULL,
};

typedef struct {
    const char *program;
    const char *packages; /* that have it */
    char *const *arguments;
    char *results; /* a pattern */
} RenderStep;

static const RenderStep TEX = {
    "pdflatex", "texlive-pictures",
    (char *const[]){"-no-shell-escape", "-interaction=batchmode", "-halt-on-error", RESULT, NULL},
    RESULT ".pdf"};

static const RenderStep FIGURE = {
    "pdftocairo", "poppler-utils",
    (char *const[]){"-svg", "-f", "1", "-l", "1", SOURCE, (RESULT ".svg"), NULL}, RESULT ".svg"};

G_STATIC_ASSERT(PICTURES_MAX_PAGES + 1 == 21);
static const RenderStep PAGES = {
    "pdftocairo", "poppler-utils",
    (char *const[]){"-png", "-cropbox", "-scale-to", "2000", "-l", "21", SOURCE, RESULT, NULL},
    RESULT "-*.png"};

/* The first error in TeX's log, or else the first line that the program printed. */
static char *find_complaint(const Box *box, const BoxResult *result)
{
    g_autoptr(Bundle) logs = bundle_new();
    work_area_collect(box, (char *[]){RESULT ".log", NULL}, 1024 * 1024, logs, NULL);
    size_t size = 0;
    const char *data = logs->len > 0 ? g_bytes_get_data(bundle_file(logs, 0)->content, &size) : "";
    g_autofree char *log = g_utf8_make_valid(data ?: "", (gssize)size);
    g_autoptr(Pattern) form = pattern_compile("^! (.{1,200})(?:(?s:.*?)^l\\.\\d+ \\s*(.{1,200}))?",
                                              PATTERN_MULTILINE, NULL);
    g_autoptr(PatternMatch) match = pattern_find(form, log, -1);
    if (!match) {
        return g_strndup(result->log, strcspn(result->log, "\n"));
    }
    g_autofree char *complaint = pattern_match_group(match, 1);
    g_autofree char *place = pattern_match_group(match, 2);
    return g_strconcat(complaint, place ? " At: " : NULL, place, NULL);
}

static Bundle *collect_results(const Box *box, const RenderStep *step, const BoxRun *run,
                               const BoxResult *result, GError **error)
{
    g_autoptr(Bundle) made = bundle_new();
    if (!work_area_collect(box, (char *[]){step->results, NULL}, (size_t)RESULT_MIB << 20, made,
                           NULL)) {
        error_input(error, "its picture is larger than %d MiB", RESULT_MIB);
        return NULL;
    }
    if (box_result_exited(result, 0) && made->len > 0) {
        return g_steal_pointer(&made);
    }
    g_autofree char *complaint = find_complaint(box, result);
    if (*complaint && result->report.stop == STOP_NONE) {
        error_input(error, "%s says: %s", step->program, g_strchomp(complaint));
    } else {
        g_autofree char *end = describe_end(&result->report, &run->limits);
        error_input(error, "%s %s", step->program, end);
    }
    return NULL;
}

static Bundle *run_step(Box *box, const RenderStep *step, const Bundle *files, GError **error)
{
    g_autofree char *path = box_config_find_command(step->program);
    if (!path) {
        error_input(error, "this machine has no %s; install %s", step->program, step->packages);
        return NULL;
    }
    BoxRun run = {
        .command = (char *[]){path, NULL},
        .arguments = step->arguments,
        .environment = (char *[]){"max_print_line=1000", NULL}, /* of TeX's log */
        .work_files = files,
        .keep_work = true,
        BOX_RUN_NO_STREAMS,
        .limits = limits_for_tool(SECONDS, MEMORY_MIB, RESULT_MIB),
    };
    g_auto(BoxResult) result = {0};
    return box_run(box, &run, &result, error) ? collect_results(box, step, &run, &result, error)
                                              : NULL;
}

static Bundle *run_steps(const Engine *engine, RenderKind kind, Bundle *files, GError **error)
{
    g_autoptr(BoxConfig) box_config = box_config_new(ROOTS);
    isolation_probe_later(box_config, engine->wanted_isolation);
    g_autoptr(Box) box = box_new(box_config, true, SCRATCH_BYTES);
    if (kind != RENDER_TIKZ) {
        return run_step(box, kind == RENDER_PDF_PAGES ? &PAGES : &FIGURE, files, error);
    }
    g_autoptr(Bundle) pdf = run_step(box, &TEX, files, error);
    if (!pdf) {
        return NULL;
    }
    g_autoptr(Bundle) figure = bundle_new();
    bundle_put(figure, SOURCE, bundle_file(pdf, 0)->content);
    return run_step(box, &FIGURE, figure, error);
}

/* A drawing gets the statement's other files only if it can take one in. */
static Bundle *gather_input(RenderKind kind, GBytes *source, const Bundle *files)
{
    Bundle *input = bundle_new();
    bundle_put(input, SOURCE, source);
    if (kind != RENDER_TIKZ) {
        return input;
    }
    if (bundle_mentions(input, "\\in") || bundle_mentions(input, "file")) {
        bundle_put_all(input, files);
        bundle_put(input, SOURCE, source);
    }
    bundle_put_text(input, RESULT ".tex", DRAWING_DOCUMENT);
    return input;
}

static Bundle *render(const void *engine, RenderKind kind, GBytes *source, const Bundle *files,
                      GError **error)
{
    g_autoptr(Bundle) input = gather_input(kind, source, files);
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_add_text(digest, "picture");
    digest_add_list(digest, (kind == RENDER_PDF_PAGES ? PAGES : FIGURE).arguments);
    bundle_add_to_digest(input, digest);
    g_autoptr(GVariant) kept = cache_get(g_checksum_get_string(digest), BUNDLE_VARIANT_TYPE);
    if (kept) {
        return bundle_from_variant(kept);
    }
    Bundle *made = run_steps(engine, kind, input, error);
    if (made) {
        cache_put(g_checksum_get_string(digest), bundle_to_variant(made));
    }
    return made;
}

PictureRenderer picture_renderer_of(const Engine *engine)
{
    return (PictureRenderer){render, engine};
}
