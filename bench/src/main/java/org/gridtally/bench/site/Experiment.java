package org.gridtally.bench.site;

import java.util.List;

/**
 * How one invented community uses the generated site.
 *
 * @param share of all jobs
 * @param multicore the share of its jobs that take {@code cores} instead of one
 * @param efficiency typical, for a job that does not fail
 */
record Experiment(
        String account,
        String group,
        String partition,
        double share,
        double multicore,
        int cores,
        double medianHours,
        double efficiency,
        String jobName) {
    static final List<Experiment> ALL = List.of(
            new Experiment("lalice", "alice", "grid", 0.24, 0.25, 8, 4.0, 0.80, "alien_agent"),
            new Experiment("latlas", "atlas", "grid", 0.22, 0.55, 8, 3.0, 0.90, "panda_pilot"),
            new Experiment("lcms", "cms", "grid", 0.14, 0.90, 8, 5.0, 0.72, "glidein"),
            new Experiment("llhcb", "lhcb", "grid", 0.15, 0.00, 1, 8.0, 0.96, "dirac_pilot"),
            new Experiment("mpd", "nica", "local", 0.10, 0.20, 4, 2.5, 0.84, "mpd_reco"),
            new Experiment("bmn", "nica", "local", 0.06, 0.10, 4, 1.5, 0.66, "bmn_sim"),
            new Experiment("juno", "juno", "grid", 0.05, 0.00, 1, 3.0, 0.88, "juno_detsim"),
            new Experiment("theory", "theory", "mpi", 0.005, 1.00, 64, 4.0, 0.93, "lattice_hmc"),
            new Experiment("ml", "ml", "gpu", 0.01, 1.00, 8, 2.0, 0.35, "train"),
            new Experiment("students", "students", "local", 0.025, 0.50, 16, 0.4, 0.12, "notebook"));

    /** @param draw from 0 to 1 */
    static Experiment pick(double draw) {
        double left = draw;
        for (Experiment experiment : ALL) {
            left -= experiment.share;
            if (left < 0) {
                return experiment;
            }
        }
        return ALL.get(0);
    }
}
