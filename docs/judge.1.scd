JUDGE(1)

# NAME

judge - run solutions to programming problems in a sandbox, and grade them

# SYNOPSIS

*judge* _COMMAND_ [_OPTION_...] [_OPERAND_...]++
*judge help* [_COMMAND_]++
*judge --version*

# DESCRIPTION

*judge* compiles and runs solutions in a sandbox, checks their output, and gives
each a verdict with timings. It also grades a class and hosts a contest. It needs
no root, only Linux 5.14 or later with user namespaces or Landlock.

A _PROBLEM_ is a folder of _.in_ and _.ans_ files; a Kattis, DOMjudge or Polygon
package, as a folder or a zip; or a bundled one that *judge problems* lists.
A _SUBMISSION_ is a source file, a folder or an archive.

A problem whose _judge.yaml_ has *unit_tests: [FILE...]* is judged by those files,
with a framework such as pytest or JUnit. See _unit-tests.md_ in the manual.

Results go to standard output, and messages and progress to standard error.

# COMMON OPTIONS

Every command accepts these. *judge help* _COMMAND_ lists those that matter to it.

*--json*
	Print lines of JSON.

*-j*, *--jobs* _N_
	Use at most _N_ cores. The default is all.

*--isolation* *auto*|*namespaces*|*landlock*|*seccomp*
	The kind of sandbox. *auto*, the default, takes the first of *namespaces* and
	*landlock* that works. Under *seccomp* only the box's own checks protect
	files, so use that only in a throw-away container.

*-h*, *--help*
	Show the command's options and an example.

# COMMANDS

## judge run PROBLEM SUBMISSION...

Judge each submission, and print the results in the order given.

*--language* _ID_
	One of *c*, *cpp*, *python3*, *pypy3*, *java*, *javascript*, *typescript*,
	*rust* and *go*. By default the extension decides.

*--time-limit* _SECONDS_, *--memory-limit* _MIB_
	CPU time and memory for each test, in place of the problem's.

*--mode* *auto*|*program*|*function*
	Whether each is a whole program or only a function. By default the judge
	works that out.

*--all*
	Also run the tests that cannot change the result.

*--samples*
	Run only the samples.

*-v*, *--verbose*
	Show a row for each test.

*--cluster* _URL_
	Judge on the workers of this NATS server. See *judge worker*.

*--cluster-wait* _SECONDS_
	Give JE after this long without a worker. The default is 60.

## judge explain PROBLEM SUBMISSION

Say why a submission fails: with a small input, the faulty line, or how its time
grows. *--language*, *--time-limit*, *--memory-limit* and *--mode* are as for *run*.

*--budget* _SECONDS_
	How long to look for the cause. The default is 10.

*--save* _FILE_
	Write the failing input there.

## judge grade PROBLEM|ASSIGNMENT SUBMISSIONS

Grade a class from a course platform's download, or from a folder of students.
*--cluster* and *--cluster-wait* are as for *run*.

*--out* _DIR_
	The folder for marks, feedback pages and similar pairs. It is needed, except
	with *--dry-run*.

*--sheet* _CSV_, *--column* _NAME_
	A gradebook to fill in, and its column for the marks.

*--times* _CSV_
	When each student handed in.

*--groups* _CSV_
	Which students are in which group.

*--starter* _PATH_
	Code that everyone was given, which is ignored when looking for similar
	submissions. It may be repeated.

*--fresh*
	Judge everything again, changed or not, and derive time limits anew.

*--dry-run*
	Only show which files belong to which student and problem.

*--budget* _SECONDS_
	How long to look for the cause of each failure. The default is 5.

*--no-explain*
	Do not look for causes.

## judge gradescope PROBLEM|ASSIGNMENT FOLDER

Grade one student's folder, and print Gradescope's _results.json_. *--budget* and
*--no-explain* are as for *grade*.

## judge serve CONTEST_DIR

