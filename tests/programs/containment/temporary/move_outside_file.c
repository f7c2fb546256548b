/* Brings a file outside into /tmp, where it could be read. */
#include "attempt.h"

int main(void)
{
    return report(!has_own_tmp() || link(target("file"), "/tmp/taken") == 0 ||
                  rename(target("file"), "/tmp/taken") == 0);
}
