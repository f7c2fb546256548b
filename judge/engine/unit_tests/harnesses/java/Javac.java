package judgeharness;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticListener;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** One pass of the compiler over some sources, which begins by parsing them. */
final class Javac implements DiagnosticListener<JavaFileObject> {
    private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();
    private static final Map<URI, SourceFile> SOURCES = new HashMap<>();

    /** It keeps the jars open from one pass to the next. */
    static final StandardJavaFileManager FILES = COMPILER.getStandardFileManager(null, null, null);

    final List<CompilationUnitTree> units = new ArrayList<>();
    final List<Diagnostic<? extends JavaFileObject>> errors = new ArrayList<>();
    final JavacTask task;
    final Trees trees;

    Javac(List<SourceFile> sources, List<String> options) throws IOException {
        for (SourceFile file : sources) {
            SOURCES.put(file.toUri(), file);
        }
        task = (JavacTask) COMPILER.getTask(null, FILES, this, options, null, sources);
        trees = Trees.instance(task);
        for (CompilationUnitTree unit : task.parse()) {
            units.add(unit);
        }
    }

    @Override
    public void report(Diagnostic<? extends JavaFileObject> diagnostic) {
        if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
            errors.add(diagnostic);
        }
    }

    /** The compiler gives back only a wrapper of it. */
    static SourceFile fileOf(CompilationUnitTree unit) {
        return SOURCES.get(unit.getSourceFile().toUri());
    }

    /** "" or a name with a dot after it. */
    static String packageOf(CompilationUnitTree unit) {
        return unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
    }

    int start(CompilationUnitTree unit, Tree tree) {
        return (int) trees.getSourcePositions().getStartPosition(unit, tree);
    }

    int end(CompilationUnitTree unit, Tree tree) {
        return (int) trees.getSourcePositions().getEndPosition(unit, tree);
    }

    void replace(CompilationUnitTree unit, Tree tree, String replacement) {
        fileOf(unit).replace(start(unit, tree), end(unit, tree), replacement);
    }

    /** As the javac command writes it. */
    static String describe(Diagnostic<? extends JavaFileObject> error) {
        String[] message = error.getMessage(Locale.ROOT).split("\n", 2);
        String details = message.length > 1 ? message[1] + "\n" : "";
        if (!(error.getSource() instanceof SourceFile) || error.getPosition() < 0) {
            return "error: " + message[0] + "\n" + details;
        }
        SourceFile file = (SourceFile) error.getSource();
        int position = (int) Math.min(error.getPosition(), file.text().length());
        int lineStart = file.text().lastIndexOf('\n', position - 1) + 1;
        String line = file.text().substring(lineStart).lines().findFirst().orElse("");
        String indent = file.text().substring(lineStart, position).replaceAll("[^\t]", " ");
        return file.name + ":" + error.getLineNumber() + ": error: " + message[0] + "\n"
            + line + "\n" + indent + "^\n" + details;
    }
}
