package countersign.ui;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.paint.Color;
import javafx.scene.shape.Rectangle;
import javafx.scene.text.Text;
import org.kordamp.ikonli.javafx.FontIcon;

/** The pixels of a scene, for measuring what is really drawn. Use it on the window's thread. */
final class Picture {
    private final int width;
    private final int height;
    private final int[] pixels;

    Picture(Scene scene) {
        // A scroll pane caches its content, and between two frames a snapshot would show that stale copy.
        scene.getRoot().lookupAll(".viewport").forEach(viewport -> viewport.setCache(false));
        WritableImage image = scene.snapshot(null);
        width = (int) image.getWidth();
        height = (int) image.getHeight();
        pixels = new int[width * height];
        image.getPixelReader().getPixels(0, 0, width, height, PixelFormat.getIntArgbInstance(), pixels, 0, width);
    }

    /** Each piece of text under 4.5:1, and each icon under 3:1, against what is behind it. WCAG exempts disabled ones. */
    static List<String> faintText(Scene scene) {
        Picture whole = new Picture(scene);
        List<Text> texts = scene.getRoot().lookupAll("*").stream()
                .filter(node -> node instanceof Text && WindowTest.isShown(node))
                .map(Text.class::cast)
                .toList();
        texts.forEach(text -> text.setClip(new Rectangle()));
        Picture bare = new Picture(scene);
        texts.forEach(text -> text.setClip(null));

        List<String> faint = new ArrayList<>();
        for (Text text : texts) {
            // Text that is scrolled away or covered changes no pixel.
            whole
                    .differences(bare, text, 0)
                    .mapToObj(at -> bare.pixels[at])
                    .collect(Collectors.groupingBy(pixel -> pixel, Collectors.counting()))
                    .entrySet()
                    .stream()
                    .max(Map.Entry.comparingByValue())
                    .filter(_ -> !text.isDisabled() && !text.getText().isBlank())
                    .map(commonest -> colour(commonest.getKey()))
                    .map(behind -> contrast(ink(text, behind), behind))
                    .filter(ratio -> ratio < (text instanceof FontIcon ? 3 : 4.5))
                    .ifPresent(ratio -> faint.add("%.2f for “%s” %s in %s"
                            .formatted(
                                    ratio,
                                    text.getText(),
                                    text.getStyleClass(),
                                    text.getParent().getStyleClass())));
        }
        return faint;
    }

    /** How many pixels in and just around the node differ from the other picture's by 3:1 or more. */
    long clearChanges(Picture other, Node node) {
        return differences(other, node, 4)
                .filter(at -> contrast(colour(pixels[at]), colour(other.pixels[at])) >= 3)
                .count();
    }

    /** WCAG 2's contrast ratio, from 1 to 21. */
    static double contrast(Color one, Color other) {
        double first = luminance(one) + 0.05;
        double second = luminance(other) + 0.05;
        return Math.max(first, second) / Math.min(first, second);
    }

    private IntStream differences(Picture other, Node node, int margin) {
        Bounds box = node.localToScene(node.getLayoutBounds());
        int left = Math.max(0, (int) box.getMinX() - margin);
        int right = Math.min(width, (int) box.getMaxX() + margin);
        return IntStream.range(
                        Math.max(0, (int) box.getMinY() - margin), Math.min(height, (int) box.getMaxY() + margin))
                .flatMap(y -> IntStream.range(y * width + left, y * width + right))
                .filter(at -> pixels[at] != other.pixels[at]);
    }

    private static Color ink(Text text, Color behind) {
        var fill = (Color) text.getFill();
        double opacity = Stream.iterate((Node) text, Objects::nonNull, Node::getParent)
                .mapToDouble(Node::getOpacity)
                .reduce(fill.getOpacity(), (a, b) -> a * b);
        return opacity == 0
                ? behind.invert()
                : behind.interpolate(Color.color(fill.getRed(), fill.getGreen(), fill.getBlue()), opacity);
    }

    private static Color colour(int pixel) {
        return Color.rgb(pixel >> 16 & 0xff, pixel >> 8 & 0xff, pixel & 0xff);
    }

    private static double luminance(Color colour) {
        return 0.2126 * linear(colour.getRed())
                + 0.7152 * linear(colour.getGreen())
                + 0.0722 * linear(colour.getBlue());
    }

    private static double linear(double channel) {
        return channel <= 0.04045 ? channel / 12.92 : Math.pow((channel + 0.055) / 1.055, 2.4);
    }
}
