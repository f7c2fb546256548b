/* Looks for each letter's twin from the start of the word. */
int first_unique_letter(const char *word)
{
    for (int place = 0; word[place]; place++) {
        int other = 0;
        while (word[other] && (other == place || word[other] != word[place]))
            other++;
        if (!word[other])
            return place + 1;
    }
    return 0;
}
