package dev.bowsprit.app.cost;

/** The dimensions of one run of the benchmark. Only the last two belong to the pull request that an event is about. */
record Size(
        String name,
        int repositories,
        int openPullRequests,
        int ownersFiles,
        int filesInRepository,
        int comments,
        int changedFiles) {
    static final Size USUAL = new Size("Usual", 30, 50, 20, 2_000, 30, 30);

    Size withTenfoldSurroundings() {
        return new Size(
                "Surroundings × 10",
                10 * repositories,
                10 * openPullRequests,
                10 * ownersFiles,
                10 * filesInRepository,
                comments,
                changedFiles);
    }

    Size withTenfoldPullRequests() {
        return new Size(
                "Pull request × 10",
                repositories,
                openPullRequests,
                ownersFiles,
                filesInRepository,
                10 * comments,
                10 * changedFiles);
    }
}
