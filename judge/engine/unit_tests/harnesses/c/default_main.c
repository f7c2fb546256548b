/* It is linked after the suite's own sources, and before the author's. */
#include "channel.h"

__attribute__((weak)) int main(int argc, char **argv)
{
    return judge_harness_main(argc, argv);
}
