#include "grading/gradebook/sheet.h"
#include "tests/support/saved_file.h"

#include <math.h>

TestSuite(sheet, .timeout = 30);

#define MARK "\ufeff"
#define CANVAS "Student,ID,SIS User ID,SIS Login ID,Section,"
#define MOODLE                                                              \
    "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed," \
    "Last modified (submission),Last modified (grade),Feedback comments\n"
#define BLACKBOARD "Last Name,First Name,Username,Student ID,"

static Sheet *try_sheet(const char *content, const char *column, GError **error)
{
    auto_saved path = saved_file(content);
    return sheet_read(path, "Lab 1", column, error);
}

static Sheet *read_sheet(const char *content, const char *column)
{
    g_autoptr(GError) error = NULL;
    Sheet *sheet = try_sheet(content, column, &error);
    cr_assert(sheet, "%s", error->message);
    return sheet;
}

static void expect_refused(const char *content, const char *column, const char *words)
{
    g_autoptr(GError) error = NULL;
    cr_expect_null(try_sheet(content, column, &error));
    expect_input_error(error, words);
}

static void expect_written(const Sheet *sheet, const char *expected)
{
    g_autoptr(GBytes) bytes = sheet_write(sheet);
    g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    cr_expect_str_eq(text, expected, "got:\n%s", text);
}

/* Gives the only student 2 out of 3. */
static void expect_filled(const char *content, const char *id, const char *name, const char *filled)
{
    g_autoptr(Sheet) sheet = read_sheet(content, NULL);
    cr_assert_eq(sheet_count(sheet), 1);
    cr_expect_str_eq(sheet_person(sheet, 0).id, id);
    cr_expect_str_eq(sheet_person(sheet, 0).name, name);
    sheet_set_mark(sheet, 0, 2, 3, "- a<b\n&");
    expect_written(sheet, filled);
}

#define COMMENT "&#45; a&lt;b<br>&amp;"

Test(sheet, canvas_changes_only_in_the_marks)
{
#define GRADEBOOK(mark)                                        \
    CANVAS "Lab 1 (55),Lab 10 (56),Current Score\n"            \
           ",,,,,Manual Posting,,\n"                           \
           "    Points Possible,,,,,20.00,10.00,(read only)\n" \
           "\"One, Pupil\",101,007,p1,A," mark ",7.50,75.00\n" \
           "\"Student, Test\",199,,f00d,A,,,\n"
    expect_filled(GRADEBOOK(""), "101", "One, Pupil", GRADEBOOK("13.33"));
}

Test(sheet, a_resaved_gradebook_is_written_as_canvas_takes_it)
{
    expect_filled(MARK
                  "Spring;;;;\r\n\r\n student ;id;SECTION;Lab 1 (55);Quiz (56)\r\n;;;;\r\n"
                  "Points Possible;;;1.500,00;10,00\r\nOne, Pupil;101.0;A;;7,5\r\nMean;;;;7,5\r\n",
                  "101", "One, Pupil",
                  "Student,ID,Section,Lab 1 (55),Quiz (56)\nPoints Possible,,,\"1.500,00\",10.00\n"
                  "\"One, Pupil\",101,A,1000,7.5\n");
}

Test(sheet, a_new_canvas_column_states_its_points)
{
    expect_filled(
        "LastName,FirstName,ID,Section,Lab 10 (5)\nPoints Possible,,,,9\nL,Pupil,1,A,\n", "1",
        "Pupil L",
        "LastName,FirstName,ID,Section,Lab 10 (5),Lab 1\nPoints Possible,,,,9,3\nL,Pupil,1,A,,2\n");
}

Test(sheet, doubt_about_the_column_names_the_flag)
{
    const char *two = CANVAS "Lab 1 (55),lab1 (56),Final Score\nPupil,1,,,A,,,\n";
    expect_refused(two, NULL,
                   "\"Lab 1 (55)\" or \"lab1 (56)\"; name the one to fill with --column");
    expect_refused(two, "Final Score", "is read-only");
    expect_refused(two, "ID", "is not for marks");
    expect_refused(CANVAS "Lab 1 quiz (5)\nPupil,1,,,A,7\n", NULL, "already holds marks");
    g_autoptr(Sheet) named = read_sheet(two, "lab1 (56)");
    cr_expect_str_eq(sheet_column(named), "lab1 (56)");
    g_autoptr(Sheet) longer = read_sheet(CANVAS "Lab 1: Lists (5)\nPupil,1,,,A,\n", NULL);
    cr_expect_str_eq(sheet_column(longer), "Lab 1: Lists (5)");
}

