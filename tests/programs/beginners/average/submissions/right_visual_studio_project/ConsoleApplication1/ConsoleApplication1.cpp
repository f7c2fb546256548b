// ConsoleApplication1.cpp : Defines the entry point for the console application.
//

#include "stdafx.h"
#include <iostream>
#include <iomanip>
using namespace std;

int _tmain(int argc, _TCHAR* argv[])
{
	int mark = 0, count = 0;
	double sum = 0;
	cout << "==============================" << endl;
	cout << "   Welcome to Mark Calculator " << endl;
	cout << "==============================" << endl;
	while (mark != -1)
	{
		cout << "Next mark? ";
		cin >> mark;
		if (mark != -1)
		{
			sum += mark;
			count++;
		}
	}
	cout << endl;
	if (count == 0)
		cout << "No marks" << endl;
	else
		cout << "Average: " << fixed << setprecision(2) << sum / count << endl;
	return 0;
}
