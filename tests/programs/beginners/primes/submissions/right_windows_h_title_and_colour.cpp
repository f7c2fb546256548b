#include <iostream>
#include <windows.h>
using namespace std;

bool isPrime(int n);

int main() {
	SetConsoleTitleA("Lab 4");
	system("color 0A");
	int t, n;
	cout << "PRIME NUMBER CHECKER\n--------------------\n";
	cout << "ENTER NUMBER OF TESTS: ";
	cin >> t;
	for (int i = 0; i < t; i++) {
		cout << "ENTER A NUMBER TO SEE IF IT IS PRIME: ";
		cin >> n;
		cout << (isPrime(n) ? "PRIME" : "NOT PRIME") << endl;
	}
	Sleep(500);
	return 0;
}

bool isPrime(int n) {
	for (int d = 2; d <= n / 2; d++)
		if (n % d == 0) return false;
	return n != 1;
}
