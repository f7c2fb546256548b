/* What the author's code lacks. The judge writes the source that defines these, for each program.
 */
#pragma once

/* The size and the alignment of a stand-in: a whole page on any machine. */
enum { JUDGE_HARNESS_STAND_IN_BYTES = 65536 };

/* It has the symbol of a function or a variable that is not defined. Any use of it faults. */
typedef struct {
    char *memory;
    const char *name;
} StandIn;

/* Ends with NULLs. */
extern const StandIn judge_harness_stand_ins[];

/* If whole tests were left out since they do not compile, the name and the message; or NULLs. */
extern const char *const judge_harness_loss[2];

/* From then on, the use of a stand-in calls judge_harness_missing. */
void judge_harness_guard_stand_ins(void);
