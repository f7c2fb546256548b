package judgeharness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.util.List;

/** The harness's input and output, which the author's code does not get. */
final class Channel {
    final boolean onlyLists;
    final List<String> ids;
    private final String key;
    private final FileOutputStream output = new FileOutputStream("/dev/null");

    Channel() throws IOException, ReflectiveOperationException {
        String plan = new String(System.in.readAllBytes(), UTF_8);
        key = Fields.values(plan, "key").get(0);
        onlyLists = Fields.values(plan, "mode").contains("list");
        ids = Fields.values(plan, "test");
        Field number = FileDescriptor.class.getDeclaredField("fd");
        number.setAccessible(true);
        System.in.close(); // which puts /dev/null in its place
        number.setInt(FileDescriptor.in, 0);
        System.setIn(new ByteArrayInputStream(new byte[0]));
        number.setInt(FileDescriptor.out, number.getInt(output.getFD()));
        number.setInt(output.getFD(), 1);
    }

    void send(String... fields) {
        try {
            output.write(("\n" + key + "\t" + Fields.join(fields)).getBytes(UTF_8));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }
}
