package countersign.shell;

import java.util.List;

/** A here-document whose text is still to come: the redirection at {@code index} of a command's list. */
record HereDocument(List<Redirection> redirections, int index) {

    /** Reads the lines at the cursor, and puts them into the redirection. */
    void read(Cursor in, boolean inSubstitution) {
        Redirection head = redirections.get(index);
        String delimiter = head.target().value();
        boolean expands = head.target().source().replace("\\\n", "").equals(delimiter);
        in.expect(!head.target().isUnknown());
        int from = in.at();
        int end = from;
        for (boolean more = true; more; ) {
            String line = line(in, expands);
            line = head.operator().equals("<<-") ? line.replaceFirst("^\t+", "") : line;
            more = in.nextRaw() != Cursor.END;
            if (line.equals(delimiter)) {
                break;
            }
            // Inside a substitution, some versions of bash also stop at a line such as "EOF)".
            in.expect(!(inSubstitution && line.startsWith(delimiter) && line.contains(")")));
            end = in.at();
        }
        String text = in.since(from).substring(0, end - from);
        Cursor body = in.inner(text, offset -> from + offset);
        Word input;
        if (expands) {
            input = WordReader.document(body);
        } else {
            input = Word.of(
                    new Span(body.span(0).start(), body.span(text.length()).start()), text, Word.QUOTED);
        }
        in.findings.add(Highlight.Kind.STRING, input.span());
        redirections.set(index, new Redirection(head.span(), head.descriptor(), head.operator(), head.target(), input));
    }

    private static String line(Cursor in, boolean joins) {
        var line = new StringBuilder();
        while (true) {
            String piece = in.rawUntil('\n');
            int backslashes = 0;
            while (backslashes < piece.length() && piece.charAt(piece.length() - 1 - backslashes) == '\\') {
                backslashes++;
            }
            if (!joins || backslashes % 2 == 0 || in.nextRaw() == Cursor.END) {
                return line.append(piece).toString();
            }
            line.append(piece, 0, piece.length() - 1);
        }
    }
}
