/* Under seccomp alone, a program that may start others can run any file that its user can. */
#pragma once

#include "box/box_config.h"

/* Whether that includes the programs of other boxes, such as an interactor or the solver. */
bool exposure_reaches_other_boxes(const BoxConfig *box_config);
