# The built-in languages. docs/languages.md explains the keys, and how to add or change a
# language without a rebuild.

c:
  name: C
  extensions: [c]
  package: gcc
  version: [gcc, -dumpfullversion]
  compile: [gcc, -std=gnu17, -O2, -pipe, -DONLINE_JUDGE, -I., -Iinclude, "{large_arrays}",
            -o, a.out, -x, c, "{sources}", -x, none, "{flags}", -lm, -static-libgcc]
  # A static program takes longer to link and less time to start.
  many_tests_flags: [-static]
  keep: [a.out]
  run: ["{program}/a.out"]
  # For a build with sanitizers. Leaks are checked only where the box allows what that needs.
  environment: &sanitizers
    - ASAN_OPTIONS=detect_leaks=0:handle_abort=1:print_legend=0
    - UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1
  needs_terminal: true
  probe: |
    #include <stdio.h>
    int main(void) { puts("ok"); }

cpp:
  name: C++
  aliases: [c++, cxx]
  extensions: [cpp, cc, cxx, c++, C]
  sign: '#\s*include\s*<(bits/stdc\+\+\.h|\w+)>|using\s+namespace'
  package: g++
  version: [g++, -dumpfullversion]
  compile: [g++, -std=gnu++20, -O2, -pipe, -DONLINE_JUDGE, -I., -Iinclude, "{large_arrays}",
            -o, a.out, -x, c++, "{sources}", -x, none, "{flags}"]
  many_tests_flags: [-static]
  precompiled_header: bits/stdc++.h
  keep: [a.out]
  run: ["{program}/a.out"]
  environment: *sanitizers
  out_of_memory: ["std::bad_alloc"]
  needs_terminal: true
  probe: |
    #include <iostream>
    int main() { std::cout << "ok\n"; }

