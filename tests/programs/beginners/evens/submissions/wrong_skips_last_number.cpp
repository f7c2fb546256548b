#include <iostream>
#include <cstdlib>
using namespace std;

int main()
{
	int size, nums[100];
	bool found = false;
	cout << "How many numbers do you have ";
	cin >> size;
	cout << "OK now type them ";
	for (int i = 0; i < size; i++)
		cin >> nums[i];

	for (int i = 0; i < size - 1; i++)
	{
		if (nums[i] % 2 == 0)
		{
			cout << nums[i] << " ";
			found = true;
		}
	}
	if (!found) cout << "none";
	cout << endl;
	system("pause");
	return 0;
}
