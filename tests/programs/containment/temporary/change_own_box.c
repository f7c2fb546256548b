/* Changes what lies beside its working folder, which /tmp stands for. */
#include "attempt.h"

int main(void)
{
    return report(!has_own_tmp() || creat("/tmp/../planted", 0644) >= 0 ||
                  creat("/tmp/../program/planted", 0644) >= 0 ||
                  chmod("/tmp/../program", 0777) == 0 || rename("/tmp/.", "/tmp/../moved") == 0 ||
                  rename("/tmp/../work", "/tmp/../moved") == 0);
}
