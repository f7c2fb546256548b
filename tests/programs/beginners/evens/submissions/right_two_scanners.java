import java.util.Scanner;
import java.util.ArrayList;
import java.io.*;

public class EvenNumbers
{
    public static void main(String args[])
    {
        Scanner countInput = new Scanner(System.in);
        Scanner listInput = new Scanner(System.in);

        System.out.print("How many numbers? ");
        int n = countInput.nextInt();
        System.out.print("Enter them on one line: ");
        String[] parts = listInput.nextLine().split(" ");

        String answer = "";
        for (int i = 0; i < n; i++)
        {
            if (Integer.parseInt(parts[i]) % 2 == 0)
                answer = answer + parts[i] + " ";
        }
        if (answer.equals(""))
            answer = "none";
        System.out.println(answer.trim());
    }
}
