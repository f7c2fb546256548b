import java.util.*;

public class Generators {
    public static void main(String[] arguments) {
        new Scanner(System.in).nextInt();
        System.out.println(new Random().nextLong());
        System.out.println(Math.random());
        System.out.println(java.util.concurrent.ThreadLocalRandom.current().nextLong());
        System.out.println(new SplittableRandom().nextLong());
    }
}