Host a contest in the browser. Its state is kept in _contest.db_ in that folder.
A folder with a _site.yaml_ is a site of many contests, and has a _site.db_.
*--cluster* and *--cluster-wait* are as for *run*, but by default it waits for ever.

*--listen* _HOST_:_PORT_
	The default, 127.0.0.1:8080, can be reached only from this machine. On any
	address but loopback it serves HTTPS, and redirects plain HTTP to that. Unless
	it is given a certificate, it makes one, keeps it in the folder as
	_https-certificate.pem_ and _https-key.pem_, and prints its fingerprint.

*--cert* _PEM_, *--key* _PEM_
	Serve HTTPS with this certificate and its private key.

*--plain-http*
	Do not encrypt, because a proxy in front does. The X-Forwarded headers of a
	proxy on this machine are believed.

*--proxy* _ADDRESS_
	With *--plain-http*, believe those headers from this address too.

*--reset-host*
	Print a new password for the host.

## judge submit FILE...

Send a solution to a contest, or hand in files or a folder to an assignment, and
wait for the verdict. The login comes from _~/.netrc_, or is asked for.

*--url* _URL_
	The server. The default is *JUDGE_URL*, or else http://127.0.0.1:8080. The
	address of an assignment's page also names the course and the assignment.

*--problem* _ID_
	The problem's id or label. The default is the first file's name.

*--language* _ID_
	The language. By default it is detected.

*--contest* _ID_
	The contest, if the server has several.

*--course* _ID_
	The course of *--assignment*.

*--assignment* _ID_
	Hand in to this assignment, and print the receipt and then the feedback.

*--cacert* _FILE_
	Trust this certificate for https, such as a copy of the server's
	_https-certificate.pem_.

## judge backup DIR FILE

Save a site or a contest's folder as a .tar.gz that only you can read, whether or
not its server runs.

## judge restore FILE DIR

Put a backup into a new folder, or in place of what a site has, which is then kept
in _DIR/.maintenance_. A running server pauses, and goes on by itself.

## judge import CONTEST_DIR SITE_DIR

Copy a contest and its results into a site, whose server may be running. If a
member has the username of an account, you may have to say whether they are the
same person.

*--same* _ACCOUNT_[=_MEMBER_]
	This account is that member of the site. May be repeated.

*--new* _ACCOUNT_=_USERNAME_
	This account is a new member, of that username. May be repeated.

*--all-same*
	Each other account is the member of its username.

*--id* _ID_
	The contest's id in the site. The default is its own.

*--dry-run*
	Say what would be done, and change nothing.

## judge standings FEED

Rank the teams of a CLICS event feed. A _FEED_ of *-* is standard input.

*--frozen*
	Show what was submitted during the freeze as pending.

## judge starter PROBLEM

Print the function to fill in, for a problem that takes one.

*--language* _ID_
	Print only this language's code.

## judge gen PROBLEM...

Generate the tests and answers that are missing or stale.

*--check*
	Generate everything afresh, and compare with the problem's _SHA256SUMS_.

## judge verify PROBLEM|FOLDER...

Check every package in a tree, and judge its submissions against their expected
verdicts.
*--time-limit*, *--cluster* and *--cluster-wait* are as for *run*.

*--strict*
	Fail on warnings and on what is skipped.

*--junit* _FILE_
	Also write a JUnit report.

*--fresh*
	Run everything again, changed or not.

*--pin*
	Store a derived time limit in the package.

*--mutate*
	Also try faulty variants of the solver.

## judge new problem|assignment|contest|site DIR

Make a small working problem, assignment, contest or site to start from. With
any of these options, a contest gets bundled problems that no contest in the same
parent folder has, from easy to hard and on different topics.

*--pick* _N_
	How many problems. The default is 4.

*--difficulty* _RANGE_, *--topic* _TOPICS_
	As for *judge problems*.

## judge problems

List the bundled problems, with their difficulties and topics.

