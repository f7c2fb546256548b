#include "problem/formats/dmoj/dmoj_programs.h"

#include "base/file.h"
#include "base/saved_text.h"
#include "problem/formats/lone_source.h"
#include "problem/formats/named_files.h"
#include "problem/formats/package_parts.h"

#define BRIDGED_KEYS                                                                     \
    "files lang type flags feedback cached time_limit memory_limit compiler_time_limit " \
    "preprocessing_time unbuffered"

Tool *dmoj_programs_read_bridged(const DmojPackage *dmoj, const Node *settings, GError **error)
{
    static const char *const TYPES[] = {"default", "testlib", "coci", "peg", NULL};
    static const Protocol PROTOCOLS[] = {PROTOCOL_DMOJ, PROTOCOL_DMOJ_TESTLIB, PROTOCOL_COCI,
                                         PROTOCOL_PEG};
    const Node *files = node_get(settings, "files");
    int type = 0;
    if (!files) {
        node_error(settings, error, "this needs the program's files");
        return NULL;
    }
    if (!dmoj_package_check_keys(settings, BRIDGED_KEYS, NULL, error) ||
        !dmoj_package_check_flags(settings, error) ||
        !setting_choice(settings, "type", TYPES, &type, error)) {
        return NULL;
    }
    g_auto(GStrv) paths = dmoj_package_files(dmoj, files, error);
    if (!paths) {
        return NULL;
    }
    /* DMOJ's own machine has testlib.h. Here it must lie beside the program. */
    Tool *tool = paths[1] ? tool_read(paths[0], paths, NULL, error)
                          : lone_source_read_tool(paths[0], PROTOCOLS[type], error);
    if (tool) {
        tool->protocol = PROTOCOLS[type];
    }
    return tool;
}

/* Python allows no statement before them. */
static gssize find_end_of_future_imports(const char *source)
{
    g_autoptr(Pattern) imports =
        pattern_compile("(?s)\\A.*^from __future__ import (\\([^)]*\\))?[^\\n]*\\n",
                        PATTERN_MULTILINE | PATTERN_BYTES, NULL);
    g_autoptr(PatternMatch) match = pattern_find(imports, source, -1);
    return match ? (gssize)pattern_match_end(match, 0) : 0;
}

/* DMOJ flushes an interactor's output for it. */
static bool unbuffer(Tool **interactor, const Node *settings, GError **error)
{
    static const char FOR_C[] = "\n#include <stdio.h>\n__attribute__((constructor)) static void "
                                "judge_unbuffer(void) { setvbuf(stdout, NULL, _IONBF, 0); }\n";
    static const char FOR_PYTHON[] = "__import__('sys').stdout.reconfigure(line_buffering=True)\n";
    bool is_unbuffered = true;
    if (!setting_flag(settings, "unbuffered", &is_unbuffered, error)) {
        return false;
    }
    if (!is_unbuffered) {
        return true;
    }
    g_autoptr(Tool) plain = *interactor;
    g_autofree char *name = g_path_get_basename(plain->path);
    const BundleFile *file = bundle_find(plain->files, name);
    bool is_python = g_str_has_suffix(name, ".py");
    *interactor = NULL;
    if (!file || (!is_python && !pattern_matches("\\.(c|cc|cpp)\\z", 0, name))) {
        return node_error(settings, error,
                          "the judge can flush only for C, C++ and Python; have the interactor "
                          "flush, and give it \"unbuffered: false\"");
    }
    g_autoptr(GBytes) clean = saved_text_clean_source(file->content);
    GString *text =
        g_string_new_len(g_bytes_get_data(clean, NULL), (gssize)g_bytes_get_size(clean));
    g_string_insert(text, is_python ? find_end_of_future_imports(text->str) : -1,
                    is_python ? FOR_PYTHON : FOR_C);
    g_autoptr(GBytes) source = g_string_free_to_bytes(text);
    g_autoptr(Bundle) files = bundle_new();
    bundle_put_all(files, plain->files);
    bundle_put(files, name, source);
    *interactor = tool_new(plain->path, files);
    (*interactor)->protocol = plain->protocol;
    return true;
}

static bool read_interactor(const DmojPackage *dmoj, GError **error)
{
    Problem *problem = dmoj->loading->problem;
    const Node *settings = node_get(dmoj->root, "interactive");
    bool is_unbuffered = false;
    if (!setting_flag(dmoj->root, "unbuffered", &is_unbuffered, error)) {
        return false;
    }
    if (!settings) {
        return true;
    }
    if (is_unbuffered) {
        return node_error(node_get(dmoj->root, "unbuffered"), error,
                          "the judge cannot honour unbuffered; remove it, and tell contestants to "
                          "flush their output");
    }
    if (problem->input_file || problem->output_file) {
        return node_error(settings, error, "an interactive problem cannot name a file");
    }
    problem->interactor = dmoj_programs_read_bridged(dmoj, settings, error);
    if (problem->interactor &&
        !protocol_rules(problem->interactor->protocol)->interactor_arguments) {
        return node_error(settings, error, "an interactor cannot be of this type");
    }
    return problem->interactor && unbuffer(&problem->interactor, settings, error);
}

static GBytes *read_grader_file(const DmojPackage *dmoj, const Node *settings, const char *key,
                                GError **error)
{
    const Node *name = node_get(settings, key);
    if (!name || !named_files_is_valid(name->text ?: "")) {
        node_error(name ?: settings, error, "signature_grader needs a plain file name as its %s",
                   key);
        return NULL;
    }
    g_autofree char *path = dmoj_package_file(dmoj, name, error);
    return path ? file_read(path, NODE_MAX_BYTES, error) : NULL;
}

/* The entry is compiled in the submission's language, and the header comes before each source. */
static void include_grader(Problem *problem, const char *language, const Node *header_name,
                           GBytes *header, GBytes *entry)
{
    GString *guarded = g_string_new("#pragma once\n");
    g_string_append_len(guarded, g_bytes_get_data(header, NULL), (gssize)g_bytes_get_size(header));
    g_autoptr(GBytes) content = g_string_free_to_bytes(guarded);
    g_autofree char *entry_name = g_strconcat("grader.", language, NULL);
    Bundle *files = bundle_new();
    bundle_put(files, header_name->text, content);
    bundle_put(files, entry_name, entry);
    g_hash_table_replace(problem->included, g_strdup(language), files);
    LanguageFlags flags = {
        g_strdup(language),
        g_strdupv((char *[]){"-DSIGNATURE_GRADER", "-include", header_name->text, NULL}),
        g_strdup_printf("%s:%d", header_name->file, header_name->line),
    };
    g_array_append_val(problem->flags, flags);
}

static bool read_signature_grader(const DmojPackage *dmoj, GError **error)
{
    Problem *problem = dmoj->loading->problem;
    const Node *settings = node_get(dmoj->root, "signature_grader");
    if (!settings) {
        return true;
    }
    if (!dmoj_package_check_keys(settings, "entry header", NULL, error)) {
        return false;
    }
    g_autoptr(GBytes) entry = read_grader_file(dmoj, settings, "entry", error);
    g_autoptr(GBytes) header = entry ? read_grader_file(dmoj, settings, "header", error) : NULL;
    if (!header) {
        return false;
    }
    include_grader(problem, "c", node_get(settings, "header"), header, entry);
    include_grader(problem, "cpp", node_get(settings, "header"), header, entry);
    return package_parts_require_graders(problem, error);
}

bool dmoj_programs_load(const DmojPackage *dmoj, GError **error)
{
    return read_signature_grader(dmoj, error) && read_interactor(dmoj, error);
}
