void reverseString(vector<char>& s) { reverse(s.begin(), s.end()); }
