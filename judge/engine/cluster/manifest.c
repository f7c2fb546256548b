#include "engine/cluster/manifest.h"

#include "base/text.h"
#include "engine/cluster/manifest_tests.h"

static const Field PROBLEM_FIELDS[] = {
    FIELD(Problem, name),
    FIELD(Problem, is_scored),
    FIELD(Problem, exact_bytes),
    FIELD(Problem, best_score),
    FIELD(Problem, languages),
    FIELD_AS(Problem, input_file, FIELD_NAME),
    FIELD_AS(Problem, output_file, FIELD_NAME),
    FIELD(Problem, course.is_plain),
    FIELD(Problem, course.numbers_only),
    FIELD(Problem, course.sanitize),
    FIELD(Problem, course.has_marks),
    FIELD_AS(Problem, course.make, FIELD_BORROWED_NAME),
    FIELD_AS(Problem, course.entrypoint, FIELD_BORROWED_NAME),
    FIELD(Problem, course.starter),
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
    {0},
};

static const Field FLAGS_FIELDS[] = {
    FIELD(LanguageFlags, language),
    FIELD(LanguageFlags, words),
    {0},
};

static const Field DESCRIPTION_FIELDS[] = {
    FIELD_AS(Description, function, FIELD_NAME),
    {0},
};

static const Field PARAMETER_FIELDS[] = {
    FIELD(Parameter, name),
    FIELD(Parameter, length.least),
    FIELD(Parameter, length.most),
    FIELD(Parameter, range.least),
    FIELD(Parameter, range.most),
    FIELD(Parameter, word_length.least),
    FIELD(Parameter, word_length.most),
    FIELD(Parameter, alphabet),
    FIELD(Parameter, sorted),
    FIELD(Parameter, distinct),
    {0},
};

static const Field TOOL_FIELDS[] = {
    FIELD(Tool, path),
    FIELD_ENUM(Tool, protocol, PROTOCOL_TESTLIB),
    FIELD(Tool, files),
    FIELD(Tool, digest),
    {0},
};

typedef struct {
    char *language;
    Bundle *files;
} Included;

static const Field INCLUDED_FIELDS[] = {FIELD(Included, language), FIELD(Included, files), {0}};

typedef struct {
    char *text;
    bool case_sensitive;
} Ignored;

static const Field IGNORED_FIELDS[] = {FIELD(Ignored, text), FIELD(Ignored, case_sensitive), {0}};

static json_t *pack_tool(Packing *packing, const Problem *problem, const Tool *tool)
{
    if (!tool) {
        return NULL;
    }
    g_autofree char *path = problem_show(problem, tool->path);
    Tool shown = *tool;
    shown.path = path;
    return fields_pack(packing, TOOL_FIELDS, &shown);
}

static json_t *pack_checkers(Packing *packing, const Problem *problem)
{
    json_t *list = json_array();
    for (size_t index = 0; index < problem->checkers->len; index++) {
        json_array_append_new(list, pack_tool(packing, problem, problem->checkers->pdata[index]));
    }
    return list;
}

static json_t *pack_included(Packing *packing, GHashTable *included)
{
    json_t *list = json_array();
    g_autoptr(GList) languages = text_sorted_keys(included);
    for (const GList *language = languages; language; language = language->next) {
        Included item = {language->data, g_hash_table_lookup(included, language->data)};
        json_array_append_new(list, fields_pack(packing, INCLUDED_FIELDS, &item));
    }
    return list;
}

static json_t *pack_description(Packing *packing, const Description *description)
{
    if (!description) {
        return NULL;
    }
    json_t *types = json_array();
    for (size_t index = 0; index < description->parameters->len; index++) {
        const ValueType *type = description_parameter(description, index)->type;
        json_array_append_new(types, json_string(value_type_text(type)));
    }
    return json_pack("[ooos?]", fields_pack(packing, DESCRIPTION_FIELDS, description),
                     fields_pack_each(packing, PARAMETER_FIELDS, description->parameters), types,
                     value_type_text(description->output));
}

static json_t *pack_ignored(Packing *packing, const Pattern *pattern)
{
    if (!pattern) {
        return NULL;
    }
    Ignored ignored = {(char *)pattern_text(pattern), pattern_is_case_sensitive(pattern)};
    return fields_pack(packing, IGNORED_FIELDS, &ignored);
}

const char *manifest_pack(const Problem *problem, Cargo *cargo, GError **error)
{
    Packing packing = {cargo, NULL};
    json_t *manifest = json_object();
    const struct {
        const char *key;
        json_t *value;
    } parts[] = {
        {"problem", fields_pack(&packing, PROBLEM_FIELDS, problem)},
        {"flags", fields_pack_each(&packing, FLAGS_FIELDS, problem->flags)},
        {"included", pack_included(&packing, problem->included)},
        {"description", pack_description(&packing, problem->description)},
        {"ignore", pack_ignored(&packing, problem->course.ignore)},
        {"checkers", pack_checkers(&packing, problem)},
        {"interactor", pack_tool(&packing, problem, problem->interactor)},
        {"grader", pack_tool(&packing, problem, problem->grader)},
        {"tests", manifest_pack_tests(&packing, problem)},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(parts); index++) {
        json_object_set_new(manifest, parts[index].key, parts[index].value ?: json_null());
    }
    g_autoptr(GBytes) content = fields_to_bytes(manifest);
    if (packing.error) {
        g_propagate_error(error, packing.error);
        return NULL;
    }
    return cargo_add_bytes(cargo, content);
}

