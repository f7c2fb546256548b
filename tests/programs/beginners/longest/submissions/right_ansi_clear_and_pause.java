import java.util.Scanner;

public class LongestLine {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("\033[H\033[2J");
        System.out.flush();
        System.out.print("How many lines will you type? ");
        int n = Integer.parseInt(sc.nextLine());
        System.out.println("Go ahead, type your " + n + " lines");
        String longest = "";
        for (int i = 0; i < n; i++) {
            String line = sc.nextLine();
            if (line.length() > longest.length()) {
                longest = line;
            }
        }
        System.out.println("Longest: " + longest);
        System.out.println("Length: " + longest.length());
        System.out.println("Press ENTER to continue");
        sc.nextLine();
    }
}
