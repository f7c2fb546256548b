#include "problem/snapshot/manifest_description.h"

#include "problem/description/links.h"

#include "problem/problem.h"

static const ValueType *decode_type(Decoder *decoder, json_t *value)
{
    const ValueType *type = value_type_parse(json_string_value(value));
    decoder_expect(decoder, type, "type");
    return type;
}

static json_t *encode_parameter_type(Encoder *encoder G_GNUC_UNUSED, const void *object)
{
    return struct_encode_text(value_type_text(((const Parameter *)object)->type));
}

static void decode_parameter_type(Decoder *decoder, json_t *value, void *object)
{
    ((Parameter *)object)->type = decode_type(decoder, value);
}

static json_t *encode_output_type(Encoder *encoder G_GNUC_UNUSED, const void *object)
{
    return struct_encode_text(value_type_text(((const Description *)object)->output));
}

static void decode_output_type(Decoder *decoder, json_t *value, void *object)
{
    ((Description *)object)->output = decode_type(decoder, value);
}

static const StructField PARAMETER_FIELDS[] = {
    FIELD(Parameter, name),
    FIELD_BY(Parameter, type, encode_parameter_type, decode_parameter_type),
    FIELD(Parameter, length.least),
    FIELD(Parameter, length.most),
    FIELD(Parameter, range.least),
    FIELD(Parameter, range.most),
    FIELD(Parameter, word_length.least),
    FIELD(Parameter, word_length.most),
    FIELD(Parameter, alphabet),
    FIELD(Parameter, sorted),
    FIELD(Parameter, distinct),
    FIELD(Parameter, columns.least),
    FIELD(Parameter, columns.most),
    FIELD_ENUM(Parameter, graph, GRAPH_ACYCLIC),
    FIELD(Parameter, weights.least),
    FIELD(Parameter, weights.most),
    FIELD(Parameter, length_links.least.parameter),
    FIELD(Parameter, length_links.least.is_length),
    FIELD(Parameter, length_links.least.offset),
    FIELD(Parameter, length_links.most.parameter),
    FIELD(Parameter, length_links.most.is_length),
    FIELD(Parameter, length_links.most.offset),
    FIELD(Parameter, range_links.least.parameter),
    FIELD(Parameter, range_links.least.is_length),
    FIELD(Parameter, range_links.least.offset),
    FIELD(Parameter, range_links.most.parameter),
    FIELD(Parameter, range_links.most.is_length),
    FIELD(Parameter, range_links.most.offset),
    FIELD(Parameter, is_size),
    {0},
};

static json_t *encode_parameters(Encoder *encoder, const void *object)
{
    const Description *description = object;
    return struct_encode_array(encoder, PARAMETER_FIELDS, description->parameters);
}

static void decode_parameters(Decoder *decoder, json_t *value, void *object)
{
    Description *description = object;
    struct_decode_array(decoder, PARAMETER_FIELDS, value, description->parameters);
    for (size_t index = 0; index < description->parameters->len; index++) {
        const Parameter *parameter = description_parameter(description, index);
        decoder_expect(decoder,
                       parameter->name && parameter->type && links_are_valid(description, index),
                       "parameters");
    }
}

static const StructField METHOD_FIELDS[] = {
    FIELD_AS(Description, function, FIELD_FILE_NAME),
    FIELD_BY(Description, output, encode_output_type, decode_output_type),
    FIELD_BY(Description, parameters, encode_parameters, decode_parameters),
    FIELD(Description, adds),
    FIELD(Description, removes),
    FIELD(Description, needs),
    {0},
};

/* The constructor follows from the class's own parameters. */
static json_t *encode_methods(Encoder *encoder, const void *object)
{
    const Description *class = object;
    if (!class->members) {
        return NULL;
    }
    json_t *methods = json_array();
    for (size_t index = FIRST_METHOD; index < class->members->len; index++) {
        json_array_append_new(
            methods, struct_encode(encoder, METHOD_FIELDS, description_member(class, index)));
    }
    return methods;
}

static void decode_methods(Decoder *decoder, json_t *value, void *object)
{
    Description *class = object;
    if (!decoder_expect(decoder, json_array_size(value) > 0 && class->parameters->len > 0,
                        "members")) {
        return;
    }
    description_add_constructor(class);
    for (size_t index = 0; index < json_array_size(value); index++) {
        Description *method = description_add_method(class);
        struct_decode(decoder, METHOD_FIELDS, json_array_get(value, index), method);
        decoder_expect(decoder, method->function && method->output, "members");
    }
}

static const StructField DESCRIPTION_FIELDS[] = {
    FIELD_AS(Description, function, FIELD_FILE_NAME),
    FIELD_BY(Description, output, encode_output_type, decode_output_type),
    FIELD_BY(Description, parameters, encode_parameters, decode_parameters),
    FIELD(Description, changed),
    FIELD_BY(Description, members, encode_methods, decode_methods),
    {0},
};

json_t *manifest_description_encode(Encoder *encoder, const void *object)
{
    const Description *description = ((const Problem *)object)->description;
    return description ? struct_encode(encoder, DESCRIPTION_FIELDS, description) : NULL;
}

void manifest_description_decode(Decoder *decoder, json_t *value, void *object)
{
    Description *description = description_new();
    ((Problem *)object)->description = description;
    struct_decode(decoder, DESCRIPTION_FIELDS, value, description);
    decoder_expect(decoder, description->parameters->len > 0, "parameters");
    decoder_expect(decoder, description->changed < description->parameters->len, "changed");
    decoder_expect(decoder, description->output || !description->function, "output");
}

void manifest_description_add_to_digest(const Description *description, GChecksum *digest)
{
    if (description) {
        struct_add_to_digest(DESCRIPTION_FIELDS, description, digest);
    }
}
