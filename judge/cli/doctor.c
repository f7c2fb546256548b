#include "cli/cli.h"
#include "report/doctor_table.h"
#include "report/json.h"

/* A language that is not installed is no fault: each is optional. */
static Status status_of(const MachineCheck *machine)
{
    if (machine->chosen < 0) {
        return STATUS_JUDGE_ERROR;
    }
    for (size_t index = 0; index < machine->language_count; index++) {
        if (machine->languages[index].health == HEALTH_BROKEN) {
            return STATUS_NOT_ACCEPTED;
        }
    }
    return STATUS_OK;
}

static Status doctor(const Invocation *invocation)
{
    g_autoptr(MachineCheck) machine = machine_check_run(invocation->languages, invocation->engine);
    if (invocation->json) {
        json_write_line(stdout, json_from_machine_check(machine));
    } else {
        doctor_table_print(machine);
    }
    return status_of(machine);
}

const Command DOCTOR_COMMAND = {
    .name = "doctor",
    .summary = "Try the sandbox and each language, and say how to fix what fails",
    .example = "judge doctor",
    .takes = "only options",
    .flags = {&JSON_FLAG, &JOBS_FLAG, &ISOLATION_FLAG},
    .main = doctor,
};
