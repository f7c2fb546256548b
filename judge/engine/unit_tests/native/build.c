#include "engine/unit_tests/native/build.h"

#include "base/words.h"
#include "engine/unit_tests/native/compiler_errors.h"
#include "engine/unit_tests/native/objects.h"
#include "engine/unit_tests/native/own_names.h"
#include "engine/unit_tests/native/test_repair.h"
#include "engine/unit_tests/native_harness.h"
#include "language/toolchain.h"

#define ABSENCES NATIVE_HARNESS "absent.c"

enum { MAX_STAND_INS = 1000, MAX_SHOWN_LOG_CHARS = 16 * 1024 };

/* The definitions that harnesses/c/absences.h declares. */
static char *write_absences(char *const *symbols, const char *loss)
{
    GString *text = g_string_new("#include \"absences.h\"\n");
    g_autoptr(GString) table = g_string_new(NULL);
    for (size_t index = 0; symbols && symbols[index] && index < MAX_STAND_INS; index++) {
        g_autofree char *name = compiler_errors_name_of(symbols[index]);
        g_string_append_printf(text,
                               "__attribute__((aligned(JUDGE_HARNESS_STAND_IN_BYTES), "
                               "section(\".bss.judge_harness\")))\n"
                               "char absent%zu[JUDGE_HARNESS_STAND_IN_BYTES] __asm__(\"%s\");\n",
                               index, symbols[index]);
        g_string_append_printf(table, "{absent%zu, \"%s\"}, ", index, name);
    }
    g_string_append_printf(text, "const StandIn judge_harness_stand_ins[] = {%s{0, 0}};\n",
                           table->str);
    g_auto(GStrv) parts = g_strsplit(loss ?: "", "\n", 2);
    g_autofree char *name = loss ? test_repair_quote(parts[0]) : g_strdup("0");
    g_autofree char *message = loss ? test_repair_quote(parts[1]) : g_strdup("0");
    g_string_append_printf(text, "const char *const judge_harness_loss[2] = {%s, %s};\n", name,
                           message);
    return g_string_free(text, FALSE);
}

static void put_absences(Bundle *files, char *const *symbols, const char *loss)
{
    g_autofree char *text = write_absences(symbols, loss);
    bundle_put_text(files, ABSENCES, text);
}

static NativeStep plan_link(const NativeObjects *objects, const Bundle *files)
{
    const NativeLayout *layout = objects->layout;
    const SuiteBuild *build = layout->build;
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    g_strv_builder_add_many(arguments, "-x", "c", ABSENCES, "-x", "none", NULL);
    for (size_t index = 0; index < files->len; index++) {
        if (g_str_has_suffix(bundle_file(files, index)->name, ".o")) {
            g_strv_builder_add(arguments, bundle_file(files, index)->name);
        }
    }
    g_autoptr(GStrvBuilder) flags = g_strv_builder_new();
    words_add(flags, build->request.flags);
    g_strv_builder_add_many(flags, "-w", "-Wl,--no-demangle", NULL);
    for (size_t index = 0; index < layout->link_flags->len; index++) {
        g_strv_builder_add(flags, layout->link_flags->pdata[index]);
    }
    return (NativeStep){
        .language = native_objects_language(build, objects->has_cpp ? "any.cpp" : "any.c"),
        .files = files,
        .arguments = g_strv_builder_end(arguments),
        .flags = g_strv_builder_end(flags),
        .limits = build->request.limits,
        .installed = layout->installed,
    };
}

/* A linker's messages name the tests, so an author is only told of names in their own files. */
static void explain_link_failure(NativeObjects *objects, const char *log)
{
    const SuiteBuild *build = objects->layout->build;
    if (native_objects_is_trial(build)) {
        g_string_append(objects->log, log ?: "");
        return;
    }
    g_string_append(objects->log, "The code cannot be linked with the tests.\n");
    g_auto(GStrv) symbols = compiler_errors_duplicates(log);
    for (char **symbol = symbols; *symbol; symbol++) {
        g_autofree char *name = compiler_errors_name_of(*symbol);
        g_autofree char *regex = g_strconcat("\\b", name, "\\b", NULL);
        if (*name && native_layout_search(objects->layout->code, regex)) {
            g_string_append_printf(objects->log, "%s is defined more than once.\n", name);
        }
    }
}

