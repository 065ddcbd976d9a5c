package countersign;

import countersign.cli.Cli;
import countersign.cli.Terminal;
import countersign.threads.HeapKeeper;

/** Starts Countersign. It is no JavaFX {@code Application}, so that commands without a window never load JavaFX. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        var _ = HeapKeeper.start();
        System.exit(Cli.run(Terminal.system(), args));
    }
}
