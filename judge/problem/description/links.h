/* Bounds that follow an earlier parameter, as `range: [1, len(nums)]` does. */
#pragma once

#include "base/yaml/node.h"
#include "problem/description/input_value.h"
#include "problem/description/model.h"

/* Sets the links of parameter `index` from its entry, before its bounds are read. */
bool links_read(const Node *entry, Description *description, size_t index, GError **error);

/* After that: fails if some values of the earlier parameters would leave it no value. */
bool links_check(const Node *entry, const Description *description, size_t index, GError **error);

/* Whether each link of parameter `index` is to an earlier one of the right kind. */
bool links_are_valid(const Description *description, size_t index);

bool links_are_in(const Description *description);

/* Parameter `index` with the bounds that it has when the earlier ones have these values. */
Parameter links_resolve(const Description *description, size_t index, const InputValue *earlier);
