/* Neither runtime's headers are needed to build the judge, so the few parts in use are here. */
#include "box/preload/warm_up.h"

#include "box/preload/variables.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* From Python.h. They are NULL in any other runtime. */
enum { PY_FILE_INPUT = 257, METH_NOARGS = 4 };

typedef struct {
    const char *name;
    void *(*function)(void *self, void *unused);
    int flags;
    const char *description;
} PythonMethod;

void *PyCFunction_NewEx(PythonMethod *method, void *self, void *module) __attribute__((weak));
int PyDict_SetItemString(void *dictionary, const char *key, void *value) __attribute__((weak));
int PyGILState_Ensure(void) __attribute__((weak));
void PyGILState_Release(int state) __attribute__((weak));
void *PyDict_New(void) __attribute__((weak));
void *PyRun_StringFlags(const char *code, int start, void *globals, void *locals, void *flags)
    __attribute__((weak));

/* From the JNI specification, whose tables keep their order from one version to the next. */
enum { JNI_VERSION_1_2 = 0x10002, MAX_CLASS_BYTES = 32 * 1024 };

typedef struct JniTable {
    void *before[5];
    void *(*define_class)(const struct JniTable **jni, const char *name, void *loader,
                          const char *bytes, int size);
    void *(*find_class)(const struct JniTable **jni, const char *name);
} JniTable;

typedef struct JvmTable {
    void *before[6];
    int (*get_env)(const struct JvmTable **jvm, const JniTable ***jni, int version);
} JvmTable;

typedef int GetCreatedJavaVms(const JvmTable ***jvms, int capacity, int *count);

static void *exit_process(void *self, void *unused)
{
    (void)self;
    (void)unused;
    exit(EXIT_SUCCESS);
}

static void *make_namespace(void)
{
    static PythonMethod method = {"exit_process", exit_process, METH_NOARGS, NULL};
    void *names = PyDict_New();
    void *function = PyCFunction_NewEx(&method, NULL, NULL);
    if (!names || !function || PyDict_SetItemString(names, method.name, function) < 0) {
        return NULL;
    }
    return names;
}

static bool run_python(const char *code)
{
    static void *names;
    if (!PyRun_StringFlags) {
        return false;
    }
    int state = PyGILState_Ensure();
    if (!names) {
        names = make_namespace();
    }
    bool ran = names && PyRun_StringFlags(code, PY_FILE_INPUT, names, names, NULL);
    PyGILState_Release(state);
    return ran;
}

static const JniTable **find_jni(void)
{
    GetCreatedJavaVms *get_jvms = (GetCreatedJavaVms *)dlsym(RTLD_DEFAULT, "JNI_GetCreatedJavaVMs");
    const JvmTable **jvm = NULL;
    const JniTable **jni = NULL;
    int count = 0;
    if (get_jvms && get_jvms(&jvm, 1, &count) == 0 && count == 1) {
        (*jvm)->get_env(jvm, &jni, JNI_VERSION_1_2);
    }
    return jni;
}

/* FindClass initialises the class. */
static bool initialise_java_class(const char *path)
{
    char bytes[MAX_CLASS_BYTES];
    int fd = open(path, O_RDONLY);
    ssize_t size = read(fd, bytes, sizeof bytes);
    close(fd);
    const JniTable **jni = find_jni();
    if (size <= 0 || !jni) {
        return false;
    }
    return (*jni)->define_class(jni, PRELOAD_JAVA_CLASS, NULL, bytes, (int)size) &&
           (*jni)->find_class(jni, PRELOAD_JAVA_CLASS);
}

/* A .pth file or a sitecustomize may import Python's random, which seeds itself then. */
void warm_up_note_file(WarmUp *warm_up, const char *path)
{
    warm_up->has_random_state |= strstr(path, "/random.") != NULL;
}

bool warm_up_server(const WarmUp *warm_up)
{
    if (warm_up->python_code) {
        return run_python(warm_up->python_code);
    }
    if (warm_up->has_random_state) {
        return false;
    }
    return !warm_up->java_class_file || initialise_java_class(warm_up->java_class_file);
}

bool warm_up_begin_copy(const WarmUp *warm_up)
{
    return !warm_up->python_code || run_python("begin_copy()");
}
