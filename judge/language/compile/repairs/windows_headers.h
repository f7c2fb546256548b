/*
 * Stands for <windows.h>, "stdafx.h" and the like, with the standard headers that they bring in.
 * Their functions are in windows_library.h.
 */
#pragma once

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define _tmain main
#define _TCHAR char
#define TEXT(text) text
