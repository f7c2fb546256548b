package week3;

import java.util.Locale;
import java.util.Scanner;

public class MarksAverage {

	public static void main(String[] args) {
		// TODO Auto-generated method stub
		Scanner keyboard = new Scanner(System.in);
		int sum = 0;
		int count = 0;
		boolean done = false;
		while (done == false) {
			System.out.println("Enter a mark between 0 and 100.");
			int mark = keyboard.nextInt();
			if (mark == -1) {
				done = true;
			} else {
				sum += mark;
				count++;
			}
		}
		if (count == 0) {
			System.out.println("No marks");
		} else {
			System.out.printf(Locale.US, "Average: %.2f%n", (double) sum / count);
		}
		keyboard.close();
	}

}
