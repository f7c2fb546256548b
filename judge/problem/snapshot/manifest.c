/* A manifest is {"build": BUILD_FIELDS, "judging": JUDGING_FIELDS}. */
#include "problem/snapshot/manifest.h"

#include "base/text.h"
#include "problem/snapshot/manifest_description.h"
#include "problem/snapshot/manifest_tests.h"

static const StructField FLAGS_FIELDS[] = {
    FIELD(LanguageFlags, language),
    FIELD(LanguageFlags, words),
    {0},
};

static json_t *encode_flags(Encoder *encoder, const void *object)
{
    return struct_encode_array(encoder, FLAGS_FIELDS, ((const Problem *)object)->flags);
}

static void decode_flags(Decoder *decoder, json_t *value, void *object)
{
    GArray *flags = ((Problem *)object)->flags;
    struct_decode_array(decoder, FLAGS_FIELDS, value, flags);
    for (size_t index = 0; index < flags->len; index++) {
        const LanguageFlags *own = &g_array_index(flags, LanguageFlags, index);
        decoder_expect(decoder, own->language && own->words, "flags");
    }
}

typedef struct {
    char *language;
    Bundle *files;
} StoredIncluded;

static const StructField INCLUDED_FIELDS[] = {
    FIELD(StoredIncluded, language),
    FIELD(StoredIncluded, files),
    {0},
};

static json_t *encode_included(Encoder *encoder, const void *object)
{
    GHashTable *included = ((const Problem *)object)->included;
    json_t *list = json_array();
    g_autoptr(GList) languages = text_sorted_keys(included);
    for (const GList *language = languages; language; language = language->next) {
        StoredIncluded item = {language->data, g_hash_table_lookup(included, language->data)};
        json_array_append_new(list, struct_encode(encoder, INCLUDED_FIELDS, &item));
    }
    return list;
}

static void decode_included(Decoder *decoder, json_t *value, void *object)
{
    GHashTable *included = ((Problem *)object)->included;
    for (size_t index = 0; index < json_array_size(value); index++) {
        StoredIncluded item = {NULL, bundle_new()};
        struct_decode(decoder, INCLUDED_FIELDS, json_array_get(value, index), &item);
        g_hash_table_insert(included, item.language ?: g_strdup(""), item.files);
    }
}

static const StructField BUILD_FIELDS[] = {
    FIELD(Problem, course.is_plain),
    FIELD_AS(Problem, course.make, FIELD_BORROWED_FILE_NAME),
    FIELD_AS(Problem, course.entrypoint, FIELD_BORROWED_FILE_NAME),
    FIELD(Problem, course.starter),
    FIELD(Problem, course.random_seed),
    FIELD(Problem, libraries.files),
    FIELD(Problem, libraries.digest),
    FIELD_BY(Problem, flags, encode_flags, decode_flags),
    FIELD_BY(Problem, included, encode_included, decode_included),
    FIELD_BY(Problem, description, manifest_description_encode, manifest_description_decode),
    {0},
};

static const StructField TOOL_FIELDS[] = {
    FIELD_ENUM(Tool, protocol, PROTOCOL_LAST),
    FIELD(Tool, files),
    FIELD(Tool, digest),
    {0},
};

static json_t *encode_tool(Encoder *encoder, const Tool *tool)
{
    return tool ? struct_encode(encoder, TOOL_FIELDS, tool) : NULL;
}

static Tool *decode_tool(Decoder *decoder, json_t *value)
{
    Tool *tool = g_new0(Tool, 1);
    tool->files = bundle_new();
    struct_decode(decoder, TOOL_FIELDS, value, tool);
    decoder_expect(decoder, tool->files->len > 0, "files");
    return tool;
}

static json_t *encode_checkers(Encoder *encoder, const void *object)
{
    const GPtrArray *checkers = ((const Problem *)object)->checkers;
    json_t *list = json_array();
    for (size_t index = 0; index < checkers->len; index++) {
        json_array_append_new(list, encode_tool(encoder, checkers->pdata[index]));
    }
    return list;
}

static void decode_checkers(Decoder *decoder, json_t *value, void *object)
{
    GPtrArray *checkers = ((Problem *)object)->checkers;
    for (size_t index = 0; index < json_array_size(value); index++) {
        g_ptr_array_add(checkers, decode_tool(decoder, json_array_get(value, index)));
    }
}

static json_t *encode_interactor(Encoder *encoder, const void *object)
{
    return encode_tool(encoder, ((const Problem *)object)->interactor);
}

static void decode_interactor(Decoder *decoder, json_t *value, void *object)
{
    ((Problem *)object)->interactor = decode_tool(decoder, value);
}

static json_t *encode_grader(Encoder *encoder, const void *object)
{
    return encode_tool(encoder, ((const Problem *)object)->grader);
}

static void decode_grader(Decoder *decoder, json_t *value, void *object)
{
    ((Problem *)object)->grader = decode_tool(decoder, value);
}

