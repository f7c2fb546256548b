import java.util.*;

public class Main {
    public static void main(String[] args) {
        Scanner scanner = new Scanner(System.in);
        System.out.println("Podaj ilość liczb:");
        int n = scanner.nextInt();
        List<Integer> parzyste = new ArrayList<>();
        System.out.println("Podaj liczby:");
        for (int i = 0; i < n; i++) {
            int x = scanner.nextInt();
            if (x % 2 == 0) {
                parzyste.add(x);
            }
        }
        if (parzyste.isEmpty()) {
            System.out.println("none");
        } else {
            System.out.println(parzyste);
        }
    }
}