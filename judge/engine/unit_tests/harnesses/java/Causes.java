package judgeharness;

import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;

/** Tells which of the author's names an error in the teacher's code is about. */
final class Causes {
    private static final Pattern NAMED_IN_MESSAGE = Pattern.compile(
        "(?:symbol: +\\w+ (?:<.*?>)?|^package (?=\\S+ does not exist)|^constructor |^method "
        + "|^no suitable \\w+ found for )([\\p{L}\\p{N}_$.]+)");

    /** The teacher's members that were removed or changed, so that their uses have errors. */
    private final Map<String, Missing> altered = new HashMap<>();

    void noteAltered(CharSequence name, Missing cause) {
        altered.putIfAbsent(name.toString(), cause);
    }

    /** `path` leads to where the error is. */
    Missing find(Javac javac, TreePath path, Diagnostic<? extends JavaFileObject> error) {
        Matcher named = NAMED_IN_MESSAGE.matcher(error.getMessage(Locale.ROOT));
        String name = named.find() ? named.group(1) : "";
        boolean isAbsent = error.getCode().matches(".*\\.(cant\\.resolve|doesnt\\.exist).*");
        if (altered.containsKey(name)) {
            return altered.get(name);
        }
        for (TreePath around = path; around != null; around = around.getParentPath()) {
            for (TreePath use : namesIn(around)) {
                Missing earlier = altered.get(nameOf(use.getLeaf()));
                if (earlier != null) {
                    return earlier;
                }
                if (!isAbsent && isAuthorsMember(javac, javac.trees.getElement(use))) {
                    return new Missing(nameOf(use.getLeaf()), Javac.describe(error));
                }
            }
            if (around.getLeaf() instanceof StatementTree || isAbsent
                || !name.isEmpty() && isAuthorsCall(javac, path)) {
                break;
            }
        }
        return new Missing(name, Javac.describe(error));
    }

    /** Whether the error is at a method of the author's that does not take its arguments. */
    private static boolean isAuthorsCall(Javac javac, TreePath path) {
        for (TreePath use : namesIn(path)) {
            if (isAuthors(javac, javac.trees.getElement(use))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isAuthorsMember(Javac javac, Element element) {
        return isAuthors(javac, element)
            && (element.getKind() == ElementKind.METHOD || element.getKind().isField());
    }

    private static boolean isAuthors(Javac javac, Element element) {
        TreePath declaration = element == null ? null : javac.trees.getPath(element);
        return declaration != null
            && Javac.fileOf(declaration.getCompilationUnit()).owner == SourceFile.Owner.AUTHOR;
    }

    static String nameOf(Tree tree) {
        if (tree instanceof MemberSelectTree) {
            return ((MemberSelectTree) tree).getIdentifier().toString();
        }
        if (tree instanceof MemberReferenceTree) {
            return ((MemberReferenceTree) tree).getName().toString();
        }
        return tree instanceof IdentifierTree ? ((IdentifierTree) tree).getName().toString() : null;
    }

    /** Each use of a name at or under `path`, the outermost first. */
    static List<TreePath> namesIn(TreePath path) {
        List<TreePath> found = new ArrayList<>();
        if (nameOf(path.getLeaf()) != null) {
            found.add(path);
        }
        new TreePathScanner<Void, Void>() {
            @Override
            public Void scan(Tree tree, Void nothing) {
                if (nameOf(tree) != null) {
                    found.add(new TreePath(getCurrentPath(), tree));
                }
                return super.scan(tree, nothing);
            }
        }.scan(path, null);
        return found;
    }
}
