import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Scanner;

/**
 * Its initialiser runs in a fork server, and uses what is slowest the first time: a Scanner, a
 * format, and strings that are joined. It touches no stream of the program's, and starts no thread.
 */
public final class JudgeWarmUp {
    static {
        Scanner input = new Scanner(new ByteArrayInputStream("1 2 3.5 word\nline\n".getBytes()));
        PrintStream output = new PrintStream(new ByteArrayOutputStream());
        int small = input.hasNextInt() ? input.nextInt() : 0;
        long large = input.nextLong();
        double fraction = input.nextDouble();
        String word = input.next();
        while (input.hasNextLine()) {
            output.println(word + input.nextLine().trim().split("\\s+")[0]);
        }
        output.println("of " + small);
        output.println("of " + large);
        output.println("of " + fraction);
        output.println("of " + word);
        output.println(small + " " + small);
        output.printf("%d %s %.2f%n", large, word, fraction);
        input.close();
    }

    private JudgeWarmUp() {}

    /** Only a program that has a main method is taken to have compiled. */
    public static void main(String[] arguments) {}
}
