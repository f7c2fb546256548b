/* The release. */
#pragma once

#define JUDGE_VERSION "0.1.0"

/* Raised whenever a program may get another verdict, so that a class is then judged again. */
enum { JUDGE_RULES_VERSION = 6 };
