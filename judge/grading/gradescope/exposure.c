#include "grading/gradescope/exposure.h"

#include "sandbox/identity.h"
#include "sandbox/process.h"

bool exposure_reaches_other_boxes(const BoxConfig *box_config)
{
    bool has_own_users =
        process_can_become(IDENTITY_FIRST_SEPARATE) && process_can_become(IDENTITY_LAST_SEPARATE);
    return box_config->isolation == ISOLATION_SECCOMP && !has_own_users;
}
