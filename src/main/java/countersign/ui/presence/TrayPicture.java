package countersign.ui.presence;

import java.awt.geom.Line2D;
import java.util.ArrayList;
import java.util.List;

/**
 * A tick while nothing waits, else the count. It fills its square, because AWT has no transparency in an X11 tray. It is
 * drawn from strokes, because a font would start all of AWT.
 */
final class TrayPicture {
    private static final int IDLE = 0x0969da;
    private static final int WAITING = 0xbc4c00;

    /** The side of the square, in the units of the strokes. */
    private static final double SIDE = 24;

    /** Each is one line through points "xy" of a grid that is 4 wide and 8 high. */
    private static final List<String> DIGITS = List.of(
            "10 30 42 46 38 18 06 02 10",
            "02 20 28 08 48",
            "01 10 30 41 43 07 08 48",
            "01 10 30 41 43 34 24 34 45 47 38 18 07",
            "38 30 05 06 46",
            "40 00 03 33 44 47 38 18 07",
            "30 20 02 07 18 38 47 44 33 13 04",
            "00 40 18",
            "14 03 01 10 30 41 43 34 14 05 07 18 38 47 45 34",
            "18 28 46 41 30 10 01 04 15 35 44");

    private static final String PLUS = "04 44 24 22 26";
    private static final String TICK = "03 25 60";

    private TrayPicture() {}

    /** The ARGB pixels, row by row. */
    static int[] of(int waiting, int size) {
        List<Line2D> strokes = new ArrayList<>();
        double width = 3;
        if (waiting == 0) {
            trace(TICK, 6, 7, 2, strokes);
        } else {
            String count = waiting > 99 ? "99+" : String.valueOf(waiting);
            double scale = 2.2 - 0.37 * count.length();
            width = 1.55 * scale;
            double left = (SIDE - (6.5 * count.length() - 2.5) * scale) / 2;
            for (int i = 0; i < count.length(); i++) {
                String points = count.charAt(i) == '+' ? PLUS : DIGITS.get(count.charAt(i) - '0');
                trace(points, left + 6.5 * i * scale, SIDE / 2 - 4 * scale, scale, strokes);
            }
        }
        return paint(strokes, width, waiting == 0 ? IDLE : WAITING, size);
    }

    private static void trace(String points, double left, double top, double scale, List<Line2D> strokes) {
        for (int i = 0; i + 4 < points.length(); i += 3) {
            strokes.add(new Line2D.Double(
                    left + (points.charAt(i) - '0') * scale,
                    top + (points.charAt(i + 1) - '0') * scale,
                    left + (points.charAt(i + 3) - '0') * scale,
                    top + (points.charAt(i + 4) - '0') * scale));
        }
    }

    private static int[] paint(List<Line2D> strokes, double width, int ground, int size) {
        double pixel = SIDE / size;
        int[] pixels = new int[size * size];
        for (int y = 0; y < size; y++) {
            for (int x = 0; x < size; x++) {
                double distance = SIDE;
                for (Line2D stroke : strokes) {
                    distance = Math.min(distance, stroke.ptSegDist((x + 0.5) * pixel, (y + 0.5) * pixel));
                }
                pixels[y * size + x] = whitened(ground, Math.clamp((width / 2 - distance) / pixel + 0.5, 0, 1));
            }
        }
        return pixels;
    }

    private static int whitened(int colour, double share) {
        int mixed = 0xff000000;
        for (int shift = 0; shift < 24; shift += 8) {
            int channel = (colour >> shift) & 0xff;
            mixed |= (int) (channel + (0xff - channel) * share) << shift;
        }
        return mixed;
    }
}
