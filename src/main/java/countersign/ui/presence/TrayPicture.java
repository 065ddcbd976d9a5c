package countersign.ui.presence;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;

/** A tick while nothing waits, else the count. It fills its square, because AWT has no transparency in an X11 tray. */
final class TrayPicture {
    private static final Color IDLE = new Color(0x0969da);
    private static final Color WAITING = new Color(0xbc4c00);

    private TrayPicture() {}

    static BufferedImage of(int waiting, int size) {
        var picture = new BufferedImage(size, size, BufferedImage.TYPE_INT_RGB);
        Graphics2D pen = picture.createGraphics();
        pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        pen.scale(size / 24.0, size / 24.0);
        pen.setColor(waiting == 0 ? IDLE : WAITING);
        pen.fillRect(0, 0, 24, 24);
        pen.setColor(Color.WHITE);
        if (waiting == 0) {
            pen.setStroke(new BasicStroke(3, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
            pen.drawPolyline(new int[] {6, 10, 18}, new int[] {13, 17, 7}, 3);
        } else {
            String count = waiting > 99 ? "99+" : String.valueOf(waiting);
            var digits = new Font(Font.SANS_SERIF, Font.BOLD, 22 - 4 * count.length())
                    .createGlyphVector(pen.getFontRenderContext(), count);
            Rectangle2D bounds = digits.getVisualBounds();
            pen.fill(digits.getOutline((float) (12 - bounds.getCenterX()), (float) (12 - bounds.getCenterY())));
        }
        pen.dispose();
        return picture;
    }
}