static GBytes *link_files(const NativeObjects *objects, const Bundle *files, char **log,
                          GError **error)
{
    g_auto(NativeStep) step = plan_link(objects, files);
    g_clear_error(error);
    return native_step_run(&step, objects->layout->build->box, log, error);
}

static void remove_programs(const NativeObjects *objects, Bundle *files)
{
    for (size_t index = 0; index < objects->objects->len; index++) {
        const char *name = bundle_file(objects->objects, index)->name;
        if (g_ascii_digit_value(*name) == RANK_PROGRAM) {
            bundle_remove(files, name);
        }
    }
}

/*
 * An author's own program and a test may both include the same definitions, and then it links again
 * without that program. If symbols are undefined, it links again with a stand-in for each.
 */
static GBytes *run_linker(NativeObjects *objects, Bundle *files, GError **error)
{
    g_autofree char *log = NULL;
    g_autoptr(GError) cause = NULL;
    GBytes *made = link_files(objects, files, &log, &cause);
    g_auto(GStrv) duplicates = compiler_errors_duplicates(log);
    if (!made && duplicates[0]) {
        remove_programs(objects, files);
        made = link_files(objects, files, &log, &cause);
    }
    g_auto(GStrv) undefined = compiler_errors_undefined(log);
    if (!made && undefined[0]) {
        put_absences(files, undefined, objects->loss);
        made = link_files(objects, files, &log, &cause);
    }
    if (!made) {
        explain_link_failure(objects, log);
        g_propagate_error(error, g_steal_pointer(&cause));
    }
    return made;
}

static GBytes *link_objects(NativeObjects *objects, char **key, GError **error)
{
    g_autoptr(Bundle) files = native_harness_files(NULL);
    bundle_put_all(files, objects->objects);
    put_absences(files, NULL, objects->loss);
    g_auto(NativeStep) step = plan_link(objects, files);
    *key = native_step_key(&step);
    g_autofree char *note = NULL;
    GBytes *made = native_step_recall(*key, &note);
    if (made) {
        return made;
    }
    objects->is_cached = false;
    made = run_linker(objects, files, error);
    if (made) {
        native_step_remember(*key, made, "");
    }
    return made;
}

static void add_data(Bundle *into, const Bundle *files)
{
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (tokens_syntax_of(file->name) != SYNTAX_C) {
            bundle_put(into, file->name, file->content);
        }
    }
}

static Program *make_program(const NativeLayout *layout, GBytes *executable, const char *link_key)
{
    Program *program = g_new0(Program, 1);
    program->language = layout->build->request.language;
    program->source = g_new0(Source, 1);
    program->source->files = g_ptr_array_ref(layout->code);
    program->files = bundle_new();
    bundle_put(program->files, program->language->keep[0], executable);
    program->data_files = bundle_new();
    add_data(program->data_files, layout->code);
    add_data(program->data_files, layout->tests);
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(digest, (const guchar *)link_key, -1);
    bundle_add_to_digest(program->data_files, digest);
    program->id = g_strdup(g_checksum_get_string(digest));
    return program;
}

static char *show_log(const char *log)
{
    g_autofree char *restored = own_names_restore(log);
    glong length = MIN(g_utf8_strlen(restored, -1), MAX_SHOWN_LOG_CHARS);
    return g_strchomp(g_utf8_substring(restored, 0, length));
}

Program *native_build(const NativeFramework *framework, const SuiteBuild *build,
                      Compilation *compilation, GError **error)
{
    gint64 start_us = g_get_monotonic_time();
    g_auto(Toolchain) toolchain = {0};
    g_auto(NativeLayout) layout = {0};
    if (!toolchain_identify(build->request.language, build->box, &toolchain, error) ||
        !native_layout_make(framework, build, &layout, error)) {
        return NULL;
    }
    compilation->toolchain = g_strdup(toolchain.version);
    g_auto(NativeObjects) objects = {0};
    g_autofree char *key = NULL;
    g_autoptr(GBytes) executable =
        native_objects_make(&layout, &objects, error) ? link_objects(&objects, &key, error) : NULL;
    compilation->log = show_log(objects.log->str);
    compilation->cached = objects.is_cached;
    compilation->wall_ms = (g_get_monotonic_time() - start_us) / 1000.0;
    return executable ? make_program(&layout, executable, key) : NULL;
}
