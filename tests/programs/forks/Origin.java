import java.nio.file.*;

public class Origin {
    public static void main(String[] arguments) throws Exception {
        String maps = Files.readString(Path.of("/proc/self/maps"));
        System.out.printf("%s%n", maps.contains("preload.so") ? "copy" : "fresh");
    }
}
