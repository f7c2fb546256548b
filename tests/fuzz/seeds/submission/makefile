==> problem/judge.yaml
{make: a.out, languages: [c], flags: {c: [-DA="b c"]}}
==> problem/1.in
1
==> problem/1.ans
1
==> sent/Makefile
a.out: src/sum.o
	$(CC) $^ -o $@
==> sent/src/sum.c
int main(void) {}
==> sent/src/sum.o
old
