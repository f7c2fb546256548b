import java.util.Scanner;
import java.text.DecimalFormat;

public class Average {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        DecimalFormat df = new DecimalFormat("0.00");
        double sum = 0;
        int n = 0;
        System.out.print("Mark: ");
        int mark = sc.nextInt();
        while (mark != -1) {
            sum += mark;
            n++;
            System.out.println("Average: " + df.format(sum / n));
            System.out.print("Mark: ");
            mark = sc.nextInt();
        }
        if (n == 0) System.out.println("No marks");
    }
}
