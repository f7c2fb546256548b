/* Any source may have a main. The linker takes the first, which is never the author's. */
#pragma weak main
