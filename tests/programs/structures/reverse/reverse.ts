function reverseString(s: string[]): void { s.reverse(); }
