package judgeharness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;
import javax.tools.StandardLocation;

/**
 * Compiles a submission with each version of a suite, in one process, and runs none of their code.
 * Its arguments are javac's options. The file `plan` has these lines, and the sources lie in the
 * folders that they name:
 *
 * <pre>
 * author   NAME
 * given    NAME
 * shown    NAME     of the suite without its secret tests; the classes go to classes/shown
 * whole    NAME     of the whole suite; the classes go to classes/whole
 * type     NAME     each top-level type of the solver, with its package
 * expected NAME     each source of the starter or the solver
 * option   runs_disabled
 * </pre>
 */
public final class SuiteCompiler {
    private static final int REJECTED = 1;
    private static final int FAILED = 3;
    private static final int MAX_PASSES = 50;
    private static final int MAX_LOGGED_ERRORS = 100;

    private final String plan = Files.readString(Path.of("plan"));
    private final List<String> options;

    private SuiteCompiler(String[] arguments) throws IOException {
        options = new ArrayList<>(List.of(arguments));
        options.addAll(List.of("-Xmaxerrs", "100000", "-Xdiags:verbose", "-implicit:none",
                               "-XDshould-stop.ifError=FLOW"));
    }

    public static void main(String[] arguments) throws IOException {
        if (ForkPoint.isAhead()) {
            for (int round = 0; round < WarmUp.SERVER_ROUNDS; round++) {
                WarmUp.compileSample(arguments);
            }
            ForkPoint.reach();
        }
        compileBoth(arguments);
    }

    static void compileBoth(String[] arguments) {
        try {
            SuiteCompiler compiler = new SuiteCompiler(arguments);
            compiler.compile("shown");
            compiler.compile("whole");
        } catch (StackOverflowError | OutOfMemoryError error) {
            reject("the compiler ran out of memory");
        } catch (IOException | RuntimeException error) {
            if (error.getCause() instanceof VirtualMachineError) {
                reject("the compiler ran out of memory");
            }
            error.printStackTrace();
            System.exit(FAILED);
        }
    }

    private static void reject(String log) {
        System.err.print(log);
        System.exit(REJECTED);
    }

    private List<SourceFile> read(String folder, SourceFile.Owner owner) throws IOException {
        List<SourceFile> files = new ArrayList<>();
        for (String name : Fields.values(plan, folder)) {
            String text = new String(Files.readAllBytes(Path.of(folder, name)), UTF_8);
            files.add(new SourceFile(name, owner, text));
        }
        return files;
    }

    private void compile(String version) throws IOException {
        List<SourceFile> sources = read(version, SourceFile.Owner.SUITE);
        if (sources.isEmpty()) {
            return;
        }
        sources.addAll(read("given", SourceFile.Owner.GIVEN));
        sources.addAll(read("author", SourceFile.Owner.AUTHOR));
        Javac javac = new Javac(sources, options);
        if (!javac.errors.isEmpty()) {
            // The suite's syntax was found to be right before any submission was judged.
            reject(describe(javac.errors));
        }
        StringBuilder index = new StringBuilder();
        Preparation preparation = new Preparation(javac, plan, index);
        if (preparation.apply(sources)) {
            javac = new Javac(sources, options);
        }
        javac = repair(javac, sources, new Repairs(preparation.absentTypes, index));
        Path output = Files.createDirectories(Path.of("classes", version));
        Javac.FILES.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(output));
        javac.task.generate();
        if (!javac.errors.isEmpty()) {
            rejectAuthor(sources);
        }
        Files.write(output.resolve(SuiteIndex.FILE_NAME), index.toString().getBytes(UTF_8));
    }

    /** Returns a pass that has found no errors. */
    private Javac repair(Javac first, List<SourceFile> sources, Repairs repairs)
        throws IOException {
        List<SourceFile> unrepaired = new ArrayList<>();
        for (SourceFile file : sources) {
            unrepaired.add(file.copy());
        }
        Javac javac = first;
        for (int pass = 0; pass < MAX_PASSES; pass++) {
            javac.task.analyze();
            if (!selectAuthors(javac.errors).isEmpty()) {
                break;
            }
            repairs.plan(javac);
            if (applyEdits(sources)) {
                javac = new Javac(sources, options);
            } else if (javac.errors.isEmpty()) {
                return javac;
            } else {
                break;
            }
        }
        rejectAuthor(unrepaired);
        return null;
    }

    static boolean applyEdits(List<SourceFile> sources) {
        boolean hasChanged = false;
        for (SourceFile file : sources) {
            hasChanged |= file.applyEdits();
        }
        return hasChanged;
    }

    /** The messages come from a pass without the tests, so that they can tell nothing of those. */
    private void rejectAuthor(List<SourceFile> sources) throws IOException {
        List<SourceFile> others = new ArrayList<>();
        for (SourceFile file : sources) {
            if (file.owner != SourceFile.Owner.SUITE || !file.text().contains("junit.")) {
                others.add(file);
            }
        }
        String log = "";
        if (!others.isEmpty()) {
            Javac javac = new Javac(others, options);
            javac.task.analyze();
            if (javac.errors.isEmpty()) {
                Path unused = Files.createDirectories(Path.of("unused"));
                Javac.FILES.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(unused));
                javac.task.generate();
            }
            log = describe(selectAuthors(javac.errors));
        }
        reject(log.isEmpty() ? "error: these classes cannot be compiled with the unit tests" : log);
    }

    private static List<Diagnostic<? extends JavaFileObject>> selectAuthors(
        List<Diagnostic<? extends JavaFileObject>> errors) {
        List<Diagnostic<? extends JavaFileObject>> selected = new ArrayList<>();
        for (Diagnostic<? extends JavaFileObject> error : errors) {
            if (!(error.getSource() instanceof SourceFile)
                || ((SourceFile) error.getSource()).owner == SourceFile.Owner.AUTHOR) {
                selected.add(error);
            }
        }
        return selected;
    }

    private static String describe(List<Diagnostic<? extends JavaFileObject>> errors) {
        StringBuilder log = new StringBuilder();
        for (int index = 0; index < Math.min(errors.size(), MAX_LOGGED_ERRORS); index++) {
            log.append(Javac.describe(errors.get(index)));
        }
        return log.toString();
    }
}
