/* The environment variables that direct the library. It removes them before the runtime starts. */
#pragma once

/* The path of the file at whose first opening the runtime is stopped. */
#define PRELOAD_FORK_POINT "JUDGE_FORK_POINT"

/* Optional: see warm_up.h. */
#define PRELOAD_PYTHON_CODE "JUDGE_FORK_PYTHON"
#define PRELOAD_JAVA_CLASS_FILE "JUDGE_FORK_JAVA"

/* The name of that file's class. */
#define PRELOAD_JAVA_CLASS "JudgeWarmUp"
