package judgeharness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;

/** Stands for standard output and standard error, and keeps the start of what a test prints. */
final class Printed extends OutputStream {
    private static final int KEPT_BYTES = 1500;
    private final ByteArrayOutputStream kept = new ByteArrayOutputStream();

    void install() {
        PrintStream stream = new PrintStream(this, false, UTF_8) {
            /** An author who closes it has only stopped printing. */
            @Override
            public void close() {}
        };
        System.setOut(stream);
        System.setErr(stream);
    }

    @Override
    public void write(int letter) {
        write(new byte[] {(byte) letter}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        kept.write(bytes, offset, Math.min(length, Math.max(KEPT_BYTES - kept.size(), 0)));
    }

    /** What has been printed since the last call. */
    String take() {
        String text = kept.toString(UTF_8);
        kept.reset();
        return text;
    }
}
