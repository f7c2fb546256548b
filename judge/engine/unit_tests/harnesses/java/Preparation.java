package judgeharness;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import javax.tools.JavaFileObject;
import javax.tools.StandardLocation;

/**
 * What is done to the sources before they are compiled, so that each name in the suite means what
 * it does with the solver. It also writes the suite's classes and methods into the index.
 */
final class Preparation {
    private static final List<String> DISABLING = List.of(
        "Disabled", "Ignore", "org.junit.jupiter.api.Disabled", "org.junit.Ignore");

    /** A class of such a name would take the place of the package in a qualified name. */
    private static final List<String> TOP_PACKAGES =
        List.of("java", "javax", "org", "com", "junit", "judgeharness");

    /** Each package of GradedTest, and what its weight is called there. */
    private static final Map<String, String> GRADING_PACKAGES = Map.of(
        "com.gradescope.jh61b.grader", "max_score",
        "jh61b.grader", "max_score",
        "com.github.tkutcher.jgrade.gradedtest", "points");

    /** The solver's types that the author lacks. */
    final Set<String> absentTypes = new TreeSet<>();

    private final Javac javac;
    private final StringBuilder index;
    private final boolean runsDisabled;
    private final List<String> solversTypes;
    private final List<String> expectedFiles;
    private final Set<String> teachersTypes = new HashSet<>();
    private final Set<String> authorsTypes = new TreeSet<>();

    Preparation(Javac javac, String plan, StringBuilder index) {
        this.javac = javac;
        this.index = index;
        runsDisabled = Fields.values(plan, "option").contains("runs_disabled");
        solversTypes = Fields.values(plan, "type");
        expectedFiles = Fields.values(plan, "expected");
    }

    /** Returns whether it has changed `sources`. */
    boolean apply(List<SourceFile> sources) throws IOException {
        List<CompilationUnitTree> teachers = new ArrayList<>();
        List<CompilationUnitTree> authors = new ArrayList<>();
        for (CompilationUnitTree unit : javac.units) {
            (Javac.fileOf(unit).owner == SourceFile.Owner.AUTHOR ? authors : teachers).add(unit);
        }
        for (CompilationUnitTree unit : teachers) {
            for (ClassTree type : typesAmong(unit.getTypeDecls())) {
                teachersTypes.add(Javac.packageOf(unit) + type.getSimpleName());
                visitClass(unit, type, Javac.packageOf(unit) + type.getSimpleName());
            }
        }
        int count = sources.size();
        provideGradedTest(sources);
        for (CompilationUnitTree unit : authors) {
            removeRivals(unit);
        }
        for (CompilationUnitTree unit : teachers) {
            pinImports(unit);
        }
        absentTypes.addAll(solversTypes);
        absentTypes.removeAll(authorsTypes);
        absentTypes.removeAll(teachersTypes);
        return SuiteCompiler.applyEdits(sources) || sources.size() > count;
    }

    private static List<ClassTree> typesAmong(List<? extends Tree> trees) {
        List<ClassTree> types = new ArrayList<>();
        for (Tree tree : trees) {
            if (tree instanceof ClassTree) {
                types.add((ClassTree) tree);
            }
        }
        return types;
    }

    private void visitClass(CompilationUnitTree unit, ClassTree type, String binaryName) {
        if (Javac.fileOf(unit).owner != SourceFile.Owner.SUITE) {
            return;
        }
        index.append(Fields.join("class", binaryName, Javac.fileOf(unit).name));
        enable(unit, type.getModifiers());
        for (Tree member : type.getMembers()) {
            if (member instanceof ClassTree) {
                ClassTree inner = (ClassTree) member;
                visitClass(unit, inner, binaryName + "$" + inner.getSimpleName());
            } else if (member instanceof MethodTree) {
                MethodTree method = (MethodTree) member;
                String key =
                    binaryName + "#" + method.getName() + "/" + method.getParameters().size();
                long line = unit.getLineMap().getLineNumber(javac.start(unit, method));
                index.append(Fields.join("method", key, Long.toString(line)));
                enable(unit, method.getModifiers());
            }
        }
    }

    private void enable(CompilationUnitTree unit, ModifiersTree modifiers) {
        for (AnnotationTree annotation : modifiers.getAnnotations()) {
            if (runsDisabled && DISABLING.contains(annotation.getAnnotationType().toString())) {
                javac.replace(unit, annotation, "");
            }
        }
    }

