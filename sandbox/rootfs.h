/* The file tree of a box in namespaces: the roots, a few devices, /proc and the two areas. */
#pragma once

#include "box_state.h"
#include "identity.h"

/* Builds the tree, makes it the root and sets the box's folder and area descriptors. */
void rootfs_build(BoxState *box, Identity identity);
