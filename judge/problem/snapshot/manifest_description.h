/* The part of a manifest that is the description of the input. Each call gets a Problem. */
#pragma once

#include "base/struct_codec.h"

json_t *manifest_description_encode(Encoder *encoder, const void *object);
void manifest_description_decode(Decoder *decoder, json_t *value, void *object);
