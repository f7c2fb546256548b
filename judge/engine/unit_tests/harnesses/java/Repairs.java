package judgeharness;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;

/**
 * Edits the teacher's code that does not compile with the author's. A method gets a body that
 * throws Missing. An import, a field or a class is removed, and the next pass finds what used it.
 */
final class Repairs {
    private static final String THROW = "throw judgeharness.Missing.note(";

    private final Set<String> absentTypes;
    private final StringBuilder index;
    private final Causes causes = new Causes();

    /** By file and name. Without its import, a name might mean some other class. */
    private final Map<String, Missing> removedImports = new HashMap<>();

    private Javac javac;

    Repairs(Set<String> absentTypes, StringBuilder index) {
        this.absentTypes = absentTypes;
        this.index = index;
    }

    /** The edits are yet to be applied. */
    void plan(Javac analyzed) {
        javac = analyzed;
        for (CompilationUnitTree unit : javac.units) {
            if (Javac.fileOf(unit).owner == SourceFile.Owner.AUTHOR) {
                continue;
            }
            for (Diagnostic<? extends JavaFileObject> error : javac.errors) {
                if (error.getSource() == Javac.fileOf(unit)) {
                    TreePath path = findPath(unit, error.getPosition());
                    repair(path, causes.find(javac, path, error));
                }
            }
            if (!absentTypes.isEmpty() || !removedImports.isEmpty()) {
                repairMistakenNames(unit);
            }
        }
    }

    /** The innermost tree at `position`. */
    private TreePath findPath(CompilationUnitTree unit, long position) {
        TreePath[] found = {new TreePath(unit)};
        new TreePathScanner<Void, Void>() {
            @Override
            public Void scan(Tree tree, Void nothing) {
                if (tree == null || javac.start(unit, tree) > position
                    || javac.end(unit, tree) <= position) {
                    return null;
                }
                found[0] = new TreePath(getCurrentPath(), tree);
                return super.scan(tree, nothing);
            }
        }.scan(found[0], null);
        return found[0];
    }

    /** If the author has no Stack, the tests must not pass with that of java.util. */
    private void repairMistakenNames(CompilationUnitTree unit) {
        SourceFile file = Javac.fileOf(unit);
        for (TreePath use : Causes.namesIn(new TreePath(unit))) {
            if (!(use.getLeaf() instanceof IdentifierTree) || javac.end(unit, use.getLeaf()) < 0) {
                continue;
            }
            String name = Causes.nameOf(use.getLeaf());
            Missing cause = removedImports.get(file.name + ":" + name);
            if (cause == null && absentTypes.contains(Javac.packageOf(unit) + name)
                && !importsByName(unit, name)) {
                cause = new Missing(name, "There is no class " + Javac.packageOf(unit) + name);
            }
            Element meant = cause == null ? null : javac.trees.getElement(use);
            if (meant != null && javac.trees.getPath(meant) == null && !isLocal(meant)) {
                repair(use, cause);
            }
        }
    }

    private static boolean isLocal(Element element) {
        return !(element instanceof TypeElement)
            && !(element.getEnclosingElement() instanceof TypeElement);
    }

    private static boolean importsByName(CompilationUnitTree unit, String name) {
        for (ImportTree each : unit.getImports()) {
            if (name.equals(Causes.nameOf(each.getQualifiedIdentifier()))) {
                return true;
            }
        }
        return false;
    }

    /** Goes down from the top of the file, through named classes, to what has the error. */
    private void repair(TreePath error, Missing cause) {
        TreePath member = error;
        TreePath part = null;
        while (member.getParentPath() != null && !holdsMembers(member.getParentPath())) {
            part = member;
            member = member.getParentPath();
        }
        Tree tree = member.getLeaf();
        if (tree instanceof ImportTree) {
            removeImport(member, cause);
        } else if (tree instanceof MethodTree) {
            repairMethod(member, part, error, cause);
        } else if (tree instanceof BlockTree) {
            String prefix = ((BlockTree) tree).isStatic() ? "static " : "";
            replace(member, tree, prefix + "{ if (true) " + throwing(cause) + " }");
        } else if (tree instanceof VariableTree && isPlainField(member)) {
            causes.noteAltered(((VariableTree) tree).getName(), cause);
            replace(member, tree, "");
        } else if (tree instanceof ClassTree) {
            removeClass(member, cause);
        } else if (member.getParentPath() != null) {
            removeClass(member.getParentPath(), cause);
        }
    }

    /** Whether it is the file, or a class that is in no method or expression. */
    private static boolean holdsMembers(TreePath path) {
        for (Tree tree : path) {
            if (!(tree instanceof ClassTree || tree instanceof CompilationUnitTree)) {
                return false;
            }
        }
        return true;
    }

