/* The entry points that libFuzzer calls. $FUZZ_TARGET names the target. */
#include "fuzz.h"

#include <stdint.h>

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size);

static FuzzTarget *target;

int LLVMFuzzerInitialize(int *count G_GNUC_UNUSED, char ***arguments G_GNUC_UNUSED)
{
    target = fuzz_find_target(g_getenv("FUZZ_TARGET") ?: "");
    fuzz_begin();
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size)
{
    fuzz_run(target, (const char *)input, size);
    return 0;
}
