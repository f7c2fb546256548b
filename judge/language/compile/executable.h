/* What the first bytes and the headers of a compiled program say. Any content is safe. */
#pragma once

#include <glib.h>
#include <stdbool.h>

bool executable_is_elf(GBytes *content);

/* Whether it is in a form that the kernel starts: ELF, or a script with "#!". */
bool executable_can_start(GBytes *content);

/* The memory that its largest segment takes once loaded; 0 unless it is ELF. */
guint64 executable_largest_segment_bytes(GBytes *content);
