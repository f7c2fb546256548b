/* Reading a description from judge.yaml. */
#pragma once

#include "base/yaml/node.h"
#include "problem/description/description.h"

/* The keys of judge.yaml that make the description. */
#define DESCRIPTION_KEYS "function", "input", "output", "changes", "class", "methods", "calls"

/* Leaves `*description` alone if `settings` has none. Fails with the file and the line. */
bool description_read(const Node *settings, Description **description, GError **error);
