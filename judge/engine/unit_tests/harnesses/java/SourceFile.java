package judgeharness;

import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.SimpleJavaFileObject;

/** A source in memory, which can be edited so that each line keeps its number. */
final class SourceFile extends SimpleJavaFileObject {
    enum Owner { AUTHOR, GIVEN, SUITE }

    final String name;
    final Owner owner;
    private String text;

    /** By where they start. */
    private final TreeMap<Integer, Edit> edits = new TreeMap<>();

    SourceFile(String name, Owner owner, String text) {
        super(uriOf(name, owner), Kind.SOURCE);
        this.name = name;
        this.owner = owner;
        this.text = text;
    }

    private static URI uriOf(String name, Owner owner) {
        return Path.of("/", owner.name(), name).toUri();
    }

    SourceFile copy() {
        return new SourceFile(name, owner, text);
    }

    @Override
    public String getName() {
        return name;
    }

    @Override
    public String getCharContent(boolean ignoresEncodingErrors) {
        return text;
    }

    /** A public class may be in a file of any name, since platforms rename what is handed in. */
    @Override
    public boolean isNameCompatible(String simpleName, Kind wanted) {
        return !simpleName.endsWith("-info") || super.isNameCompatible(simpleName, wanted);
    }

    String text() {
        return text;
    }

    /** Takes effect in applyEdits. Of edits that overlap, the one that covers the others wins. */
    void replace(int start, int end, String replacement) {
        Edit earlier = edits.get(start);
        if (earlier == null || earlier.end < end) {
            edits.put(start, new Edit(end, replacement));
        }
    }

    /** Returns whether the text has changed. */
    boolean applyEdits() {
        StringBuilder edited = new StringBuilder();
        int done = 0;
        for (Map.Entry<Integer, Edit> entry : edits.entrySet()) {
            int start = entry.getKey();
            if (start >= done) {
                edited.append(text, done, start).append(entry.getValue().replacement);
                done = entry.getValue().end;
                edited.append(text.substring(start, done).replaceAll("[^\r\n]+", ""));
            }
        }
        edits.clear();
        String before = text;
        text = edited.append(text, done, text.length()).toString();
        return !text.equals(before);
    }

    private static final class Edit {
        final int end;
        final String replacement;

        Edit(int end, String replacement) {
            this.end = end;
            this.replacement = replacement;
        }
    }
}
