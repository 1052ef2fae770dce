-- Runs, the rules in force and the rollups made of the two. Times are UTC; a name ending in _s holds seconds
-- (since 1970, for a moment). NULL is unknown, and so is empty text.
-- Text is utf8mb4_nopad_bin throughout: names that differ in case, accents or trailing blanks stay apart.
-- Every statement can be repeated, since MariaDB cannot roll back a migration that was interrupted.

CREATE TABLE IF NOT EXISTS cluster (
  cluster_id  SMALLINT NOT NULL PRIMARY KEY,
  cluster     VARCHAR(255) NOT NULL UNIQUE,
  -- Some of its runs came with JobIDRaw alone, so new array tasks must be checked against them.
  has_raw_ids BOOLEAN NOT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;

-- Each distinct combination once. Writers hold the lock, and keep it so.
CREATE TABLE IF NOT EXISTS owner (
  owner_id       INT NOT NULL PRIMARY KEY,
  cluster_id     SMALLINT NOT NULL,
  batch_system   VARCHAR(8) NOT NULL,
  account        VARCHAR(255) NOT NULL,
  user_name      VARCHAR(255) NOT NULL,
  group_name     VARCHAR(255) NOT NULL,
  partition_name VARCHAR(255) NOT NULL,
  qos            VARCHAR(255) NOT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;

CREATE TABLE IF NOT EXISTS import_log (
  import_id     INT NOT NULL PRIMARY KEY,
  source        VARCHAR(255) NOT NULL,
  started_s     BIGINT NOT NULL,
  -- NULL while it runs, and for good if it was interrupted.
  finished_s    BIGINT,
  removed_s     BIGINT,
  new_runs      BIGINT NOT NULL,
  corrected     BIGINT NOT NULL,
  unchanged     BIGINT NOT NULL,
  not_finished  BIGINT NOT NULL,
  never_started BIGINT NOT NULL,
  rejected      BIGINT NOT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;

-- A run is known by its cluster, job, task and start. It holds no VO or score: those follow from the rules.
-- The table has no second index; run_block finds runs by time.
CREATE TABLE IF NOT EXISTS run (
  -- job DIV 1024.
  job_block       INT NOT NULL,
  cluster_id      SMALLINT NOT NULL,
  job             BIGINT NOT NULL,
  -- The array index; -1 for a plain job; -2 minus the offset for a heterogeneous component.
  task            INT NOT NULL,
  start_s         INT UNSIGNED NOT NULL,
  end_s           INT UNSIGNED NOT NULL,
  owner_id        INT NOT NULL,
  -- The import that added the run.
  import_id       INT NOT NULL,
  wall_s          INT NOT NULL,
  cores           INT NOT NULL,
  -- Bits: 1 wall_s is end minus start; 2 cores is the request, or 1; 4 job is a JobIDRaw.
  inferred        TINYINT NOT NULL,
  -- The place in org.gridtally.core.run.State, from 0.
  state           TINYINT NOT NULL,
  submit_s        INT UNSIGNED,
  cpu_ms          BIGINT,
  requested_cores INT,
  gpus            INT,
  node_count      INT,
  memory_mib      INT,
  peak_memory_kib BIGINT,
  time_limit_s    INT,
  energy_j        BIGINT,
  exit_code       SMALLINT,
  exit_signal     SMALLINT,
  nodes           MEDIUMTEXT NOT NULL,
  job_name        VARCHAR(255) NOT NULL,
  PRIMARY KEY (job_block, cluster_id, job, task, start_s)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;

-- When the runs of a block of job numbers ended, month by month. To read a range of time, take the rows that overlap
-- it and join run on job_block, cluster_id and end_s BETWEEN first_end_s AND last_end_s.
CREATE TABLE IF NOT EXISTS run_block (
  job_block   INT NOT NULL,
  cluster_id  SMALLINT NOT NULL,
  month_start DATE NOT NULL,
  first_end_s BIGINT NOT NULL,
  last_end_s  BIGINT NOT NULL,
  PRIMARY KEY (job_block, cluster_id, month_start)
) ENGINE=InnoDB;

CREATE INDEX IF NOT EXISTS run_block_by_time ON run_block (last_end_s, first_end_s);

-- The [[vo]] and [[benchmark]] rules that the rollups were made under: one row for each value of each key.
CREATE TABLE IF NOT EXISTS rule_setting (
  setting_no INT NOT NULL PRIMARY KEY,
  section    VARCHAR(16) NOT NULL,
  rule_no    INT NOT NULL,
  rule_key   VARCHAR(32) NOT NULL,
  rule_value MEDIUMTEXT NOT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;

-- Exact sums by VO, for every day, week, month and year. org.gridtally.core.tally.Measure explains the columns:
-- those that start with spread_ are on that basis, the others on the ended basis, and the four counts serve both.
CREATE TABLE IF NOT EXISTS rollup_vo (
  period_kind             VARCHAR(5) NOT NULL,
  period_start            DATE NOT NULL,
  cluster_id              SMALLINT NOT NULL,
  batch_system            VARCHAR(8) NOT NULL,
  vo                      VARCHAR(255) NOT NULL,
  -- grid or local if a rule matched, else fallback.
  vo_kind                 VARCHAR(8) NOT NULL,
  jobs                    BIGINT NOT NULL,
  cores                   BIGINT NOT NULL,
  measured_jobs           BIGINT NOT NULL,
  scored_jobs             BIGINT NOT NULL,
  cpu_ms                  BIGINT NOT NULL,
  wall_ms                 BIGINT NOT NULL,
  core_ms                 BIGINT NOT NULL,
  measured_core_ms        BIGINT NOT NULL,
  idle_core_ms            BIGINT NOT NULL,
  scored_core_ms          BIGINT NOT NULL,
  gpu_ms                  BIGINT NOT NULL,
  memory_mib_s            BIGINT NOT NULL,
  energy_j                BIGINT NOT NULL,
  cpu_hs06_ms             DECIMAL(33,6) NOT NULL,
  wall_hs06_ms            DECIMAL(33,6) NOT NULL,
  core_hs06_ms            DECIMAL(33,6) NOT NULL,
  spread_cpu_ms           BIGINT NOT NULL,
  spread_wall_ms          BIGINT NOT NULL,
  spread_core_ms          BIGINT NOT NULL,
  spread_measured_core_ms BIGINT NOT NULL,
  spread_idle_core_ms     BIGINT NOT NULL,
  spread_scored_core_ms   BIGINT NOT NULL,
  spread_gpu_ms           BIGINT NOT NULL,
  spread_memory_mib_s     BIGINT NOT NULL,
  spread_energy_j         BIGINT NOT NULL,
  spread_cpu_hs06_ms      DECIMAL(33,6) NOT NULL,
  spread_wall_hs06_ms     DECIMAL(33,6) NOT NULL,
  spread_core_hs06_ms     DECIMAL(33,6) NOT NULL,
  PRIMARY KEY (period_kind, period_start, cluster_id, batch_system, vo, vo_kind)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;

-- The same sums by owner, for days and months.
CREATE TABLE IF NOT EXISTS rollup_owner (
  period_kind             VARCHAR(5) NOT NULL,
  period_start            DATE NOT NULL,
  owner_id                INT NOT NULL,
  vo                      VARCHAR(255) NOT NULL,
  vo_kind                 VARCHAR(8) NOT NULL,
  jobs                    BIGINT NOT NULL,
  cores                   BIGINT NOT NULL,
  measured_jobs           BIGINT NOT NULL,
  scored_jobs             BIGINT NOT NULL,
  cpu_ms                  BIGINT NOT NULL,
  wall_ms                 BIGINT NOT NULL,
  core_ms                 BIGINT NOT NULL,
  measured_core_ms        BIGINT NOT NULL,
  idle_core_ms            BIGINT NOT NULL,
  scored_core_ms          BIGINT NOT NULL,
  gpu_ms                  BIGINT NOT NULL,
  memory_mib_s            BIGINT NOT NULL,
  energy_j                BIGINT NOT NULL,
  cpu_hs06_ms             DECIMAL(33,6) NOT NULL,
  wall_hs06_ms            DECIMAL(33,6) NOT NULL,
  core_hs06_ms            DECIMAL(33,6) NOT NULL,
  spread_cpu_ms           BIGINT NOT NULL,
  spread_wall_ms          BIGINT NOT NULL,
  spread_core_ms          BIGINT NOT NULL,
  spread_measured_core_ms BIGINT NOT NULL,
  spread_idle_core_ms     BIGINT NOT NULL,
  spread_scored_core_ms   BIGINT NOT NULL,
  spread_gpu_ms           BIGINT NOT NULL,
  spread_memory_mib_s     BIGINT NOT NULL,
  spread_energy_j         BIGINT NOT NULL,
  spread_cpu_hs06_ms      DECIMAL(33,6) NOT NULL,
  spread_wall_hs06_ms     DECIMAL(33,6) NOT NULL,
  spread_core_hs06_ms     DECIMAL(33,6) NOT NULL,
  PRIMARY KEY (period_kind, period_start, owner_id, vo, vo_kind)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;

-- Monthly histograms of the runs that ended. org.gridtally.core.tally.Histogram defines the bins.
CREATE TABLE IF NOT EXISTS rollup_bin (
  histogram         VARCHAR(10) NOT NULL,
  period_start      DATE NOT NULL,
  cluster_id        SMALLINT NOT NULL,
  vo                VARCHAR(255) NOT NULL,
  partition_name    VARCHAR(255) NOT NULL,
  bin               INT NOT NULL,
  jobs              BIGINT NOT NULL,
  core_ms           BIGINT NOT NULL,
  measured_core_ms  BIGINT NOT NULL,
  cpu_ms            BIGINT NOT NULL,
  wait_s            BIGINT NOT NULL,
  -- Both over the runs whose allocated and peak memory are known.
  memory_mib_s      BIGINT NOT NULL,
  peak_memory_mib_s BIGINT NOT NULL,
  PRIMARY KEY (histogram, period_start, cluster_id, vo, partition_name, bin)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;

-- Monthly counts of the runs that ended. A run counts on each of its nodes.
CREATE TABLE IF NOT EXISTS rollup_node (
  period_start  DATE NOT NULL,
  cluster_id    SMALLINT NOT NULL,
  node          VARCHAR(255) NOT NULL,
  jobs          BIGINT NOT NULL,
  failed_jobs   BIGINT NOT NULL,
  -- Runs in which this node had no benchmark score.
  unscored_jobs BIGINT NOT NULL,
  PRIMARY KEY (period_start, cluster_id, node)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
