/* Runs TeX and Poppler in a box for a statement's pictures, and remembers what they make. */
#pragma once

#include "engine/engine_types.h"
#include "problem/statement/pictures.h"

/* Any thread may use it, while `engine` lasts. Each run has a new box, apart from the queue. */
PictureRenderer picture_renderer_of(const Engine *engine);
