import java.util.Scanner;

class evens {
	public static void main(String[] args) {
		Scanner in = new Scanner(System.in);
		System.out.print("N --> ");
		int n = in.nextInt();
		int[] arr = new int[101];
		System.out.print("Numbers --> ");
		for(int i=0;i<=n;i++) {
			arr[i] = in.nextInt();
		}
		int c=0;
		for(int i=0;i<n;i++) {
			if(arr[i]%2==0) {
				System.out.print(arr[i]+" ");
				c++;
			}
		}
		if(c==0) System.out.print("none");
	}
}
