import java.util.Scanner;
public class Stars {
	public static void main(String[] args) {
		Scanner s = new Scanner(System.in);
		System.out.println("enter height");
		int h = s.nextInt();
		int stars = 1;
		for (int i = h; i > 0; i--) {
			for (int j = 1; j < i; j++) {
				System.out.print(" ");
			}
			for (int j = 0; j < stars; j++) {
				System.out.print("*");
			}
			System.out.println("\n");
			stars += 2;
		}
	}
}
