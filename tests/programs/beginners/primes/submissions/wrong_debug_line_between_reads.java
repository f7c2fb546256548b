import java.util.Scanner;
import javax.swing.JOptionPane;

public class Lab4 {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        System.out.print("Enter T: ");
        int t = input.nextInt();
        for (int k = 0; k < t; k++) {
            System.out.print("Enter number: ");
            int n = input.nextInt();
            boolean prime = n >= 2;
            for (int i = 2; i < n; i++) {
                if (n % i == 0) {
                    System.out.println("DEBUG i = " + i);
                    prime = false;
                    break;
                }
            }
            //System.out.println("DEBUG prime = " + prime);
            System.out.println(prime ? "PRIME" : "NOT PRIME");
        }
    }
}
