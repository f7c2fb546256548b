/* The release. */
#pragma once

#define JUDGE_VERSION "0.1.0"