static Tool *unpack_tool(Unpacking *unpacking, json_t *packed)
{
    Tool *tool = g_new0(Tool, 1);
    tool->files = bundle_new();
    fields_unpack(unpacking, TOOL_FIELDS, packed, tool);
    fields_expect(unpacking, tool->path && tool->files->len > 0, "files");
    return tool;
}

static void unpack_included(Unpacking *unpacking, json_t *list, GHashTable *included)
{
    size_t index = 0;
    json_t *packed = NULL;
    json_array_foreach (list, index, packed) {
        Included item = {NULL, bundle_new()};
        fields_unpack(unpacking, INCLUDED_FIELDS, packed, &item);
        g_hash_table_insert(included, item.language ?: g_strdup(""), item.files);
    }
}

static Description *unpack_description(Unpacking *unpacking, json_t *packed)
{
    Description *description = description_new();
    GArray *parameters = description->parameters;
    fields_unpack(unpacking, DESCRIPTION_FIELDS, json_array_get(packed, 0), description);
    fields_unpack_each(unpacking, PARAMETER_FIELDS, json_array_get(packed, 1), parameters);
    for (size_t index = 0; index < parameters->len; index++) {
        Parameter *parameter = &g_array_index(parameters, Parameter, index);
        json_t *type = json_array_get(json_array_get(packed, 2), index);
        parameter->type = value_type_parse(json_string_value(type));
        fields_expect(unpacking, parameter->name, "name");
        fields_expect(unpacking, parameter->type, "type");
    }
    description->output = value_type_parse(json_string_value(json_array_get(packed, 3)));
    fields_expect(unpacking, description->output || !description->function, "output");
    fields_expect(unpacking, parameters->len > 0, "description");
    return description;
}

static Pattern *unpack_ignored(Unpacking *unpacking, json_t *packed)
{
    Ignored ignored = {0};
    fields_unpack(unpacking, IGNORED_FIELDS, packed, &ignored);
    g_autofree char *text = ignored.text;
    return fields_expect(unpacking, text, "ignore")
               ? pattern_compile_timed(text, ignored.case_sensitive, &unpacking->error)
               : NULL;
}

static void unpack_flags(Unpacking *unpacking, json_t *packed, GArray *flags)
{
    fields_unpack_each(unpacking, FLAGS_FIELDS, packed, flags);
    for (size_t index = 0; index < flags->len; index++) {
        const LanguageFlags *own = &g_array_index(flags, LanguageFlags, index);
        fields_expect(unpacking, own->language && own->words, "flags");
    }
}

static void unpack_part(Unpacking *unpacking, const char *key, json_t *part, Problem *problem)
{
    if (strcmp(key, "problem") == 0) {
        fields_unpack(unpacking, PROBLEM_FIELDS, part, problem);
    } else if (strcmp(key, "flags") == 0) {
        unpack_flags(unpacking, part, problem->flags);
    } else if (strcmp(key, "included") == 0) {
        unpack_included(unpacking, part, problem->included);
    } else if (strcmp(key, "description") == 0) {
        problem->description = unpack_description(unpacking, part);
    } else if (strcmp(key, "ignore") == 0) {
        problem->course.ignore = unpack_ignored(unpacking, part);
    } else if (strcmp(key, "checkers") == 0) {
        for (size_t index = 0; index < json_array_size(part); index++) {
            g_ptr_array_add(problem->checkers, unpack_tool(unpacking, json_array_get(part, index)));
        }
    } else if (strcmp(key, "interactor") == 0) {
        problem->interactor = unpack_tool(unpacking, part);
    } else if (strcmp(key, "grader") == 0) {
        problem->grader = unpack_tool(unpacking, part);
    } else if (fields_expect(unpacking, strcmp(key, "tests") == 0, key)) {
        manifest_unpack_tests(unpacking, part, problem);
    }
}

Problem *manifest_unpack(const char *lot, const Supplier *supplier, GError **error)
{
    Unpacking unpacking = {supplier, NULL};
    g_autoptr(GBytes) content = depot_bytes(supplier, lot, &unpacking.error);
    json_auto_t *manifest = content ? fields_from_bytes(content) : NULL;
    g_autoptr(Problem) problem = problem_new("", "");
    const char *key = NULL;
    json_t *part = NULL;
    json_object_foreach (manifest, key, part) {
        if (!json_is_null(part)) {
            unpack_part(&unpacking, key, part, problem);
        }
    }
    if (!fields_expect(&unpacking, problem->name && problem->tests->len > 0, "tests")) {
        g_propagate_error(error, unpacking.error);
        return NULL;
    }
    return g_steal_pointer(&problem);
}