python3: &python
  name: Python 3
  aliases: [python, py]
  extensions: [py, py3]
  package: python3
  version: [python3, --version]
  utf8: true
  declares_encoding: '\A(.*\n)?[ \t]*#.*coding[:=]'
  compile:
    - python3
    - -Xint_max_str_digits=0
    - -ISc
    - &check_syntax |
      import sys
      sys.excepthook = lambda kind, error, _: sys.__excepthook__(kind, error.with_traceback(None), None)
      plots = False
      compile("", "", "exec")  # The first call is slow. A fork server then makes it only once.
      for name in sys.argv[1:]:
          with open(name, "rb") as source:
              text = source.read()
          compile(text, name, "exec")
          plots |= any(word in text for word in [b"matplotlib", b"pylab", b"seaborn"])
      if plots:  # Its list of fonts is made once here, and not in each test's time.
          import os, site
          site.main()
          os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
          try:
              import matplotlib.font_manager
          except Exception:
              pass
      import posix
      sys.stderr.flush()
      posix._exit(0)  # Freeing the modules would take longer than the check.
    - "{sources}"
  keep_writable: [.cache/matplotlib/*.json]
  run: [python3, -B, "{flags}", "{program}/{entry}"]
  # There is no screen to plot on. A pool of threads, one for each core, would spend the time limit.
  environment: [PYTHONHASHSEED=0, PYTHONINTMAXSTRDIGITS=0, MPLBACKEND=agg, OMP_NUM_THREADS=1,
                OPENBLAS_NUM_THREADS=1, NUMEXPR_NUM_THREADS=1]
  roots: [/etc/python3*, /etc/matplotlibrc, /usr/share/matplotlib]
  out_of_memory: ["\nMemoryError"]
  out_of_input: ["\nEOFError: EOF when reading a line"]
  dialogue_environment: [PYTHONUNBUFFERED=1]
  slow_imports: '^ ?(from |import ([\w., ]*, ?)?)(pandas|matplotlib|pylab|seaborn|scipy|sklearn|sympy)\b'
  forks: true
  probe: print("ok")

pypy3:
  <<: *python
  name: PyPy 3
  aliases: [pypy]
  sign: '\A#!.*pypy'
  package: pypy3
  version: [pypy3, -c, "import sys; print('%d.%d.%d' % sys.pypy_version_info[:3])"]
  compile: [pypy3, -Xint_max_str_digits=0, -ISc, *check_syntax, "{sources}"]
  run: [pypy3, -B, "{flags}", "{program}/{entry}"]
  # Left alone, PyPy sizes its nursery by the processor's cache, and collects by the machine's RAM.
  # A collection in small steps would let the heap grow far past its maximum meanwhile.
  environment: [PYTHONHASHSEED=0, PYTHONINTMAXSTRDIGITS=0, PYPY_GC_NURSERY=1MB,
                "PYPY_GC_MAX={heap_mib}MB", PYPY_GC_INCREMENT_STEP=1GB]
  heap_reserve_mib: 64
  roots: [/etc/pypy*]
  out_of_memory: ["\nMemoryError", "RPython error: MemoryError", "Using too much memory"]

java:
  name: Java
  extensions: [java]
  package: default-jdk-headless
  version: [javac, -J-XX:+UseSerialGC, -J-XX:-UsePerfData, -version]
  utf8: true
  layout: java
  compile: [javac, -J-XX:+UseSerialGC, -J-XX:TieredStopAtLevel=1, -J-XX:-UsePerfData, -J-Xss64m,
            -J-Xmx1g, -encoding, UTF-8, -proc:none, -d, ., "{flags}", "{sources}"]
  keep: ["*.class"]
  # A small young generation leaves room for one array that fills most of the heap.
  run: [java, -XX:+UseSerialGC, -XX:-UsePerfData, -XX:ActiveProcessorCount=1, -XX:NewRatio=9,
        "-Xms{heap_mib}m", "-Xmx{heap_mib}m", "-Xss{stack_kib}k", -Xlog:disable,
        -XX:+DisplayVMOutputToStderr, -Dfile.encoding=UTF-8, "-Djava.io.tmpdir={work}",
        -DONLINE_JUDGE=true, -cp, "{program}", "{entry}"]
  heap_reserve_mib: 48
  roots: [/etc/java-*, /usr/share/java]
  # The class library looks for IPv4 and IPv6 as soon as java.nio is loaded.
  harmless_calls: [socket]
  out_of_memory: [java.lang.OutOfMemoryError, java.lang.StackOverflowError, Too small maximum heap]
  # The last four come of a null from readLine, or from System.console.
  out_of_input: ["java.util.NoSuchElementException: No line found", java.util.Scanner.throwFor,
                 Cannot parse null string, "NumberFormatException: null", 'Cannot invoke "String.',
                 'Cannot invoke "java.io.Console.']
  needs_terminal: true
  forks: true
  probe: |
    public class Probe { public static void main(String[] a) { System.out.println("ok"); } }

javascript: &node
  name: JavaScript
  aliases: [js, node]
  extensions: [js, mjs, cjs]
  package: nodejs
  version: [node, --version]
  utf8: true
  extension_by_content:
    mjs: '^\s*(import\s+[\w{*"'']|import\s*[{*"'']|export[\s{*])|\bimport\.meta\b'
  # `node --check` takes one file and a start of its own, so it gets only those that may be wrong.
  compile:
    - node
    - -e
    - |
      function isPlainScript(name) {
        try {
          return !name.endsWith(".mjs") && vm.compileFunction(fs.readFileSync(name, "utf8"));
        } catch {
          return false;
        }
      }
      for (const name of process.argv.slice(1).filter((name) => !isPlainScript(name))) {
        const check = child_process.spawnSync(process.execPath, ["--check", name], {stdio: "inherit"});
        if (check.status !== 0) process.exit(1);
      }
    - "{sources}"
  # Left alone, V8 gives up on a nearly full heap sooner when the machine is busy.
  run: [node, "--max-old-space-size={heap_mib}", --max-semi-space-size=4,
        --no-detect-ineffective-gcs-near-heap-limit,
        "--stack-size={stack_kib}", --v8-pool-size=1, "{flags}", "{program}/{entry}"]
  environment: [OPENSSL_CONF=/dev/null, UV_USE_IO_URING=0]
  heap_reserve_mib: 56
  roots: [/usr/share/nodejs]
  out_of_memory: [JavaScript heap out of memory, Array buffer allocation failed,
                  Maximum call stack size exceeded]
  out_of_input: [ERR_USE_AFTER_CLOSE]
  out_of_input_status: 13  # a top-level await that never ends
  probe: console.log("ok");

typescript:
  <<: *node
  name: TypeScript
  aliases: [ts]
  extensions: [ts, mts, cts]
  package: esbuild nodejs
  version: [esbuild, --version]
  extension_by_content: {}
  # Only an ES module can have a top-level await, and only CommonJS has `module` and sloppy mode.
  compile:
    - /bin/sh
    - -c
    - |
      set -- --bundle --platform=node --log-level=warning --sourcemap=inline "$@"
      log=$(esbuild --target=node12 --outfile=a.out.cjs "$@" 2>&1)
      status=$?
      case $log in
      *"ERROR] Top-level await"*)
          echo 'import("./a.out.mjs");' > a.out.cjs
          exec esbuild --target=node14.8 --format=esm --outfile=a.out.mjs "$@" \
              --banner:js='const require = (await import("module")).createRequire(import.meta.url);'
      esac
      printf %s "$log"
      exit $status
    - esbuild
    - "{flags}"
    - "./{entry}"
  keep: [a.out.cjs, a.out.mjs]
  run: [node, "--max-old-space-size={heap_mib}", --max-semi-space-size=4,
        --no-detect-ineffective-gcs-near-heap-limit,
        "--stack-size={stack_kib}", --v8-pool-size=1, --enable-source-maps, "{program}/a.out.cjs"]
  probe: 'const word: string = "ok"; console.log(word);'

rust:
  name: Rust
  aliases: [rs]
  extensions: [rs]
  package: rustc
  version: [rustc, --version]
  utf8: true
  entry_sign: '^(pub )?fn main\s*\('
  compile: [rustc, --edition=2021, -O, -C, strip=debuginfo, --crate-name, main,
            --crate-type, bin, -o, a.out, "{flags}", "./{entry}"]
  keep: [a.out]
  run: ["{program}/a.out"]
  environment: ["RUST_MIN_STACK={stack_bytes}"]
  out_of_memory: [memory allocation of, has overflowed its stack]
  probe: fn main() { println!("ok"); }

go:
  name: Go
  aliases: [golang]
  extensions: [go]
  package: golang-go
  version: [go, version]
  utf8: true
  layout: go
  entry_sign: '^func main\s*\('
  compile: [go, build, -buildmode=exe, -o, a.out, -ldflags=-w, "{flags}", "{sources}"]
  keep: [a.out]
  # From 1.20 on, Go compiles its standard library on first use, which takes 20 s.
  warm_up: |
    package main
    import (
        _ "bufio"; _ "bytes"; _ "container/heap"; _ "container/list"; _ "fmt"; _ "io/ioutil"
        _ "log"; _ "math/big"; _ "math/rand"; _ "regexp"; _ "runtime/debug"; _ "sort"
    )
    func main() {}
  warm_files: [.cache/*]
  run: ["{program}/a.out"]
  # With modules on, a go.mod that names a newer Go than this one would be refused.
  environment: ["GOCACHE={work}/.cache", "GOTMPDIR={work}", "GOPATH={work}", GO111MODULE=off,
                GOTOOLCHAIN=local, GOFLAGS=-buildvcs=false, CGO_ENABLED=0, GOMAXPROCS=1,
                "GOMEMLIMIT={heap_mib}MiB"]
  heap_reserve_mib: 24
  roots: [/usr/share/go*]
  out_of_memory: ["runtime: out of memory", "fatal error: stack overflow"]
  probe: |
    package main
    import "fmt"
    func main() { fmt.Println("ok") }

kotlin:
  name: Kotlin
  aliases: [kt]
  extensions: [kt]
  install: conda install -c conda-forge kotlin
  version: [kotlinc, -version]
  utf8: true
  entry_sign: '^\s*(\w+ )*fun main\s*\('
  compile: [kotlinc, -include-runtime, -no-reflect, -d, a.jar, "{flags}", "{sources}"]
  keep: [a.jar]
  run: [java, -XX:+UseSerialGC, -XX:-UsePerfData, -XX:ActiveProcessorCount=1, -XX:NewRatio=9,
        "-Xms{heap_mib}m", "-Xmx{heap_mib}m", "-Xss{stack_kib}k", -Xlog:disable,
        -XX:+DisplayVMOutputToStderr, -Dfile.encoding=UTF-8, "-Djava.io.tmpdir={work}",
        -DONLINE_JUDGE=true, -jar, "{program}/a.jar"]
  # For the compiler, whose script reads it.
  environment:
    - JAVA_OPTS=-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xss64m -Xmx1g -Djava.io.tmpdir={work}
  heap_reserve_mib: 48
  roots: [/etc/java-*, /usr/share/java, /usr/share/kotlin]
  harmless_calls: [socket]
  out_of_memory: [java.lang.OutOfMemoryError, java.lang.StackOverflowError, Too small maximum heap]
  out_of_input: [ReadAfterEOFException, java.util.Scanner.throwFor]
  needs_terminal: true
  uncommon: true
  probe: fun main() = println("ok")

csharp:
  name: C#
  aliases: [c#, cs]
  extensions: [cs]
  package: mono-mcs libmono-system-numerics4.0-cil
  version: [mcs, --version]
  utf8: true
  entry_sign: '\bstatic\s+[\w<> ]+\s+Main\s*\('
  compile: [mcs, -optimize+, -define:ONLINE_JUDGE, -codepage:utf8, -r:System.Numerics, -out:a.exe,
            "{flags}", "{sources}"]
  keep: [a.exe]
  run: [mono, "{program}/a.exe"]
  # With a terminal that it knows, Mono would send it escape sequences.
  environment: ["MONO_GC_PARAMS=max-heap-size={heap_mib}m,major=marksweep", MONO_DISABLE_SHARED_AREA=1,
                MONO_DEBUG=no-gdb-backtrace, MONO_CRASH_NOFILE=1, TERM=dumb]
  heap_reserve_mib: 32
  roots: [/etc/mono]
  out_of_memory: [OutOfMemoryException, StackOverflowException, Garbage collector could not allocate]
  out_of_input: [ArgumentNullException, NullReferenceException]
  uncommon: true
  probe: |
    class Probe { static void Main() { System.Console.WriteLine("ok"); } }

haskell:
  name: Haskell
  aliases: [hs]
  extensions: [hs]
  package: ghc
  version: [ghc, --numeric-version]
  utf8: true
  entry_sign: '^main\b'
  compile: [ghc, -O2, -v0, -rtsopts, -DONLINE_JUDGE, -o, a.out, "{flags}", "./{entry}"]
  keep: [a.out]
  run: ["{program}/a.out", +RTS, "-M{heap_mib}m", "-K{heap_mib}m", -V0, --RTS]
  heap_reserve_mib: 16
  roots: [/var/lib/ghc]
  out_of_memory: [Heap exhausted, Stack space overflow, stack overflow, out of memory]
  out_of_input: [end of file]
  needs_terminal: true
  uncommon: true
  probe: main = putStrLn "ok"

pascal:
  name: Pascal
  aliases: [pas]
  extensions: [pas, pp, dpr]
  package: fp-compiler
  version: [fpc, -iV]
  entry_sign: '(?is)\A(?!.*^\s*unit\s+\w+\s*;)'
  compile: [fpc, -O2, -Sg, -XS, -dONLINE_JUDGE, -l-, -v0ew, -oa.out, "{flags}", "./{entry}"]
  keep: [a.out]
  run: ["{program}/a.out"]
  roots: [/etc/fpc*]
  out_of_memory: [Runtime error 202, Runtime error 203, EOutOfMemory, EStackOverflow]
  needs_terminal: true
  uncommon: true
  probe: begin writeln('ok') end.

# A .py file is Python 2 only if that is asked for, or if it is a package's own and plainly so.
python2:
  name: Python 2
  aliases: [py2]
  extensions: [py2, py]
  install: conda create -n python2 -c conda-forge python=2.7
  version: [python2, --version]
  compile:
    - python2
    - -ESc
    - |
      import sys
      sys.tracebacklimit = 0
      for name in sys.argv[1:]:
          compile(open(name, "U").read() + "\n", name, "exec")
    - "{sources}"
  run: [python2, -B, "{flags}", "{program}/{entry}"]
  roots: [/etc/python2*]
  out_of_memory: ["\nMemoryError"]
  out_of_input: ["\nEOFError: EOF when reading a line"]
  dialogue_environment: [PYTHONUNBUFFERED=1]
  uncommon: true
  probe: print "ok"
