package countersign.shell;

/** A stretch of a command's text, in chars; {@code end} is exclusive. */
public record Span(int start, int end) {
    public String of(String text) {
        return text.substring(start, end);
    }
}