    /** A rule or an extension acts on tests that do not name it. */
    private static boolean isPlainField(TreePath field) {
        VariableTree variable = (VariableTree) field.getLeaf();
        for (AnnotationTree each : variable.getModifiers().getAnnotations()) {
            if (!"SuppressWarnings".equals(Causes.nameOf(each.getAnnotationType()))) {
                return false;
            }
        }
        return field.getParentPath().getLeaf().getKind() != Tree.Kind.ENUM;
    }

    private void removeImport(TreePath path, Missing cause) {
        Tree imported = ((ImportTree) path.getLeaf()).getQualifiedIdentifier();
        String name = Causes.nameOf(imported);
        String file = Javac.fileOf(path.getCompilationUnit()).name;
        removedImports.put(file + ":" + name, new Missing(name, cause.getMessage()));
        if (!absentTypes.contains(imported.toString()) && cause.name.contains(".")) {
            index.append(Fields.join("warning", file + " imports " + imported + ", which is not "
                                     + "there; unless students write it, add it to libraries"));
        }
        replace(path, path.getLeaf(), "");
    }

    /** `part` is the child of the method that has the error, or null if that is at its name. */
    private void repairMethod(TreePath path, TreePath part, TreePath error, Missing cause) {
        MethodTree method = (MethodTree) path.getLeaf();
        CompilationUnitTree unit = path.getCompilationUnit();
        BlockTree body = method.getBody();
        boolean isInBody = part != null && part.getLeaf() == body;
        if (isInBody ? isReplaced(unit, body) : !repairDeclaration(method, part, error)) {
            removeClass(path.getParentPath(), cause);
            return;
        }
        if (!isInBody) {
            causes.noteAltered(method.getName(), cause);
            String key = binaryName(path.getParentPath()) + "#" + method.getName();
            index.append(Fields.join("changed", key, cause.name, cause.getMessage()));
        }
        if (body != null) {
            replace(path, body, "{ " + throwing(cause) + " }");
        }
    }

    private boolean isReplaced(CompilationUnitTree unit, BlockTree body) {
        return Javac.fileOf(unit).text().startsWith("{ " + THROW, javac.start(unit, body));
    }

    /** It stays a test or a fixture if it was one. Returns false if it cannot be repaired. */
    private boolean repairDeclaration(MethodTree method, TreePath part, TreePath error) {
        if (part == null) {
            return false;
        }
        for (Tree tree : error) {
            if (tree instanceof AnnotationTree) {
                return repairAnnotation(error, (AnnotationTree) tree);
            }
        }
        Tree tree = part.getLeaf();
        if (method.getThrows().contains(tree)) {
            replace(part, tree, "java.lang.Error");
        } else if (tree instanceof VariableTree) {
            replace(part, ((VariableTree) tree).getType(), "java.lang.Object");
        } else if (tree == method.getReturnType()) {
            replace(part, tree, "java.lang.Object");
        } else {
            return false;
        }
        return true;
    }

    /** An annotation that is itself unknown may be what makes the method a test. */
    private boolean repairAnnotation(TreePath error, AnnotationTree annotation) {
        Tree type = annotation.getAnnotationType();
        String name = Causes.nameOf(type);
        if (error.getLeaf() == type && !name.equals("Override")) {
            return false;
        }
        replace(error, annotation, name.equals("Test") ? "@" + type : "");
        return true;
    }

    private void removeClass(TreePath path, Missing cause) {
        if (!(path.getLeaf() instanceof ClassTree)) {
            return;
        }
        causes.noteAltered(((ClassTree) path.getLeaf()).getSimpleName(), cause);
        CompilationUnitTree unit = path.getCompilationUnit();
        if (Javac.fileOf(unit).owner == SourceFile.Owner.SUITE) {
            index.append(Fields.join("removed", binaryName(path), cause.name, cause.getMessage()));
        }
        replace(path, path.getLeaf(), "");
    }

    private static String binaryName(TreePath path) {
        String name = ((ClassTree) path.getLeaf()).getSimpleName().toString();
        if (path.getParentPath().getLeaf() instanceof ClassTree) {
            return binaryName(path.getParentPath()) + "$" + name;
        }
        return Javac.packageOf(path.getCompilationUnit()) + name;
    }

    private void replace(TreePath place, Tree tree, String replacement) {
        javac.replace(place.getCompilationUnit(), tree, replacement);
    }

    private String throwing(Missing cause) {
        return THROW + quote(cause.name) + ", " + quote(cause.getMessage()) + ");";
    }

    private String quote(String text) {
        return javac.task.getElements().getConstantExpression(
            text.substring(0, Math.min(text.length(), Fields.MAX_FIELD_CHARS)));
    }
}