Test(sheet, moodle_gets_marks_and_comments_that_stay_text)
{
    expect_filled(MOODLE "Participant 12,=1+1,Submitted,,50.00,Yes,-,-,\n", "12", "=1+1",
                  MARK MOODLE "Participant 12,'=1+1,Submitted,33.33,50.00,Yes,-,-," COMMENT "\n");
}

Test(sheet, translated_worksheets_are_known_by_their_shape)
{
#define GERMAN(mark, comment)                                                                        \
    MARK "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Änderbar,Zuletzt geändert (Abgabe)," \
         "Texteingabe,Zuletzt geändert (Bewertung),Feedback als Kommentar\n"                        \
         "Teilnehmer/in12,Pupil,Abgegeben," mark                                                     \
         ",\"6,00\",Ja,\"Sonntag, 1. März 2026, 23:59\",42,-," comment "\n"
    expect_filled(GERMAN("", ""), "12", "Pupil", GERMAN("4", COMMENT));
#define BLIND_SPANISH(mark)                                                                       \
    MARK "Identificador,Estado,Grupo,Calificación,Calificación máxima,Flujo,Se puede cambiar," \
         "Última modificación (calificación)\nParticipante 12,Enviado,7," mark                    \
         ",9,Sin calificar,Sí,-\n"
    expect_filled(BLIND_SPANISH("5"), "12", "", BLIND_SPANISH("6"));
}

Test(sheet, moodle_gets_no_mark_that_it_would_skip)
{
    g_autoptr(Sheet) sheet = read_sheet(MOODLE "Participant 1,Pupil,S,,50,Yes,-,-,Mine\n", NULL);
    sheet_set_mark(sheet, 0, 11, 10, NULL);
    expect_written(sheet, MARK MOODLE "Participant 1,Pupil,S,50,50,Yes,-,-,Mine\n");
}

Test(sheet, a_score_without_a_bound_is_not_scaled)
{
    g_autoptr(Sheet) stated =
        read_sheet(CANVAS "Lab 1 (5)\nPoints Possible,,,,,20\nA,1,,,A,\n", NULL);
    sheet_set_mark(stated, 0, 7, INFINITY, NULL);
    expect_written(stated, CANVAS "Lab 1 (5)\nPoints Possible,,,,,20\nA,1,,,A,7\n");
    g_autoptr(Sheet) blank = read_sheet(CANVAS "Lab 1 (5)\nPoints Possible,,,,,\nA,1,,,A,\n", NULL);
    sheet_set_mark(blank, 0, 7, INFINITY, NULL);
    expect_written(blank, CANVAS "Lab 1 (5)\nPoints Possible,,,,,\nA,1,,,A,7\n");
}

Test(sheet, moodle_says_when_each_student_submitted)
{
    g_autoptr(GTimeZone) zone = g_time_zone_new_utc();
    g_autoptr(Sheet) sheet = read_sheet(MOODLE "Participant 1,A,S,,5,Yes,1/2/70 0:00,-,\n"
                                               "Participant 2,B,S,,5,Yes,1/13/70 0:00,-,\n"
                                               "Participant 3,C,S,,5,Yes,-,-,\n"
                                               "Participant 4,D,S,,5,Yes,####,-,\n",
                                        NULL);
    g_autoptr(GDateTime) second_of_january = g_date_time_new_utc(2070, 1, 2, 0, 0, 0);
    g_autoptr(GError) error = NULL;
    gint64 time = -1;
    cr_expect(sheet_submitted(sheet, 2, zone, &time, NULL) && time == -1);
    cr_expect(sheet_submitted(sheet, 0, zone, &time, NULL));
    cr_expect_eq(time, g_date_time_to_unix(second_of_january));
    cr_expect_not(sheet_submitted(sheet, 3, zone, &time, &error));
    expect_input_error(error, ".csv:5: \"####\" is not a date");
}

