/* The calling thread's CPU time, which other work on the machine does not move. */
#pragma once

double cpu_clock_seconds(void);
