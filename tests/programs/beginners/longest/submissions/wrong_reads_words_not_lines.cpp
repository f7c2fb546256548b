#include <iostream>
#include <string>
using namespace std;

int main()
{
	int n;
	string text, longest;
	cout << "Number of lines:" << endl;
	cin >> n;
	for (int i = 0; i < n; i++)
	{
		cout << "Write something:" << endl;
		cin >> text;
		if (text.size() > longest.size())
			longest = text;
	}
	cout << "Longest: " << longest << endl << "Length: " << longest.size() << endl;
}

// Run program: Ctrl + F5 or Debug > Start Without Debugging menu
// Debug program: F5 or Debug > Start Debugging menu
