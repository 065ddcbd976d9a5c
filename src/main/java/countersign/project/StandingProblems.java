package countersign.project;

import java.util.List;

/** What is wrong with one thing at present. Each problem is reported when it begins, and withdrawn when it ends. */
public final class StandingProblems {
    private final Problems problems;
    private volatile List<String> standing = List.of();

    public StandingProblems(Problems problems) {
        this.problems = problems;
    }

    public boolean any() {
        return !standing.isEmpty();
    }

    public void set(List<String> now) {
        if (!now.equals(standing)) {
            change(now);
        }
    }

    private synchronized void change(List<String> now) {
        List<String> before = standing;
        standing = now;
        before.stream().filter(problem -> !now.contains(problem)).forEach(problems::withdraw);
        now.stream().filter(problem -> !before.contains(problem)).forEach(problems::report);
    }
}
