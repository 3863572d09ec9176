/* Preloaded ahead of libfaketime, into the JVMs whose wall clock a test steps. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static void *from_libc(const char *name) {
    return dlsym(dlopen("libc.so.6", RTLD_LAZY), name);
}

/* libfaketime's own version returns at once, so that every timed wait of the JVM would spin. */
int pthread_cond_timedwait(pthread_cond_t *condition, pthread_mutex_t *mutex, const struct timespec *until) {
    static int (*real)(pthread_cond_t *, pthread_mutex_t *, const struct timespec *);
    if (!real) real = from_libc("pthread_cond_timedwait");
    return real(condition, mutex, until);
}

/* Shows the process a boot ID of the test's choosing, so that a restart can pass for a reboot. */
int open64(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    const char *fake = getenv("FAKE_BOOT_ID_FILE");
    if (fake && strcmp(path, "/proc/sys/kernel/random/boot_id") == 0) path = fake;
    return openat(AT_FDCWD, path, flags, mode);
}
