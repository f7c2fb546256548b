class Wrong { static void Main() { Missing(); } }
