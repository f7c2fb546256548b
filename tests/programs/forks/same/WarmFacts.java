import java.util.*;

public class WarmFacts {
    public static void main(String[] arguments) {
        Locale.setDefault(Locale.GERMANY);
        Scanner input = new Scanner(System.in);
        System.out.printf("%.2f %s%n", input.nextInt() / 3.0, new Thread().getName());
        System.out.println(new TreeSet<>(System.getenv().keySet()));
        input.nextInt();
        input.nextInt();
    }
}
