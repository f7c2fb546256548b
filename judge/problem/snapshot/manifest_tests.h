/* The part of a manifest that is the tree of groups and tests. Each call gets a Problem. */
#pragma once

#include "base/struct_codec.h"

json_t *manifest_tests_encode(Encoder *encoder, const void *object);
void manifest_tests_decode(Decoder *decoder, json_t *value, void *object);