    private void provideGradedTest(List<SourceFile> sources) throws IOException {
        for (Map.Entry<String, String> entry : GRADING_PACKAGES.entrySet()) {
            String name = entry.getKey();
            if (!teacherMentions(sources, name + ".")) {
                continue;
            }
            provide(sources, name, "GradedTest",
                    "@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)"
                    + " public @interface GradedTest { String name() default \"\";"
                    + " String number() default \"\"; String visibility() default \"visible\";"
                    + " double " + entry.getValue() + "() default 1; }");
            provide(sources, name, "GradedTestResult",
                    "public interface GradedTestResult { String VISIBLE = \"visible\","
                    + " HIDDEN = \"hidden\", AFTER_DUE_DATE = \"after_due_date\","
                    + " AFTER_PUBLISHED = \"after_published\"; }");
        }
    }

    private static boolean teacherMentions(List<SourceFile> sources, String name) {
        for (SourceFile file : sources) {
            if (file.owner != SourceFile.Owner.AUTHOR && file.text().contains(" " + name)) {
                return true;
            }
        }
        return false;
    }

    private void provide(List<SourceFile> sources, String packageName, String name, String code)
        throws IOException {
        String qualified = packageName + "." + name;
        if (!isInLibrary(qualified) && teachersTypes.add(qualified)) {
            sources.add(new SourceFile(qualified + ".java", SourceFile.Owner.GIVEN,
                                       "package " + packageName + "; " + code));
        }
    }

    private static boolean isInLibrary(String name) throws IOException {
        return Javac.FILES.getJavaFileForInput(StandardLocation.CLASS_PATH, name,
                                               JavaFileObject.Kind.CLASS) != null;
    }

    private static boolean isInJdk(String name) {
        return ClassLoader.getPlatformClassLoader().getResource(name.replace('.', '/') + ".class")
            != null;
    }

    /** The teacher's and the frameworks' classes are used, whatever the author has of that name. */
    private void removeRivals(CompilationUnitTree unit) throws IOException {
        for (ClassTree type : typesAmong(unit.getTypeDecls())) {
            String name = Javac.packageOf(unit) + type.getSimpleName();
            if (teachersTypes.contains(name) || Failure.isOfFramework(name) || isInLibrary(name)
                || TOP_PACKAGES.contains(type.getSimpleName().toString())
                || isNamedAsInner(name)) {
                javac.replace(unit, type, "");
            } else {
                authorsTypes.add(name);
            }
        }
    }

    private boolean isNamedAsInner(String name) {
        return name.contains("$") && teachersTypes.contains(name.substring(0, name.indexOf('$')));
    }

    /**
     * A class in a test's package would hide one that is imported with a star, such as Assertions,
     * or one of java.lang. So those are imported by name.
     */
    private void pinImports(CompilationUnitTree unit) throws IOException {
        List<String> starred = new ArrayList<>(List.of("java.lang."));
        Set<String> named = new HashSet<>();
        for (ImportTree each : unit.getImports()) {
            String name = each.getQualifiedIdentifier().toString();
            if (name.endsWith("*")) {
                starred.add(name.substring(0, name.length() - 1));
            }
            named.add(name.substring(name.lastIndexOf('.') + 1));
        }
        StringBuilder imports = new StringBuilder();
        String own = Javac.packageOf(unit);
        for (String type : authorsTypes) {
            String name = type.substring(type.lastIndexOf('.') + 1);
            if (type.equals(own + name) && !named.contains(name) && !isExpected(type, name)) {
                imports.append(findImport(starred, name));
            }
        }
        if (imports.length() > 0 && !unit.getTypeDecls().isEmpty()) {
            int start = unit.getPackage() == null ? 0 : javac.end(unit, unit.getPackage());
            Javac.fileOf(unit).replace(start, start, imports.toString());
        }
    }

    private boolean isExpected(String type, String name) {
        for (String file : expectedFiles) {
            if (("/" + file).endsWith("/" + name + ".java")) {
                return true;
            }
        }
        return solversTypes.contains(type);
    }

    /** Without a solver, a class that is called Stack may be the very thing to test. */
    private String findImport(List<String> starred, String name) throws IOException {
        for (String prefix : starred) {
            String type = prefix + name;
            boolean isKnown = teachersTypes.contains(type) || isInLibrary(type) || isInJdk(type);
            boolean isFrameworks = Failure.isOfFramework(type) || name.equals("GradedTest");
            if (isKnown && (isFrameworks || !solversTypes.isEmpty())) {
                return "import " + type + ";";
            }
        }
        return "";
    }
}
