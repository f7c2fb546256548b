import java.util.Scanner;

public class Homework6 {

	public static void main(String[] args) {
		Scanner reader = new Scanner(System.in);
		System.out.println("Please input N: ");
		int n = reader.nextInt();
		String best = "";
		int count = 0;
		while (count < n) {
			System.out.println("Please input a sentence: ");
			String s = reader.nextLine();
			if (s.length() > best.length())
				best = s;
			count++;
		}
		System.out.println("Longest: " + best);
		System.out.println("Length: " + best.length());
	}

}