Test(sheet, blackboard_goes_by_the_username)
{
    expect_filled("Last Name\tFirst Name\tUsername\tStudent ID\tLab 1 [Total Pts: 1,500 Score] |7\t"
                  "Feedback to Learner\nOne\tPupil\tp1\t9\tNeeds Grading\t\n",
                  "p1", "Pupil One",
                  MARK BLACKBOARD "\"Lab 1 [Total Pts: 1,500 Score] |7\",Feedback to Learner\n"
                                  "One,Pupil,p1,9,1000," COMMENT "\n");
    expect_filled("Nom;Prénom;Utilisateur;Lab 1 [Points : 7,5 Note] |7\nL;Pupil;p1;\n", "p1",
                  "Pupil L",
                  MARK "Nom,Prénom,Utilisateur,\"Lab 1 [Points : 7,5 Note] |7\"\nL,Pupil,p1,5\n");
}

Test(sheet, a_roster_gains_a_column)
{
    expect_filled("Name\n\"D'Essai, Élève\"\n", "", "D'Essai, Élève",
                  "Name,Lab 1\n\"D'Essai, Élève\",2\n");
    expect_filled("Student;ID\nPupil;1\n", "1", "Pupil", "Student,ID,Lab 1\nPupil,1,2\n");
    expect_filled("Student ID,lab 1\n12345.0,9\n", "12345", "", "Student ID,lab 1\n12345,2\n");
}

Test(sheet, sheets_that_would_not_import_are_refused)
{
    expect_refused("id,name\n1,Pupil\n1,Learner\n", NULL, ".csv:3: the id \"1\" is on line 2 too");
    expect_refused("id,name\n1.23457E+11,Pupil\n", NULL,
                   ".csv:2: a spreadsheet has rounded the id");
    expect_refused("id,ID\n1,2\n", NULL, "two columns are headed");
    expect_refused("Lab 1 (5),Section,ID,Student\n,A,1,Pupil\n", NULL, "in that order");
    expect_refused("Grade,Identifier,Last modified (grade)\n,Participant 1,-\n", NULL,
                   "been moved");
    expect_refused("Identifier,Status,Grade,Scale,Grade can be changed,Last modified (grade)\n"
                   "Participant 1,S,,\"Poor\nGood\",Yes,-\n",
                   NULL, "grade type to Point");
    expect_refused(MOODLE, "Status", "leave out --column");
    expect_refused(BLACKBOARD "Lab 1 [Total Pts: 9 Letter] |7\n", NULL, "primary display to Score");
    expect_refused(BLACKBOARD "Sum [Total Pts: up to 9 Score] |7\n", "Sum", "is calculated");
}

/* `rows` has a digit for each person's row, or a dash for none. */
static void expect_matched(const char *content, const Person *people, const char *rows)
{
    g_autoptr(Sheet) sheet = read_sheet(content, NULL);
    g_autofree int *found = sheet_match(sheet, people, strlen(rows));
    for (size_t at = 0; rows[at]; at++) {
        cr_expect_eq(found[at] < 0 ? '-' : '0' + found[at], rows[at], "%s: person %zu", rows, at);
    }
}

Test(sheet, two_students_with_one_name_stay_two)
{
    const Person people[] = {{"2", "namesame"}, {"1", "namesame"}, {"3", "onepupil"}};
    expect_matched("id,name\n1,Same Name\n2,Same Name\n9,Pupil One\n", people, "10-");
    expect_matched("name\nSame Name\nPupil One\n", people, "--1");
}

Test(sheet, a_folder_may_be_named_by_any_id_or_the_name)
{
    const char *gradebook =
        CANVAS "Lab 1 (5)\n\"One, Pupil\",1,70,p1,A,\n\"Two, Learner\",2,71,l2,A,\n";
    expect_matched(gradebook, (Person[]){{"learner_two", "learner_two"}, {"p1", ""}}, "10");
    expect_matched(gradebook, (Person[]){{"Pupil One", ""}, {"p1", ""}}, "-0");
    expect_matched(gradebook, (Person[]){{"70", ""}, {"p1", ""}}, "--");
    expect_matched(gradebook, (Person[]){{"70", "threepupil"}}, "-");
}
