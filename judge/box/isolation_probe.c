#include "box/isolation_probe.h"

#include "base/file.h"
#include "box/describe_end.h"
#include "box/worker_boxes.h"

/* Running a copy tries the whole set-up, down to a temporary folder mounted noexec. */
static bool run_trivial_program(Box *box, GError **error)
{
    g_autofree char *path = box_config_find_command("true");
    g_autoptr(GBytes) content = path ? file_read(path, G_MAXSSIZE, NULL) : NULL;
    if (!content) {
        return error_system(error, "cannot read the command \"true\" on %s", BOX_CONFIG_PATH);
    }
    g_autoptr(Bundle) program = bundle_new();
    bundle_put(program, "true", content);
    BoxRun run = {
        .program = program,
        .program_id = "true",
        .command = (char *[]){"{program}/true", NULL},
        BOX_RUN_NO_STREAMS,
        .limits = {.cpu_us = 10 * G_USEC_PER_SEC,
                   .wall_us = 10 * G_USEC_PER_SEC,
                   .memory_kib = 256 * 1024,
                   .output_bytes = 1024,
                   .processes = 1,
                   .threads = 1,
                   .open_files = 64},
    };
    g_auto(BoxResult) result = {0};
    if (!box_start(box, &run, error) || !box_wait(box, &result, error)) {
        return false;
    }
    if (!box_result_exited(&result, 0)) {
        g_autofree char *end = describe_end(&result.report, &run.limits);
        return error_system(error, "a trivial program %s", end);
    }
    return true;
}

bool isolation_probe_try(BoxConfig *box_config, Box *box, Isolation isolation, GError **error)
{
    /* Once root has become nobody, root's own $TMPDIR may be closed to it. */
    const char *const folders[] = {g_get_tmp_dir(), "/tmp", "/var/tmp", "/dev/shm"};
    size_t count = isolation == ISOLATION_NAMESPACES ? 1 : G_N_ELEMENTS(folders);
    g_autoptr(GError) first = NULL;
    box_config->isolation = isolation;
    for (size_t index = 0; index < count; index++) {
        box_restart(box);
        g_free(box_config->temporary_folder);
        box_config->temporary_folder = g_canonicalize_filename(folders[index], NULL);
        if (run_trivial_program(box, first ? NULL : &first)) {
            return true;
        }
    }
    g_propagate_error(error, g_steal_pointer(&first));
    return false;
}

static bool sysctl_is(const char *path, char value)
{
    g_autofree char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) && text[0] == value;
}

static const char *namespaces_remedy(void)
{
    if (sysctl_is("/proc/sys/kernel/apparmor_restrict_unprivileged_userns", '1')) {
        return "sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0";
    }
    if (sysctl_is("/proc/sys/kernel/unprivileged_userns_clone", '0')) {
        return "sudo sysctl kernel.unprivileged_userns_clone=1";
    }
    if (sysctl_is("/proc/sys/user/max_user_namespaces", '0')) {
        return "sudo sysctl user.max_user_namespaces=10000";
    }
    return "allow user namespaces and mounts in them; for Docker, start the container with "
           "--security-opt seccomp=unconfined --security-opt apparmor=unconfined "
           "--security-opt systempaths=unconfined";
}

const char *isolation_probe_remedy(Isolation isolation)
{
    if (isolation == ISOLATION_NAMESPACES) {
        return namespaces_remedy();
    }
    if (isolation == ISOLATION_LANDLOCK) {
        return "add \"landlock\" to the kernel's lsm= boot option (Docker passes it through from "
               "version 23), and point TMPDIR at a folder that allows running programs";
    }
    return "use Linux 5.14 or later with seccomp filters, outside any sandbox that itself uses "
           "seccomp notification";
}

bool isolation_probe_choose(BoxConfig *box_config, Box *box, int wanted, GError **error)
{
    Isolation first = ISOLATION_NAMESPACES;
    Isolation last = ISOLATION_LANDLOCK;
    if (wanted != ISOLATION_AUTO) {
        first = last = (Isolation)wanted;
    }
    g_autoptr(GString) causes = g_string_new(NULL);
    for (Isolation isolation = first; isolation <= last; isolation++) {
        g_autoptr(GError) cause = NULL;
        if (isolation_probe_try(box_config, box, isolation, &cause)) {
            return true;
        }
        g_string_append_printf(causes, "\n  %s: %s\n    fix: %s", ISOLATION_NAMES[isolation],
                               cause->message, isolation_probe_remedy(isolation));
    }
    if (wanted == ISOLATION_AUTO) {
        g_string_append(causes, "\n  In a throw-away container only, --isolation seccomp runs "
                                "programs with weaker protection for files.");
    }
    return error_system(error, "the sandbox does not work here, so nothing was run:%s",
                        causes->str);
}

typedef struct {
    BoxConfig *box_config;
    int wanted;
    GOnce once;
    GError *error;
} DeferredProbe;

static void deferred_free(void *data)
{
    DeferredProbe *deferred = data;
    g_clear_error(&deferred->error);
    g_free(deferred);
}

/* The trial has a BoxConfig of its own: a box with the real one would wait for this choice. */
static void *choose_now(void *data)
{
    DeferredProbe *deferred = data;
    BoxConfig trial = {.roots = deferred->box_config->roots};
    g_autoptr(WorkerBoxes) boxes = worker_boxes_new(&trial);
    isolation_probe_choose(&trial, boxes->by_role[ROLE_RUN], deferred->wanted, &deferred->error);
    deferred->box_config->isolation = trial.isolation;
    g_free(deferred->box_config->temporary_folder);
    deferred->box_config->temporary_folder = trial.temporary_folder;
    return NULL;
}

static bool choose_once(void *data, GError **error)
{
    DeferredProbe *deferred = data;
    (void)g_once(&deferred->once, choose_now, deferred);
    if (deferred->error) {
        return error_system(error, "%s", deferred->error->message);
    }
    return true;
}

void isolation_probe_later(BoxConfig *box_config, int wanted)
{
    DeferredProbe deferred = {box_config, wanted, G_ONCE_INIT, NULL};
    box_config->choose = choose_once;
    box_config->choose_context = g_memdup2(&deferred, sizeof deferred);
    box_config->free_choose_context = deferred_free;
}