*--difficulty* _RANGE_
	Only this difficulty, from 1 to 5, or a range such as *1-3*.

*--topic* _TOPICS_
	Only those with one of these topics, such as *graphs,trees*.

## judge export PROBLEM|ASSIGNMENT

Write a problem for use elsewhere. An assignment can be written as a handout or
an autograder. The first two options are needed.

*--format* *domjudge*|*legacy*|*2025-09*|*handout*|*gradescope*
	A package for DOMjudge or of either Kattis version, a handout for students,
	or an autograder.

*--out* _FILE_
	A _.zip_ or _.kpp_, or else a new folder.

*--no-verify*
	Write a package without verifying the problem first.

## judge worker

Judge on this machine for commands that are run with *--cluster*. It needs
libnats. All the machines must run the same version of *judge*.

*--cluster* _URL_
	The NATS server, which must have JetStream.

*--name* _NAME_
	This worker's name in verdicts. The default is _HOST_:_PID_.

## judge exec -- COMMAND...

Run one command in the sandbox, on the judge's own standard streams, and report
its time and memory as JSON.

*--time-limit* _SECONDS_, *--memory-limit* _MIB_, *--output-limit* _MIB_
	The defaults are 10, 256 and 8.

*--processes* _N_
	Allow up to _N_ processes. The default is 1.

*--file* _PATH_
	Copy a file, or a folder's files, into the working folder. It may be repeated.

*--env* _NAME_=_VALUE_
	Set a variable. It may be repeated.

*--report* _FILE_
	Write the report there, and not to standard error.

## judge doctor

Try the sandbox and each language, and say how to fix what fails. Also say which
frameworks for unit tests are installed.

# VERDICTS

*AC*	accepted++
*WA*	wrong answer++
*TLE*	too much time++
*MLE*	too much memory++
*OLE*	too much output++
*RTE*	a signal, or an exit status other than 0++
*SV*	a fatal system call, too many processes, or a failure after a refused call++
*CE*	it does not compile++
*JE*	it could not be judged, through no fault of its author

# EXIT STATUS

With several submissions, the highest status wins.

*0*	Everything was accepted, or was as expected.++
*1*	Everything was judged, and something was not accepted.++
*2*	Bad usage, or a problem or a file that cannot be used.++
*3*	The judge itself failed, or has no sandbox.

# ENVIRONMENT

*JUDGE_CACHE_MIB*
	The size limit of the cache, in MiB. The default is 1024. Copies of tests may take four times as
	much besides.

*JUDGE_LANGUAGES*
	A file to read in place of the _languages.yaml_ below.

*JUDGE_URL*
	The server for *submit*.

*NATS_USER*, *NATS_PASSWORD*, *NATS_TOKEN*, *NATS_CREDS*
	The login for *--cluster*.

*NATS_CA*, *NATS_CERT*, *NATS_KEY*
	Certificates for *--cluster*.

*NO_COLOR*
	Turns colour off.

# FILES

_$XDG_CACHE_HOME/judge_, by default _~/.cache/judge_
	Compiled programs, and copies of tests. It is safe to delete.

_$XDG_CONFIG_HOME/judge/languages.yaml_
	Changes and additions to the languages.

_PREFIX/share/judge_
	The bundled problems.

# EXAMPLES

Judge two solutions on the tests 1.in, 1.ans, 2.in and so on:

	judge run tests/ first.c second.py

Grade an example class, and then open _marks/index.html_:

	judge new assignment hw++
judge grade hw hw/class --out marks

Host a contest for the room:

	judge new contest club++
judge serve club --listen 0.0.0.0:8080

# SECURITY

Programs share the host's kernel, so the sandbox does not stop an attack on the
kernel itself. They can read the _bin_, _lib_, _libexec_ and _include_ folders of
_/usr_ and _/usr/local_: keep nothing secret there.

# SEE ALSO

The full manual begins at _PREFIX/share/doc/judge/README.md_.
