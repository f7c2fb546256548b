/* The part of a manifest that is the description of the input. */
#pragma once

#include "base/struct_codec.h"
#include "problem/description/description.h"

/* For a table of fields. `object` is a Problem. */
json_t *manifest_description_encode(Encoder *encoder, const void *object);
void manifest_description_decode(Decoder *decoder, json_t *value, void *object);

/* For the key of whatever follows from a description, which may be NULL. */
void manifest_description_add_to_digest(const Description *description, GChecksum *digest);
