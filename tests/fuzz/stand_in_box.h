/*
 * The fuzz targets are linked with this in place of box/box.c, so that no program is ever started.
 * What a compiler, a harness, a checker or a submission says comes from the input instead.
 *
 * A part named "says STATUS WORDS" is the output, the log and the exit status of the next run that
 * has WORDS in its command. A harness goes by "mode list" or "mode run". KEY in it stands for a
 * snippet's key, and a harness's key is put before each line. A run without such a part succeeds:
 * a harness passes each test, a snippet ends, and any other program prints its input. A part named
 * "leaves NAME" is a file in the work area. The work of judge-unpack is done in this process.
 */
#pragma once

#include "engine/engine_types.h"
#include "parts.h"

/* An engine with one worker. Free it with engine_free. */
Engine *stand_in_engine_new(void);

/* Later runs go by the parts from `first` up to `end`. No run may be under way. */
void stand_in_box_follow(const Parts *parts, size_t first, size_t end);
void stand_in_box_forget(void);
