-- The text reports of old accounting systems. They hold totals for a stretch of days, with no jobs behind them.
-- docs/legacy-reports.md gives the rules.

-- Every report as it was imported, whether it counts or not.
CREATE TABLE IF NOT EXISTS legacy_report (
  -- Rises with each report: of two for the same days, the later corrects the earlier.
  report_id     INT NOT NULL PRIMARY KEY,
  import_id     INT NOT NULL,
  source        VARCHAR(255) NOT NULL,
  cluster_id    SMALLINT NOT NULL,
  batch_system  VARCHAR(8) NOT NULL,
  -- Both included, as the report names them: they cannot be moved to UTC.
  first_day     DATE NOT NULL,
  last_day      DATE NOT NULL,
  -- What the last printed digit of its times is worth.
  resolution_ms BIGINT NOT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;

-- The rows of those reports. NULL, or empty text, is what the report does not hold.
CREATE TABLE IF NOT EXISTS legacy_row (
  report_id      INT NOT NULL,
  row_no         INT NOT NULL,
  account        VARCHAR(255) NOT NULL,
  user_name      VARCHAR(255) NOT NULL,
  group_name     VARCHAR(255) NOT NULL,
  partition_name VARCHAR(255) NOT NULL,
  jobs           BIGINT NOT NULL,
  -- The cores of those jobs, added up.
  cores          BIGINT,
  cpu_ms         BIGINT,
  wall_ms        BIGINT,
  core_ms        BIGINT,
  PRIMARY KEY (report_id, row_no)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;

-- What the reports add to the rollups, after the VO rules, the benchmarks and the choice between sources of the same
-- days. It is derived from the two tables above and from rollup_owner, in the transaction that changes any of them.
--
-- To read it, add to the sums of rollup_vo or rollup_owner every row, of any row_kind, whose days lie whole in the
-- range and in one period:
--   first_day >= :from AND last_day <= :to AND period_of(first_day) = period_of(last_day)
-- The same columns serve both bases. A row of kind 'report' that overlaps the range and fails that test is left out,
-- which the reader should say. A group whose sums all come to 0 has no usage.
CREATE TABLE IF NOT EXISTS rollup_legacy (
  row_no                 INT NOT NULL PRIMARY KEY,
  first_day              DATE NOT NULL,
  last_day               DATE NOT NULL,
  -- report: a report's own figures.
  -- logs, finer: negative. They cancel the runs, and the finer reports, that cover only part of that report's days,
  -- so that a view which holds the report whole counts those days once. A finer view still shows them.
  -- The legacy share of a sum is that of the rows whose kind is not 'logs'.
  row_kind               VARCHAR(6) NOT NULL,
  cluster_id             SMALLINT NOT NULL,
  batch_system           VARCHAR(8) NOT NULL,
  vo                     VARCHAR(255) NOT NULL,
  vo_kind                VARCHAR(8) NOT NULL,
  -- Empty where the report does not say.
  account                VARCHAR(255) NOT NULL,
  user_name              VARCHAR(255) NOT NULL,
  group_name             VARCHAR(255) NOT NULL,
  partition_name         VARCHAR(255) NOT NULL,
  qos                    VARCHAR(255) NOT NULL,
  -- As in rollup_vo. What a report does not hold is 0 here, and counted in the last four columns.
  jobs                   BIGINT NOT NULL,
  cores                  BIGINT NOT NULL,
  measured_jobs          BIGINT NOT NULL,
  scored_jobs            BIGINT NOT NULL,
  cpu_ms                 BIGINT NOT NULL,
  wall_ms                BIGINT NOT NULL,
  core_ms                BIGINT NOT NULL,
  measured_core_ms       BIGINT NOT NULL,
  idle_core_ms           BIGINT NOT NULL,
  scored_core_ms         BIGINT NOT NULL,
  gpu_ms                 BIGINT NOT NULL,
  memory_mib_s           BIGINT NOT NULL,
  energy_j               BIGINT NOT NULL,
  cpu_hs06_ms            DECIMAL(33,6) NOT NULL,
  wall_hs06_ms           DECIMAL(33,6) NOT NULL,
  core_hs06_ms           DECIMAL(33,6) NOT NULL,
  -- Average cores is cores / (jobs - jobs_without_cores).
  jobs_without_cores     BIGINT NOT NULL,
  -- Wallclock, or core time, is unknown where this equals jobs.
  jobs_without_wall      BIGINT NOT NULL,
  jobs_without_core_time BIGINT NOT NULL,
  -- CPU time with no core time beside it. Efficiency is (cpu_ms - unrated_cpu_ms) / measured_core_ms.
  unrated_cpu_ms         BIGINT NOT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;

CREATE INDEX IF NOT EXISTS rollup_legacy_by_day ON rollup_legacy (first_day, last_day);
