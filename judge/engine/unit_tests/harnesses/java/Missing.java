package judgeharness;

/** Thrown in place of the teacher's code that does not compile with the author's. */
public final class Missing extends Error {
    private static final long serialVersionUID = 1;

    /** A test may catch it, or expect an Error, and must not pass for that. */
    static volatile Missing latest;

    final String name;

    Missing(String name, String explanation) {
        super(explanation);
        this.name = name;
    }

    public static Missing note(String name, String explanation) {
        latest = new Missing(name, explanation);
        return latest;
    }
}
