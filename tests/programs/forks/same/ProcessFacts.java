import java.io.*;
import java.util.*;

public class ProcessFacts {
    enum Suit { CLUBS, DIAMONDS, HEARTS, SPADES, STARS, MOONS }

    public static void main(String[] arguments) throws Exception {
        Scanner input = new Scanner(System.in);
        System.out.println(new HashSet<>(Arrays.asList(Suit.values())) + " " + input.nextLine());
        System.out.println(new Object().hashCode() + " " + new TreeSet<>(System.getenv().keySet()));
        System.out.println(Arrays.toString(new Throwable().getStackTrace()));
        System.out.println(new TreeSet<>(System.getProperties().stringPropertyNames()));
        System.out.println(Thread.currentThread() + " " + new Thread().getName());
        System.out.println(Runtime.getRuntime().maxMemory() + " " + new File(".").list().length);
        System.out.println(new BufferedReader(new FileReader("/dev/stdin")).readLine());
    }
}
