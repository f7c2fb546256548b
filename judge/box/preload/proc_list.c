#include "box/preload/proc_list.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static bool add_entries(const char *entries, ssize_t size, ProcList *list)
{
    for (ssize_t offset = 0; offset < size;) {
        const struct dirent64 *entry = (const struct dirent64 *)(entries + offset);
        offset += entry->d_reclen;
        if (entry->d_name[0] == '.') {
            continue;
        }
        if (list->count == PROC_LIST_CAPACITY) {
            return false;
        }
        list->numbers[list->count++] = (int)strtol(entry->d_name, NULL, 10);
    }
    return true;
}

bool proc_list_read(const char *folder, ProcList *list)
{
    _Alignas(struct dirent64) char entries[4096];
    int fd = open(folder, O_RDONLY | O_DIRECTORY);
    list->count = 0;
    ssize_t size = 0;
    do {
        size = getdents64(fd, entries, sizeof entries);
    } while (size > 0 && add_entries(entries, size, list));
    close(fd);
    return size == 0;
}