typedef struct {
    char *text;
    bool case_sensitive;
} StoredPattern;

static const StructField PATTERN_FIELDS[] = {
    FIELD(StoredPattern, text),
    FIELD(StoredPattern, case_sensitive),
    {0},
};

static json_t *encode_ignore(Encoder *encoder, const void *object)
{
    const Pattern *pattern = ((const Problem *)object)->course.ignore;
    if (!pattern) {
        return NULL;
    }
    StoredPattern stored = {(char *)pattern_text(pattern), pattern_is_case_sensitive(pattern)};
    return struct_encode(encoder, PATTERN_FIELDS, &stored);
}

static void decode_ignore(Decoder *decoder, json_t *value, void *object)
{
    StoredPattern stored = {0};
    struct_decode(decoder, PATTERN_FIELDS, value, &stored);
    g_autofree char *text = stored.text;
    if (decoder_expect(decoder, text, "ignore")) {
        ((Problem *)object)->course.ignore =
            pattern_compile_timed(text, stored.case_sensitive, &decoder->error);
    }
}

/* The tests come after `ignore`, to which they point. */
static const StructField JUDGING_FIELDS[] = {
    FIELD(Problem, is_scored),
    FIELD(Problem, minimises),
    FIELD(Problem, exact_bytes),
    FIELD(Problem, forbids_stderr),
    FIELD(Problem, examples_want_pypy),
    FIELD(Problem, best_score),
    FIELD(Problem, languages),
    FIELD_AS(Problem, input_file, FIELD_FILE_NAME),
    FIELD_AS(Problem, output_file, FIELD_FILE_NAME),
    FIELD(Problem, must_use_files),
    FIELD(Problem, is_output_only),
    FIELD_BY(Problem, course.ignore, encode_ignore, decode_ignore),
    FIELD(Problem, course.numbers_only),
    FIELD(Problem, course.sanitize),
    FIELD(Problem, course.banned),
    FIELD(Problem, course.required),
    FIELD(Problem, course.has_marks),
    FIELD(Problem, suite.files),
    FIELD(Problem, suite.shown_files),
    FIELD(Problem, suite.framework),
    FIELD(Problem, suite.runs_disabled),
    FIELD(Problem, suite.accepts_skipped),
    FIELD(Problem, suite.expected_files),
    FIELD(Problem, suite.starter_headers),
    FIELD(Problem, suite.public_names),
    FIELD(Problem, suite.solver_types),
    FIELD(Problem, snippets.are_one_source),
    FIELD(Problem, snippets.echo_input),
    FIELD(Problem, snippets.prelude),
    FIELD(Problem, limits.seconds),
    FIELD(Problem, limits.import_seconds),
    FIELD(Problem, limits.too_slow_margin),
    FIELD(Problem, limits.code_kib),
    FIELD(Problem, limits.passes),
    FIELD(Problem, limits.memory_mib),
    FIELD(Problem, limits.output_mib),
    FIELD(Problem, limits.compile_seconds),
    FIELD(Problem, limits.compile_memory_mib),
    FIELD(Problem, limits.validator_seconds),
    FIELD(Problem, limits.validator_memory_mib),
    FIELD(Problem, limits.validator_output_mib),
    FIELD(Problem, limits.processes),
    FIELD(Problem, limits.timeouts),
    FIELD_BY(Problem, checkers, encode_checkers, decode_checkers),
    FIELD_BY(Problem, interactor, encode_interactor, decode_interactor),
    FIELD_BY(Problem, grader, encode_grader, decode_grader),
    FIELD_BY(Problem, root, manifest_tests_encode, manifest_tests_decode),
    {0},
};

GBytes *manifest_encode(const Problem *problem, BlobSet *blobs)
{
    g_auto(Encoder) encoder = {.blobs = blobs};
    json_t *build = struct_encode(&encoder, BUILD_FIELDS, problem);
    json_t *judging = struct_encode(&encoder, JUDGING_FIELDS, problem);
    return json_to_bytes(json_pack("{so so}", "build", build, "judging", judging));
}

Problem *manifest_decode(GBytes *manifest, const BlobSource *source, GError **error)
{
    Decoder decoder = {.source = source};
    json_auto_t *parts = json_from_bytes(manifest);
    g_autoptr(Problem) problem = problem_new("", "");
    decoder_expect(&decoder, json_object_size(parts) == 2, "manifest");
    struct_decode(&decoder, BUILD_FIELDS, json_object_get(parts, "build"), problem);
    struct_decode(&decoder, JUDGING_FIELDS, json_object_get(parts, "judging"), problem);
    if (!decoder_expect(&decoder, problem->tests->len > 0, "root")) {
        g_propagate_error(error, decoder.error);
        return NULL;
    }
    return g_steal_pointer(&problem);
}

char *manifest_digest_build(const Problem *problem)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    struct_add_to_digest(BUILD_FIELDS, problem, digest);
    return g_strdup(g_checksum_get_string(digest));
}
