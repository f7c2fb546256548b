#include "language/compile/executable.h"

#include <elf.h>

bool executable_is_elf(GBytes *content)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(content, &size);
    return size >= SELFMAG && memcmp(data, ELFMAG, SELFMAG) == 0;
}

bool executable_can_start(GBytes *content)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(content, &size);
    return executable_is_elf(content) || (size >= SELFMAG && memcmp(data, "#!", 2) == 0);
}

guint64 executable_largest_segment_bytes(GBytes *content)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(content, &size);
    Elf64_Ehdr header;
    if (size < sizeof header || !executable_is_elf(content)) {
        return 0;
    }
    memcpy(&header, data, sizeof header);
    guint64 largest = 0;
    for (size_t index = 0; index < header.e_phnum && header.e_phoff < size; index++) {
        Elf64_Phdr segment;
        size_t offset = header.e_phoff + index * sizeof segment;
        if (offset + sizeof segment <= size) {
            memcpy(&segment, data + offset, sizeof segment);
            if (segment.p_type == PT_LOAD) {
                largest = MAX(largest, segment.p_memsz);
            }
        }
    }
    return largest;
}
