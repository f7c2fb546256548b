#include "box/preload/threads.h"

#include "box/preload/proc_list.h"
#include "sandbox/fork_call.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <ucontext.h>
#include <unistd.h>

/* Those of pthread_create. */
#define THREAD_FLAGS                                                                    \
    (CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_SIGHAND | CLONE_THREAD | CLONE_SYSVSEM | \
     CLONE_SETTLS | CLONE_PARENT_SETTID | CLONE_CHILD_CLEARTID)

#define STOP_SIGNAL (SIGRTMAX - 5)

enum { PAUSE_US = 500, MAX_PAUSES = 4000, FIRST_STACK_BYTES = 1024 };

typedef struct {
    ucontext_t context;
    void *thread_pointer;
    int *id_address;
    _Alignas(16) char first_stack[FIRST_STACK_BYTES]; /* until it is back on its own */
} StoppedThread;

static StoppedThread threads[FORK_MAX_THREADS];
static atomic_int stopping_count;
static atomic_int stopped_count;
static volatile bool is_copy;
static sigset_t usual_mask;
static struct sigaction usual_action;

int *threads_own_id_address(void)
{
    int *address = NULL;
    prctl(PR_GET_TID_ADDRESS, &address);
    return address;
}

/* getcontext returns a second time in each copy. */
static void stop_this_thread(int signal)
{
    (void)signal;
    int usual_errno = errno;
    StoppedThread *thread = &threads[atomic_fetch_add(&stopping_count, 1)];
    thread->thread_pointer = __builtin_thread_pointer();
    thread->id_address = threads_own_id_address();
    getcontext(&thread->context);
    if (!is_copy) {
        atomic_fetch_add(&stopped_count, 1);
        while (true) {
            pause();
        }
    }
    errno = usual_errno;
}

static bool is_asleep(int task)
{
    char path[48];
    char text[128] = "";
    snprintf(path, sizeof path, "/proc/self/task/%d/stat", task);
    int fd = open(path, O_RDONLY);
    bool was_read = read(fd, text, sizeof text - 1) > 0;
    close(fd);
    const char *after_name = strrchr(text, ')');
    return was_read && after_name && after_name[2] == 'S';
}

static bool others_are_asleep(const ProcList *tasks)
{
    for (int index = 0; index < tasks->count; index++) {
        int task = tasks->numbers[index];
        if (task != gettid() && !is_asleep(task)) {
            return false;
        }
    }
    return true;
}

/*
 * An idle thread holds no lock that libc has marked with its id, which is another in a copy. And
 * what the JIT compiler has begun is then not done again in each copy.
 */
static bool await_idle(ProcList *tasks)
{
    for (int pauses = 0; pauses < MAX_PAUSES; pauses++) {
        if (!proc_list_read("/proc/self/task", tasks)) {
            return false;
        }
        if (others_are_asleep(tasks)) {
            return true;
        }
        usleep(PAUSE_US);
    }
    return false;
}

/* Fails if a thread has started or ended meanwhile. */
static bool await_stop(int count)
{
    for (int pauses = 0; pauses < MAX_PAUSES && stopped_count < count; pauses++) {
        usleep(PAUSE_US);
    }
    ProcList tasks;
    return stopped_count == count && proc_list_read("/proc/self/task", &tasks) &&
           tasks.count == count + 1;
}

bool threads_stop(void)
{
    ProcList tasks;
    if (!await_idle(&tasks) || tasks.count > FORK_MAX_THREADS) {
        return false;
    }
    struct sigaction action = {.sa_handler = stop_this_thread, .sa_flags = SA_RESTART};
    sigfillset(&action.sa_mask);
    sigprocmask(SIG_SETMASK, &action.sa_mask, &usual_mask);
    sigaction(STOP_SIGNAL, &action, &usual_action);
    for (int index = 0; index < tasks.count; index++) {
        if (tasks.numbers[index] != gettid()) {
            tgkill(getpid(), tasks.numbers[index], STOP_SIGNAL);
        }
    }
    return await_stop(tasks.count - 1);
}

static int resume(void *context)
{
    return setcontext(context);
}

bool threads_restart(void)
{
    is_copy = true;
    sigaction(STOP_SIGNAL, &usual_action, NULL);
    for (StoppedThread *thread = threads; thread < threads + stopped_count; thread++) {
        if (!thread->id_address ||
            clone(resume, thread->first_stack + FIRST_STACK_BYTES, THREAD_FLAGS, &thread->context,
                  thread->id_address, thread->thread_pointer, thread->id_address) < 0) {
            return false;
        }
    }
    return sigprocmask(SIG_SETMASK, &usual_mask, NULL) == 0;
}
