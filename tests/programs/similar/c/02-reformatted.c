// Room bookings. All my own work.
#include <stdio.h>
#include <stdlib.h>
typedef struct
{
  int s;
  int e;
} Interval;
int
cmp (const void *p,
     const void *q)
{
  return ((Interval *) p)->s
    - ((Interval *) q)->s;
}
int
main ()
{
  int n; scanf (" %i", &n); /* how many */
  Interval *v = malloc (n * sizeof (Interval));
  for (int i = 0; i < n; i++) { scanf ("%i%i", &v[i].s, &v[i].e); }
  qsort (v, n, sizeof (Interval), cmp);
  int k = 0;
  // Join them.
  for (int i = 1;
       i < n;
       i++)
    if (v[i].s <= v[k].e) { if (v[i].e > v[k].e) { v[k].e = v[i].e; } }
    else v[++k] = v[i];
  int sum = 0;
  int best = 0;
  for (int i = 0; i <= k; i++)
    {
      sum += v[i].e - v[i].s;
      if (i > 0
          && v[i].s - v[i - 1].e > best)
        {
          best = v[i].s - v[i - 1].e;
        }
    }
  printf ("%i %i %i\n", k + 1, sum, best); free (v); return 0;
}
