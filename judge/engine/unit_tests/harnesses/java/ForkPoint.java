package judgeharness;

import java.io.IOException;
import java.net.URL;

/** A fork server stops when it opens this file, which no other process of the harness's has. */
final class ForkPoint {
    private static final URL FILE = ClassLoader.getSystemResource("judgeharness/fork-point");

    private ForkPoint() {}

    static boolean isAhead() {
        return FILE != null;
    }

    /** Returns in each copy of the server. */
    static void reach() {
        System.gc();
        try {
            FILE.openStream().close();
        } catch (IOException gone) {
            return; // the copy has the program's files in place of the server's
        }
    }
}
