/* An XML file that holds many problems, and naming one of them as FILE.xml:NAME. */
#pragma once

#include "problem/formats/xml.h"
#include "problem/problem.h"

/* A folder that holds either file is a problem. */
#define CODERUNNER_FILE "coderunner.xml"
#define FPS_FILE "fps.xml"

enum { XML_BANK_NAME_BYTES = 200 };

typedef struct {
    const char *file_name; /* in a folder */
    const char *root;      /* the names of elements */
    const char *item;
    const char *title;
    const char *noun; /* for messages: what an item is called, and what a file must hold */
    const char *wanted;
    size_t max_mib;
    bool (*is_wanted)(const XmlElement *item); /* NULL if all are */
} XmlBankKind;

extern const XmlBankKind MOODLE_BANK;
extern const XmlBankKind FPS_BANK;

/* Whether `argument` is FILE.xml or FILE.xml:NAME, for a file that exists. */
bool xml_bank_is_named(const char *argument);

/* The same for a file that begins as FPS does, and for any other. */
bool xml_bank_names_fps(const char *argument);
bool xml_bank_names_moodle(const char *argument);

typedef struct {
    const XmlBankKind *kind;
    XmlElement *root;
    GPtrArray *items; /* of XmlElement, borrowed */
    char *choice;     /* what follows the colon, or NULL */
} XmlBank;

void xml_bank_clear(XmlBank *bank);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(XmlBank, xml_bank_clear)

/* `argument` may also be a folder with the kind's file. Fails if there is no item. */
bool xml_bank_read(XmlBank *bank, const XmlBankKind *kind, const char *argument, GError **error);

/* The only item, or the one whose number, title or part of a title is the choice. */
const XmlElement *xml_bank_choose(const XmlBank *bank, GError **error);

/* An argument for each of the items that `argument` stands for. */
GStrv xml_bank_list(const char *argument, GError **error);

/*
 * Writes `files`, with a file of `item` alone, to a folder in the cache, and makes that the
 * problem's. The paths of its tests, which were relative, then lead there.
 */
bool xml_bank_store(const XmlBank *bank, const XmlElement *item, Problem *problem, Bundle *files,
                    GError **error);
