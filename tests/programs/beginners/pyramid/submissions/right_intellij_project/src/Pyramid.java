public class Pyramid {
    int height;

    public Pyramid(int height) {
        this.height = height;
    }

    public void draw() {
        for (int i = 0; i < height; i++) {
            System.out.println(" ".repeat(height - i - 1) + "*".repeat(2 * i + 1));
        }
    }
}
