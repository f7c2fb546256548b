import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class PrimeCheck {
    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        System.out.print("Masukkan banyak data = ");
        int t = Integer.parseInt(br.readLine());
        for (int i = 1; i <= t; i++) {
            System.out.print("Data ke-" + i + " = ");
            int n = Integer.parseInt(br.readLine());
            boolean prima = true;
            for (int j = 2; j < n; j++) {
                if (n % j == 0) prima = false;
            }
            if (prima) System.out.println("PRIME");
            else System.out.println("NOT PRIME");
        }
    }
}
