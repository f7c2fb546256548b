solver: submissions/accepted/count.c
testdata: tests
languages: [c, python3]
flags: {c: [-std=c11, -Wall, -Wextra, -Werror]}
tests:
  "*": {files: [texts/rhyme.txt, texts/ragged.txt]}
  standard-input: {in: "one two\nthree", sample: true, description: Counts standard input}
  one-file:       {args: [rhyme.txt], sample: true, description: Counts a file}
  ragged:
    args: [ragged.txt]
    points: 2
    description: Copes with tabs, runs of spaces and no final newline
    hint: A word begins at each character that is not white space but follows some.
  two-files:      {args: [rhyme.txt, ragged.txt], description: Counts each of several files}
  report:
    args: [-o, report.txt, rhyme.txt]
    output_files: [report.txt]
    points: 2
    sample: true
    description: Writes to the file after -o
  missing:
    args: [absent.txt, rhyme.txt]
    exit_status: 1
    points: 2
    description: Goes on after a missing file, and exits with 1
  usage:          {args: [-o], exit_status: 2, description: Exits with 2 if -o has no file}
